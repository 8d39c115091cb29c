import { Alert, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ImportReport } from "../../api/types";
import { Figure } from "../../components/Figure";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";

const PROBLEMS_SHOWN = 30;

export function ImportSummary({ report }: { report: ImportReport }) {
  const t = useText();
  const d = useDeskText();
  const problems = report.problems.slice(0, PROBLEMS_SHOWN);
  const customers = report.new_customers.map(({ name, may_be }) =>
    may_be ? `${name} (${d.import.mayBe(may_be)})` : name,
  );
  const listed = (label: string, names: string[]) =>
    names.length > 0 && (
      <Text size="sm" lineClamp={6}>
        <b>{label}:</b> {names.join(", ")}
      </Text>
    );

  return (
    <Stack gap="xs">
      <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="xs">
        {(["created", "changed", "unchanged", "history"] as const).map((outcome) => (
          <Figure key={outcome} label={t.import[outcome]} value={report[outcome]} />
        ))}
      </SimpleGrid>
      {problems.length > 0 && (
        <Alert color="red" p="sm" title={t.import.problems}>
          {problems.map(({ tab, row, message }, i) => (
            <Text key={i} size="sm">
              <b>{[tab, t.import.row(row)].filter(Boolean).join(", ")}:</b> {message}
            </Text>
          ))}
          {report.problem_count > problems.length &&
            d.andMore(report.problem_count - problems.length)}
        </Alert>
      )}
      {report.notes.map((note) => (
        <Text key={note} size="sm">
          {note}
        </Text>
      ))}
      {listed(d.import.newCustomers, customers)}
      {listed(d.import.newDrivers, report.new_drivers)}
      {listed(t.import.ignoredColumns, report.ignored_columns)}
    </Stack>
  );
}
