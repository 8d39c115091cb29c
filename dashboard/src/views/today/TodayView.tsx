import { Grid, SimpleGrid, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { todayQuery, type Today } from "../../api/desk";
import { openTasksQuery } from "../../api/queries";
import { useSession } from "../../api/rights";
import { SAMPLE_GROUP } from "../../api/samples";
import { Figure } from "../../components/Figure";
import { Loaded } from "../../components/Loaded";
import { Page } from "../../components/Page";
import { TextLink } from "../../components/TextLink";
import { useNow } from "../../components/Time";
import { paths } from "../../paths";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { ChannelHealth } from "./ChannelHealth";
import { Deadlines } from "./Deadlines";
import { TasksByAge } from "./TasksByAge";
import { UnderWay } from "./UnderWay";

export function TodayView() {
  const t = useText();
  const date = new Date(useNow()).toLocaleDateString(t.locale, { dateStyle: "full" });
  const invitation = useSession().demo && (
    <TextLink href={paths.group(SAMPLE_GROUP)} fz="sm">
      {t.samples.invitation}
    </TextLink>
  );
  return (
    <Page title={t.views.today} hint={date} actions={invitation}>
      <Loaded query={useQuery(todayQuery)}>
        {(today) => (
          <>
            <Waiting today={today} />
            <Grid gap="lg">
              <Grid.Col span={{ base: 12, md: 7 }}>
                <Stack gap="lg">
                  <Deadlines {...today.deadlines} />
                  <UnderWay {...today.bookings} />
                </Stack>
              </Grid.Col>
              <Grid.Col span={{ base: 12, md: 5 }}>
                <Stack gap="lg">
                  <TasksByAge />
                  <ChannelHealth />
                </Stack>
              </Grid.Col>
            </Grid>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Waiting({ today }: { today: Today }) {
  const d = useDeskText().today;
  const { data: tasks } = useQuery(openTasksQuery);
  const urgent = tasks?.filter((task) => task.urgent).length ?? 0;
  const { sends_failed: failed, sends_unknown: unknown, sends_retrying: retrying } = today;
  const troubles = [
    failed && d.failed(failed),
    unknown && d.unknown(unknown),
    retrying && d.retrying(retrying),
  ];
  return (
    <>
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="xs">
        <Figure
          href={paths.queue("all")}
          label={d.tasks}
          value={tasks?.length ?? "–"}
          note={urgent > 0 && d.urgent(urgent)}
          alarming={urgent > 0}
        />
        <Figure href={paths.unmatched} label={d.unmatched} value={today.unmatched} />
        <Figure href={paths.notTold} label={d.notTold} value={today.not_told} />
        <Figure
          href={paths.incidents}
          label={d.sends}
          value={failed + unknown + retrying}
          note={troubles.filter(Boolean).join(", ")}
          alarming={failed + unknown > 0}
        />
      </SimpleGrid>
      {today.other_incidents > 0 && (
        <TextLink href={paths.incidents} fz="sm" c="var(--mantine-color-error)">
          {d.incidents(today.other_incidents)}
        </TextLink>
      )}
    </>
  );
}
