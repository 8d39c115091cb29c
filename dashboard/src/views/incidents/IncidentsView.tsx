import { Badge, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { retryIncident } from "../../api/commands";
import { incidentsQuery } from "../../api/queries";
import type { Incident } from "../../api/types";
import { Empty } from "../../components/Empty";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { Page } from "../../components/Page";
import { TextLink } from "../../components/TextLink";
import { Age } from "../../components/Time";
import { TypedText } from "../../components/TypedText";
import { useNotify } from "../../components/useNotify";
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
            incidents.map((incident) => <IncidentCard key={incident.id} incident={incident} />)
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Page>
  );
}

function IncidentCard({ incident }: { incident: Incident }) {
  const t = useText();
  const notify = useNotify();
  const retry = useMutation({
    mutationFn: () => retryIncident(incident.id),
    onSuccess: () => notify.done(t.incidents.retried),
    onError: notify.failed,
  });
  return (
    <Paper component="article" p="sm">
      <Group gap="xs">
        <Stack gap={6} flex="1 1 280px">
          <TypedText>{incident.cause}</TypedText>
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
        <Button variant="default" loading={retry.isPending} onClick={() => retry.mutate()}>
          {t.common.retry}
        </Button>
      </Group>
    </Paper>
  );
}
