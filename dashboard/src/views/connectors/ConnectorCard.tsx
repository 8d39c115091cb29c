import { Alert, Badge, Button, Group, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { callsQuery, removeConnector, testConnector, type Connector } from "../../api/connectors";
import { CommandButton } from "../../components/CommandButton";
import { CopyButton } from "../../components/CopyButton";
import { Dialog } from "../../components/Dialog";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Listed } from "../../components/Listed";
import { minorButton } from "../../components/minorButton";
import { Row } from "../../components/Section";
import { Time } from "../../components/Time";
import { useConnectorsText } from "../../text/connectors";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";
import { ConnectorDialog } from "./ConnectorDialog";

interface Props {
  connector: Connector;
  /** What its kind adds. */
  actions?: ReactNode;
  children?: ReactNode;
}

export function ConnectorCard({ connector, actions, children }: Props) {
  const t = useText();
  const s = useConnectorsText();
  const { edit } = useSettingsText();
  const { name, kind, settings, problem, failing_since, backlog, webhook_url } = connector;
  const [dialog, setDialog] = useState<"edit" | "calls">();
  const close = () => setDialog(undefined);
  const test = useMutation({ mutationFn: () => testConnector(name) });
  const outline = [settings.mode, settings.system, settings.model, settings.url, settings.account]
    .filter((one) => typeof one === "string")
    .map((one) => s.choices[one] ?? one);
  return (
    <Paper component="article" p="sm">
      <Stack gap="xs">
        <Group gap="2px 8px">
          <Title order={3}>{name}</Title>
          {backlog > 0 && <Badge color="yellow">{s.backlog(backlog)}</Badge>}
          <Text size="xs" c="dimmed" miw={0}>
            {[s.kinds[kind], ...outline].join(" · ")}
          </Text>
        </Group>
        {problem && (
          <Alert
            color="red"
            p="xs"
            role="status"
            title={
              failing_since && (
                <span>
                  {s.failingSince} <Time at={failing_since} />
                </span>
              )
            }
          >
            {problem}
          </Alert>
        )}
        {webhook_url && (
          <Group gap="xs" wrap="nowrap">
            <TextInput size="xs" flex={1} readOnly label={s.webhook} value={webhook_url} />
            <CopyButton {...minorButton} mt="auto" text={webhook_url} />
          </Group>
        )}
        {children}
        <ErrorAlert error={test.error} />
        {test.data && (
          <Alert
            p="xs"
            color={test.data.works ? "green" : "red"}
            title={test.data.works ? s.works : s.fails}
          >
            {test.data.detail}
          </Alert>
        )}
        <Group gap={4} justify="end">
          {actions}
          <Button {...minorButton} loading={test.isPending} onClick={() => test.mutate()}>
            {s.test}
          </Button>
          <Button {...minorButton} onClick={() => setDialog("calls")}>
            {s.calls}
          </Button>
          <Button {...minorButton} onClick={() => setDialog("edit")}>
            {edit}
          </Button>
          <CommandButton
            {...minorButton}
            color="red"
            label={t.common.remove}
            confirm={{ question: `${t.common.remove} ${name}?`, consequence: s.removeHint }}
            command={() => removeConnector(name)}
          />
        </Group>
      </Stack>
      {dialog === "edit" && (
        <ConnectorDialog
          kind={kind}
          connector={connector}
          onClose={() => {
            test.reset();
            close();
          }}
        />
      )}
      {dialog === "calls" && (
        <Dialog opened size="lg" title={`${s.calls}: ${name}`} onClose={close}>
          <Calls connector={name} />
        </Dialog>
      )}
    </Paper>
  );
}

function Calls({ connector }: { connector: string }) {
  const t = useText();
  const s = useConnectorsText();
  return (
    <Listed query={useInfiniteQuery(callsQuery(connector))} empty={s.noCalls}>
      {({ id, action, role, task, at, took_ms, problem }) => (
        <Row
          key={id}
          title={action}
          detail={
            <>
              <Time at={at} /> ·{" "}
              {[t.roles[role] ?? role, task, problem].filter(Boolean).join(" · ")}
            </>
          }
        >
          <Badge color={problem ? "red" : "gray"}>{took_ms} ms</Badge>
        </Row>
      )}
    </Listed>
  );
}
