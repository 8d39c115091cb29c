import { Badge, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ReactNode } from "react";
import { resolveIncident, retryIncident } from "../../api/operations";
import { isAdmin } from "../../api/queries";
import { hasRole, useSession } from "../../api/rights";
import type { Incident } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { JsonDialog } from "../../components/JsonDialog";
import { TextLink } from "../../components/TextLink";
import { Age, Time } from "../../components/Time";
import { TypedText } from "../../components/TypedText";
import { paths } from "../../paths";
import { useText } from "../../text/language";
import { useOperationsText } from "../../text/operations";
import { SendActions, useAddressName } from "./SendActions";

/** `choice` is its checkbox, in a list. */
export function IncidentCard({ incident, choice }: { incident: Incident; choice?: ReactNode }) {
  const t = useText();
  const { incidents: s, sends } = useOperationsText();
  const session = useSession();
  const nameOf = useAddressName();
  const { role, kind, cause, send, case_id, reference, instance_id, process, at, resolved_at } =
    incident;
  return (
    <Paper component="article" p="sm">
      <Group gap="sm" wrap="nowrap" align="start">
        {choice}
        <Group gap="xs" flex={1} miw={0}>
          <Stack gap={6} flex="1 1 280px" miw={0}>
            {send && (
              <Text size="sm" fw={600}>
                {send.state === "unknown" ? sends.unknown(nameOf(send)) : nameOf(send)}
              </Text>
            )}
            <TypedText>{send?.text ?? cause}</TypedText>
            {send?.text && (
              <Text size="xs" c="dimmed">
                {cause}
              </Text>
            )}
            <Group gap="4px 10px" fz="xs">
              <Badge color="gray">{t.roles[role] ?? role}</Badge>
              <Text size="xs" c="dimmed">
                {s.kinds[kind]} · <Age at={at} />
                {resolved_at && (
                  <>
                    {" "}
                    · {s.settled} <Time at={resolved_at} />
                  </>
                )}
              </Text>
              {case_id !== null && (
                <TextLink href={paths.case(case_id)}>{reference ?? t.common.openCase}</TextLink>
              )}
              {instance_id !== null && process && (
                <TextLink href={paths.instance(instance_id)}>{s.openInstance}</TextLink>
              )}
              {kind === "channel" && isAdmin(session) && (
                <TextLink href={paths.setting("channels")}>{s.openChannels}</TextLink>
              )}
            </Group>
          </Stack>
          {!resolved_at && hasRole(session, role) && (
            <Group gap={6}>
              {send && <SendActions send={send} incident={incident.id} />}
              {kind === "step" && <StepActions id={incident.id} />}
            </Group>
          )}
        </Group>
      </Group>
    </Paper>
  );
}

function StepActions({ id }: { id: number }) {
  const t = useText();
  const s = useOperationsText().incidents;
  const [skipping, { open, close }] = useDisclosure();
  return (
    <>
      {isAdmin(useSession()) && (
        <Button size="xs" variant="default" onClick={open}>
          {s.skip}
        </Button>
      )}
      <CommandButton
        size="xs"
        label={t.common.retry}
        done={s.retried}
        command={() => retryIncident(id)}
      />
      {skipping && (
        <JsonDialog
          title={s.skip}
          hint={s.skipHint}
          label={s.variables}
          submitLabel={s.skip}
          known={{}}
          onSubmit={(variables) => resolveIncident(id, variables)}
          onClose={close}
        />
      )}
    </>
  );
}
