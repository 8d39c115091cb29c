import { Badge, Group, Paper, Stack, Text } from "@mantine/core";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { resolveIncident, retryIncident } from "../../api/commands";
import { groupsQuery, incidentsQuery, unknownSendsQuery } from "../../api/queries";
import type { Incident, SendDetail } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { Empty } from "../../components/Empty";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { Page } from "../../components/Page";
import { TextLink } from "../../components/TextLink";
import { Age } from "../../components/Time";
import { TypedText } from "../../components/TypedText";
import { paths } from "../../paths";
import { useText } from "../../text/language";

export function IncidentsView() {
  const t = useText();
  const query = useInfiniteQuery(incidentsQuery);
  return (
    <Page title={t.incidents.title} hint={t.incidents.hint}>
      <Loaded query={query}>
        {(incidents) =>
          incidents.length === 0 ? (
            <Empty icon="check" title={t.incidents.empty} />
          ) : (
            <Incidents incidents={incidents} />
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Page>
  );
}

function Incidents({ incidents }: { incidents: Incident[] }) {
  return (
    <Loaded query={useQuery(unknownSendsQuery(incidents[0]?.id ?? 0))}>
      {(sends) =>
        incidents.map((incident) => (
          <IncidentCard
            key={incident.id}
            incident={incident}
            unknown={sends.find((send) => send.incident_id === incident.id)}
          />
        ))
      }
    </Loaded>
  );
}

function IncidentCard({ incident, unknown }: { incident: Incident; unknown?: SendDetail }) {
  const t = useText();
  const retry = { done: t.incidents.retried, command: () => retryIncident(incident.id) };
  return (
    <Paper component="article" p="sm">
      <Group gap="xs">
        <Stack gap={6} flex="1 1 280px">
          {unknown ? <UnknownSend send={unknown} /> : <TypedText>{incident.cause}</TypedText>}
          <Group gap="xs" fz="xs">
            <Badge color="gray">{t.roles[incident.role] ?? incident.role}</Badge>
            <Text size="xs" c="dimmed">
              <Age at={incident.at} />
            </Text>
            {incident.case_id !== null && (
              <TextLink href={paths.case(incident.case_id)}>{t.common.openCase}</TextLink>
            )}
          </Group>
        </Stack>
        {unknown ? (
          <Group gap="xs">
            <CommandButton
              label={t.incidents.arrived}
              command={() => resolveIncident(incident.id)}
            />
            <CommandButton
              {...retry}
              label={t.incidents.sendAgain}
              confirm={{
                question: `${t.incidents.sendAgain}?`,
                consequence: t.incidents.sendAgainHint,
              }}
            />
          </Group>
        ) : (
          <CommandButton {...retry} label={t.common.retry} />
        )}
      </Group>
    </Paper>
  );
}

function UnknownSend({ send: { address, text, problem } }: { send: SendDetail }) {
  const t = useText();
  const group = useQuery(groupsQuery).data?.find(({ name }) => name === address);
  return (
    <>
      <Text size="sm" fw={600}>
        {t.incidents.unknownSend(group?.title ?? address)}
      </Text>
      <TypedText>{text}</TypedText>
      <Text size="xs" c="dimmed">
        {problem}
      </Text>
    </>
  );
}
