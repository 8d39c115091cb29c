import { Badge, Group, Stack, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { putConnector, readSheet, sheetReportQuery, type Connector } from "../../api/connectors";
import type { ImportReport } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { Dialog } from "../../components/Dialog";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Loaded } from "../../components/Loaded";
import { Row, Rows, Section } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { Time } from "../../components/Time";
import { paths } from "../../paths";
import { useConnectorsText } from "../../text/connectors";
import { ColumnMapping, NameColumn } from "../bookings/ColumnMapping";
import { asOption, keyOfColumn, type Corrections } from "../bookings/corrections";
import { ImportChanges } from "../bookings/ImportChanges";
import { ImportSummary } from "../bookings/ImportSummary";

const DRIFT_COLORS = { behind: "yellow", conflict: "red", fixed: "green" };

/** How a firm's own sheet is read, and where it differs from the cases. */
export function SheetDialog({ connector, onClose }: { connector: Connector; onClose: () => void }) {
  const s = useConnectorsText().sheet;
  const { name, kind, settings } = connector;
  const save = useMutation({
    mutationFn: (wanted: Corrections) =>
      putConnector(name, kind, { ...settings, columns: asOption(wanted) }),
    scope: { id: "sheet columns" },
  });
  const corrections = save.isPending ? save.variables : correctionsIn(settings.columns);
  const correct = (key: string, column: string) => save.mutate({ ...corrections, [key]: column });
  return (
    <Dialog opened size={900} title={`${s.open}: ${name}`} onClose={onClose}>
      <Loaded query={useQuery(sheetReportQuery(name))}>
        {({ read_at, import: report, drift }) => (
          <Stack>
            <Group justify="space-between" gap="xs">
              <Text size="sm" c="dimmed">
                {read_at ? (
                  <>
                    {s.readAt} <Time at={read_at} />
                  </>
                ) : (
                  s.unread
                )}{" "}
                {save.isSuccess && s.pending}
              </Text>
              <CommandButton size="xs" label={s.read} command={() => readSheet(name)} />
            </Group>
            <ErrorAlert error={save.error} />
            {connector.problem && <NameColumn onCorrect={correct} />}
            {report && (
              <>
                <ImportSummary report={report} />
                <ColumnMapping
                  tabs={corrected(report.tabs, corrections)}
                  corrections={corrections}
                  onCorrect={correct}
                />
                <ImportChanges
                  bookings={report.bookings}
                  count={report.created + report.changed + report.history}
                />
              </>
            )}
            {drift.length > 0 && (
              <Section title={s.drift}>
                <Rows>
                  {drift.map(({ kind, case_id, cell, holds, should_hold }) => (
                    <Row
                      key={cell}
                      title={<TextLink href={paths.case(case_id)}>{cell}</TextLink>}
                      detail={s.shouldHold(holds, should_hold)}
                    >
                      <Badge color={DRIFT_COLORS[kind]}>{s.driftKinds[kind]}</Badge>
                    </Row>
                  ))}
                </Rows>
              </Section>
            )}
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}

function correctionsIn(option: unknown): Corrections {
  const pairs = typeof option === "string" ? option.matchAll(/([^,]*):([^,:]*)(?:,|$)/g) : [];
  return Object.fromEntries(
    Array.from(pairs, ([, key = "", column = ""]) => [key.trim(), column.trim()]),
  );
}

/** The report is of the last reading, which may be older than a correction. */
const corrected = (tabs: ImportReport["tabs"], corrections: Corrections) =>
  tabs.map((tab) => ({
    ...tab,
    columns: tab.columns.map((column) => ({
      ...column,
      read_as: corrections[keyOfColumn(tab, column)] ?? column.read_as,
    })),
  }));
