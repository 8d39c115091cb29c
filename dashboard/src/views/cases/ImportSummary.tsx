import { Alert, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ImportReport } from "../../api/types";
import { useText } from "../../text/language";

export function ImportSummary({ report }: { report: ImportReport }) {
  const t = useText();
  return (
    <Stack>
      <SimpleGrid cols={4} spacing="xs">
        {(["created", "changed", "unchanged", "history"] as const).map((outcome) => (
          <Paper key={outcome} p="xs" ta="center">
            <Text fz="xl" fw={700}>
              {report[outcome]}
            </Text>
            <Text size="xs" c="dimmed">
              {t.import[outcome]}
            </Text>
          </Paper>
        ))}
      </SimpleGrid>
      {report.problems.length > 0 && (
        <Alert color="red" p="sm" title={t.import.problems}>
          {report.problems.map(({ tab, row, message }, i) => (
            <Text key={i} size="sm">
              <b>{[tab, t.import.row(row)].filter(Boolean).join(", ")}:</b> {message}
            </Text>
          ))}
        </Alert>
      )}
      {report.notes.map((note) => (
        <Text key={note} size="sm">
          {note}
        </Text>
      ))}
      {report.ignored_columns.length > 0 && (
        <Text size="sm">
          <b>{t.import.ignoredColumns}:</b> {report.ignored_columns.join(", ")}
        </Text>
      )}
    </Stack>
  );
}
