import { Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { reports, type RepliesReport } from "../../api/desk";
import { Bar, Legend } from "../../components/charts/Bar";
import { describeDuration, describeTask } from "../../text/describe";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { Report } from "./Report";

type Spread = RepliesReport["total"] & { label: string; note?: string };

/** How long tasks wait for their answer. */
export function Work({ days }: { days: number }) {
  const t = useText();
  const d = useDeskText().reports;
  const query = useQuery(reports.work(days));
  const roleName = (role: string) => t.roles[role] ?? role;
  return (
    <>
      <Report title={d.roles} query={query} isEmpty={({ roles }) => roles.length === 0}>
        {({ roles }) => (
          <Spreads spreads={roles.map((one) => ({ ...one, label: roleName(one.role) }))} />
        )}
      </Report>
      <Report title={d.steps} query={query} isEmpty={({ steps }) => steps.length === 0}>
        {({ steps }) => (
          <Spreads
            spreads={steps.map((one) => ({
              ...one,
              label: describeTask(t, one),
              note: roleName(one.role),
            }))}
          />
        )}
      </Report>
    </>
  );
}

function Spreads({ spreads }: { spreads: Spread[] }) {
  const t = useText();
  const d = useDeskText().reports;
  const longest = Math.max(0.001, ...spreads.map(({ p90_seconds }) => p90_seconds ?? 0));
  return (
    <>
      <Stack component="ul" gap="sm" m={0} p={0}>
        {spreads.map(({ label, note, count, median_seconds, p90_seconds }, i) => {
          const [median, slow] = [median_seconds ?? 0, p90_seconds ?? 0];
          return (
            <Stack component="li" key={i} gap={4}>
              <Group justify="space-between" align="baseline" gap="xs" wrap="nowrap">
                <Text size="sm" miw={0}>
                  {label}{" "}
                  <Text span size="xs" c="dimmed">
                    {[note, d.tasks(count)].filter(Boolean).join(" · ")}
                  </Text>
                </Text>
                <Text size="xs" c="dimmed" flex="none">
                  <Text span size="sm" fw={600} c="var(--mantine-color-text)" title={d.median}>
                    {describeDuration(t, median)}
                  </Text>{" "}
                  · <span title={d.p90}>{describeDuration(t, slow)}</span>
                </Text>
              </Group>
              <Bar
                share={slow / longest}
                parts={[
                  ["blue", median],
                  ["pale", slow - median],
                ]}
              />
            </Stack>
          );
        })}
      </Stack>
      <Legend
        entries={[
          { tone: "blue", label: d.median },
          { tone: "pale", label: d.p90 },
        ]}
      />
    </>
  );
}
