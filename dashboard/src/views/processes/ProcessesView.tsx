import { Badge, Button, FileButton, Group, NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { ApiError } from "../../api/client";
import { definitionsQuery, type Definition } from "../../api/processes";
import { isAdmin } from "../../api/queries";
import { useSession } from "../../api/rights";
import { elementsOf } from "../../canvas/elements";
import { FormButton } from "../../components/form/FormDialog";
import { Icon } from "../../components/Icon";
import { Listed } from "../../components/Listed";
import { Page } from "../../components/Page";
import { Row } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { Time } from "../../components/Time";
import { useNotify } from "../../components/useNotify";
import { useParam } from "../../components/useParam";
import { useRoles } from "../../components/useRoles";
import { paths } from "../../paths";
import { fold } from "../../text/fold";
import { useFrameText } from "../../text/frame";
import { useStudioText } from "../../text/studio";
import { draftsOf } from "./drafts";
import { newWorkflow } from "./template";

export function ProcessesView() {
  const { processes: s, canvas } = useStudioText();
  const title = useFrameText().views.processes;
  const session = useSession();
  const roles = useRoles();
  const [search, setSearch] = useParam("q");
  const [role, setRole] = useParam("role");
  const { data: deployed, error, refetch } = useQuery(definitionsQuery);
  const drafts = isAdmin(session) ? draftsOf(session, "bpmn").names() : [];

  const undeployed = drafts
    .filter((id) => !deployed?.some(({ process }) => process === id))
    .map((process): Definition => ({
      process,
      name: "",
      role: "",
      version: 0,
      deployed_by: null,
      at: "",
    }));
  const data =
    deployed &&
    [...undeployed, ...deployed]
      .filter(
        (one) =>
          fold(`${one.process} ${one.name}`).includes(fold(search.trim())) &&
          (!role || one.role === role),
      )
      // The end-to-end processes, which have no role, lead.
      .sort((one, other) => Number(one.role !== "") - Number(other.role !== ""));

  return (
    <Page
      title={title}
      hint={s.hint}
      actions={isAdmin(session) && deployed && <Actions deployed={deployed} />}
    >
      <Group gap="xs">
        <TextInput
          type="search"
          flex="1 1 200px"
          aria-label={s.search}
          placeholder={s.search}
          leftSection={<Icon name="search" size={16} />}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <NativeSelect
          aria-label={s.role}
          data={[{ value: "", label: s.everyRole }, ...roles.choices]}
          value={role}
          onChange={({ target }) => setRole(target.value)}
        />
      </Group>
      <Listed query={{ data, error, refetch }} empty={s.nothing}>
        {({ process, name, role, version, deployed_by, at }) => (
          <Row
            key={process}
            title={
              <>
                <TextLink href={paths.process(process)}>{name || process}</TextLink>
                {drafts.includes(process) && <Badge color="yellow">{s.draft}</Badge>}
              </>
            }
            detail={
              version > 0 && (
                <>
                  {process} · {canvas.version(version)}
                  {deployed_by && (
                    <>
                      {" "}
                      · {deployed_by}, <Time at={at} />
                    </>
                  )}
                </>
              )
            }
          >
            {version > 0 && (
              <Badge color={role ? "gray" : undefined}>
                {role ? roles.nameOf(role) : s.endToEnd}
              </Badge>
            )}
          </Row>
        )}
      </Listed>
    </Page>
  );
}

function Actions({ deployed }: { deployed: Definition[] }) {
  const s = useStudioText().processes;
  const drafts = draftsOf(useSession(), "bpmn");
  const roles = useRoles();
  const notify = useNotify();
  const [, navigate] = useLocation();
  const versionOf = (id: string) => deployed.find(({ process }) => process === id)?.version ?? 0;

  function open(id: string, text: string) {
    if (drafts.read(id)) throw new ApiError(409, { detail: s.hasDraft(id) });
    if (!drafts.write(id, { text, base: versionOf(id) }))
      throw new ApiError(413, { detail: s.noRoom });
    navigate(paths.process(id));
  }

  function create({ name, role }: { name: string; role: string }) {
    const letters = fold(name)
      .replace(/[^a-z0-9]+/g, "_")
      .replace(/^_|_$/g, "");
    const id = /^[a-z]/.test(letters) ? letters : `workflow_${letters}`;
    if (versionOf(id) > 0) throw new ApiError(409, { detail: s.taken(id) });
    open(id, newWorkflow(id, name, role, s.firstTask));
  }

  async function openFile(file: File) {
    const text = await file.text();
    const process = elementsOf(text).find(({ tag }) => tag === "process");
    if (!process?.id) throw new ApiError(422, { detail: s.noProcess });
    open(process.id, text);
  }

  return (
    <Group gap="xs">
      <FileButton
        accept=".bpmn,.xml"
        onChange={(file) => file && void openFile(file).catch(notify.failed)}
      >
        {(props) => (
          <Button {...props} variant="default">
            {s.openFile}
          </Button>
        )}
      </FileButton>
      <FormButton<{ name: string; role: string }>
        title={s.add}
        button={{ variant: "filled" }}
        submitLabel={s.draw}
        fields={[
          { name: "name", label: s.name, required: true },
          { name: "role", label: s.role, required: true, choices: roles.choices },
        ]}
        onSubmit={(answer) => Promise.resolve(answer).then(create)}
      />
    </Group>
  );
}
