import { Badge, Paper } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { definitionsQuery, fileQuery, type Definition } from "../../api/processes";
import { isAdmin } from "../../api/queries";
import { useSession } from "../../api/rights";
import { elementsOf } from "../../canvas/elements";
import { Viewer } from "../../canvas/Viewer";
import { Loaded } from "../../components/Loaded";
import { Page } from "../../components/Page";
import { useViewTitle } from "../../components/useViewTitle";
import { paths } from "../../paths";
import { useStudioText } from "../../text/studio";
import { NotFoundView } from "../NotFoundView";
import { draftsOf, type Draft } from "./drafts";
import { Editor } from "./Editor";

export function ProcessView({ process }: { process: string }) {
  const admin = isAdmin(useSession());
  return (
    <Loaded query={useQuery(definitionsQuery)}>
      {(all) => {
        const definition = all.find((one) => one.process === process);
        if (admin) return <Editing process={process} definition={definition} />;
        return definition ? <Reading definition={definition} /> : <NotFoundView />;
      }}
    </Loaded>
  );
}

function Reading({ definition: { process, name, version } }: { definition: Definition }) {
  const s = useStudioText().canvas;
  return (
    <Page title={name || process} actions={<Badge color="gray">{s.version(version)}</Badge>}>
      <Loaded query={useQuery(fileQuery(process, version))}>
        {(xml) => (
          <Paper h="72dvh" style={{ overflow: "hidden" }}>
            <Viewer label={s.diagram(name || process)} xml={xml} />
          </Paper>
        )}
      </Loaded>
    </Page>
  );
}

function Editing({ process, definition }: { process: string; definition?: Definition }) {
  const { editor: s, processes } = useStudioText();
  const [, navigate] = useLocation();
  const drafts = draftsOf(useSession(), "bpmn");
  const version = definition?.version ?? 0;
  const file = useQuery({ ...fileQuery(process, version), enabled: version > 0 });
  const [draft, setDraft] = useState(() => drafts.read(process));
  const [isKept, setKept] = useState(true);
  // What the canvas was opened with. It stays while someone draws, whatever is deployed meanwhile.
  const [opened, setOpened] = useState(draft && { ...draft, turn: 0 });
  if (!opened && file.data) setOpened({ text: file.data, base: version, turn: 0 });
  if (opened && !draft && file.data && opened.base < version)
    setOpened({ text: file.data, base: version, turn: opened.turn + 1 });

  const name = definition?.name ?? elementsOf(opened?.text ?? "")[0]?.name ?? "";
  useViewTitle(name || process);
  if (!opened) return definition ? <Loaded query={file}>{() => null}</Loaded> : <NotFoundView />;

  function keep(changed: Draft) {
    setDraft(changed);
    setKept(drafts.write(process, changed));
  }

  function forget() {
    drafts.remove(process);
    setDraft(null);
    setKept(true);
  }

  const open = (text: string) => setOpened({ text, base: version, turn: opened.turn + 1 });
  const isBehind = draft && draft.base < version;
  return (
    <Editor
      key={opened.turn}
      process={process}
      title={name || process}
      opened={opened.text}
      latest={file.data ? { version, xml: file.data } : undefined}
      hasDraft={draft !== null}
      notice={isKept ? (isBehind ? s.behind(version) : undefined) : processes.noRoom}
      onEdit={(text) => keep({ text, base: opened.base })}
      onRestore={(text) => {
        keep({ text, base: version });
        open(text);
      }}
      onDiscard={() => {
        forget();
        if (file.data) open(file.data);
        else navigate(paths.processes);
      }}
      onDeployed={forget}
    />
  );
}
