import { Badge, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { openTasksQuery } from "../../api/queries";
import type { Task } from "../../api/types";
import { DataTable } from "../../components/DataTable";
import { Loaded } from "../../components/Loaded";
import { Section } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { useNow } from "../../components/Time";
import { paths } from "../../paths";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import { Calm } from "./Shortlist";

const AGES = [
  { hours: 1, color: "gray" },
  { hours: 4, color: "gray" },
  { hours: 24, color: "yellow" },
  { hours: Infinity, color: "red" },
];

export function TasksByAge() {
  const t = useText();
  const d = useDeskText().today;
  const now = useNow();
  const ageOf = ({ at }: Task) =>
    AGES.find(({ hours }) => now - Date.parse(at) < hours * 3_600_000);

  const table = (tasks: Task[]) => (
    <DataTable
      label={d.work}
      rows={[...new Set(tasks.map(({ role }) => role))].sort()}
      keyOf={(role) => role}
      columns={[
        {
          heading: t.review.role,
          cell: (role) => (
            <TextLink
              href={paths.queue(role)}
              display="block"
              py={4}
              lh={1.25}
              style={{ whiteSpace: "normal" }}
            >
              {t.roles[role] ?? role}
            </TextLink>
          ),
        },
        ...AGES.map((age, i) => ({
          heading: d.ages[i] ?? "",
          figure: true,
          cell: (role: string) => {
            const { length } = tasks.filter((task) => task.role === role && ageOf(task) === age);
            return length > 0 ? (
              <Badge color={age.color}>{length}</Badge>
            ) : (
              <Text span c="dimmed" pr={8}>
                ·
              </Text>
            );
          },
        })),
      ]}
    />
  );

  return (
    <Section title={d.work}>
      <Loaded query={useQuery(openTasksQuery)}>
        {(tasks) => (tasks.length > 0 ? table(tasks) : <Calm>{d.noWork}</Calm>)}
      </Loaded>
    </Section>
  );
}
