import { Alert, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ImportReport } from "../../api/types";
import { useText } from "../../text/language";

export function ImportSummary({ report }: { report: ImportReport }) {
  const t = useText();
  return (
    <Stack>
      <SimpleGrid cols={3} spacing="xs">
        {(["created", "changed", "unchanged"] as const).map((outcome) => (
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
          {report.problems.map(({ row, message }, i) => (
            <Text key={i} size="sm">
              <b>{t.import.row(row)}:</b> {message}
            </Text>
          ))}
        </Alert>
      )}
      {report.ignored_columns.length > 0 && (
        <Text size="sm">
          <b>{t.import.ignoredColumns}:</b> {report.ignored_columns.join(", ")}
        </Text>
      )}
    </Stack>
  );
}
