import { Badge, Button, Code, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { incidentsOfQuery } from "../../api/operations";
import {
  definitionsQuery,
  historyQuery,
  instanceQuery,
  operate,
  setVariables,
  type HistoryRecord,
  type Instance,
  type Token,
  type Variables,
} from "../../api/processes";
import { isAdmin } from "../../api/queries";
import { useSession } from "../../api/rights";
import { CommandButton } from "../../components/CommandButton";
import { InstanceDiagram } from "../../components/InstanceDiagram";
import { JsonDialog } from "../../components/JsonDialog";
import { Listed } from "../../components/Listed";
import { Loaded } from "../../components/Loaded";
import { minorButton } from "../../components/minorButton";
import { Page } from "../../components/Page";
import { Row, Rows, Section } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { Time } from "../../components/Time";
import { paths } from "../../paths";
import { useText } from "../../text/language";
import { useStudioText } from "../../text/studio";
import { IncidentCard } from "../operations/IncidentCard";
import { canMigrate, InstanceBadges, isLive, titleOf } from "./InstanceBadges";
import { MigrationDialog } from "./MigrationDialog";
import { useElementNames } from "./useElementNames";

export function InstanceView({ id }: { id: number }) {
  const t = useText();
  const { instances: s, editor } = useStudioText();
  const admin = isAdmin(useSession());
  const { data: definitions = [] } = useQuery(definitionsQuery);
  const { data: incidents = [] } = useInfiniteQuery(incidentsOfQuery({ instance_id: id }));
  return (
    <Loaded query={useQuery(instanceQuery(id))}>
      {({ instance, tokens, variables }) => (
        <Page
          title={titleOf(instance, definitions)}
          actions={admin && isLive(instance) && <Actions instance={instance} tokens={tokens} />}
          hint={
            <Group gap="4px 12px">
              <InstanceBadges instance={instance} />
              <span>
                {s.started} <Time at={instance.started_at} />
              </span>
              {instance.is_case && <TextLink href={paths.case(id)}>{t.common.openCase}</TextLink>}
              <TextLink href={paths.process(instance.process)}>{editor.canvas}</TextLink>
            </Group>
          }
        >
          {incidents.map((incident) => (
            <IncidentCard key={incident.id} incident={{ ...incident, process: null }} />
          ))}
          <InstanceDiagram instanceId={id} />
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
            <Stack gap="lg">
              {isLive(instance) && <Waiting id={id} tokens={tokens} />}
              <VariableList id={id} variables={variables} editable={admin && isLive(instance)} />
            </Stack>
            <History id={id} />
          </SimpleGrid>
        </Page>
      )}
    </Loaded>
  );
}

function Actions({ instance, tokens }: { instance: Instance; tokens: Token[] }) {
  const { instances: s, migration } = useStudioText();
  const [migrating, { open, close }] = useDisclosure();
  const { id, status, is_case } = instance;
  const toggle = status === "suspended" ? "resume" : "suspend";
  return (
    <Group gap="xs">
      {canMigrate(instance) && <Button onClick={open}>{migration.title}</Button>}
      <CommandButton label={s[toggle]} command={() => operate(id, toggle)} />
      {!is_case && (
        <CommandButton
          label={s.cancel}
          confirm={{ question: `${s.cancel}?`, consequence: s.cancelHint }}
          command={() => operate(id, "cancel")}
        />
      )}
      {migrating && <MigrationDialog id={id} tokens={tokens} onClose={close} />}
    </Group>
  );
}

function Waiting({ id, tokens }: { id: number; tokens: Token[] }) {
  const s = useStudioText().instances;
  const nameOf = useElementNames(id);
  const parents = new Set(tokens.map(({ parent }) => parent));
  return (
    <Section title={s.waiting}>
      <Rows>
        {tokens
          .filter(({ key }) => !parents.has(key))
          .map(({ key, process, element, waiting_for, subscriptions }) => (
            <Row
              key={key}
              title={nameOf(element, process)}
              detail={
                <>
                  {nameOf(process, process)}
                  {subscriptions.map(({ event, name, due_at }, i) => (
                    <span key={i}>
                      {" "}
                      · {due_at ? <Time at={due_at} /> : name || nameOf(event, process)}
                    </span>
                  ))}
                </>
              }
            >
              <Badge color={waiting_for === "incident" ? "red" : "gray"}>
                {s.waitingFor[waiting_for]}
              </Badge>
            </Row>
          ))}
      </Rows>
    </Section>
  );
}

function VariableList({
  id,
  variables,
  editable,
}: {
  id: number;
  variables: Variables | null;
  editable: boolean;
}) {
  const s = useStudioText().instances;
  const [editing, { open, close }] = useDisclosure();
  const entries = Object.entries(variables ?? {});
  const edit = editable && (
    <Button {...minorButton} onClick={open}>
      {s.setVariables}
    </Button>
  );
  return (
    <Section
      title={s.variables}
      action={edit}
      hint={variables ? (entries.length ? undefined : s.noVariables) : s.hiddenVariables}
    >
      <Rows>
        {entries.map(([name, value]) => (
          <Row
            key={name}
            title={name}
            detail={
              <Code bg="none" p={0}>
                {JSON.stringify(value)}
              </Code>
            }
          />
        ))}
      </Rows>
      {editing && (
        <JsonDialog
          title={s.setVariables}
          hint={s.setVariablesHint}
          label={s.variables}
          known={{}}
          onSubmit={(changed) => setVariables(id, changed)}
          onClose={close}
        />
      )}
    </Section>
  );
}

/** The engine's bookkeeping, which the records beside it already tell. */
const SILENT = new Set<HistoryRecord["what"]>([
  "entered",
  "subscribed",
  "unsubscribed",
  "job_ready",
  "task_closed",
  "merged",
]);

function History({ id }: { id: number }) {
  const { instances: s, records: words } = useStudioText();
  const nameOf = useElementNames(id);
  const query = useInfiniteQuery(historyQuery(id));
  // Gateways and plain starts and ends mostly have no name, and say nothing.
  const isNews = ({ what, element }: HistoryRecord) =>
    !SILENT.has(what) && (what !== "completed" || nameOf(element) !== element);
  const data = query.data
    ?.map(({ at, records }, i, all) => ({
      at,
      key: all.length - i,
      records: records.filter(isNews).reverse(),
    }))
    .filter(({ records }) => records.length > 0);
  return (
    <Section title={s.history}>
      <Listed query={{ ...query, data }} empty={s.noHistory}>
        {({ key, at, records }) => (
          <Row
            key={key}
            title={
              <Text size="xs" c="dimmed">
                <Time at={at} />
              </Text>
            }
            detail={records.slice(0, 50).map(({ what, element, detail }, i) => (
              <Text
                key={i}
                size="sm"
                c={
                  what === "incident_raised"
                    ? "var(--mantine-color-error)"
                    : "var(--mantine-color-text)"
                }
              >
                {nameOf(element)} · {words[what]}
                {describeDetail(detail)}
              </Text>
            ))}
          />
        )}
      </Listed>
    </Section>
  );
}

function describeDetail(detail: unknown): string {
  if (typeof detail === "string") return detail && `: ${detail}`;
  const { user, action } = (detail ?? {}) as { user?: string; action?: string };
  return user ? `: ${action ?? ""}, ${user}` : "";
}
