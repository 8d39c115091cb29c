import { Button, Group, NativeSelect, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { useLocalStorage, useMediaQuery } from "@mantine/hooks";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { importBookings } from "../../api/commands";
import type { ImportOptions } from "../../api/desk";
import { Dialog } from "../../components/Dialog";
import { ErrorAlert } from "../../components/ErrorAlert";
import { choicesOf } from "../../components/form/draft";
import { Loading } from "../../components/Loaded";
import { minorButton } from "../../components/minorButton";
import { useDeskText } from "../../text/desk";
import { useText } from "../../text/language";
import classes from "./bookings.module.css";
import { ColumnMapping, NameColumn } from "./ColumnMapping";
import { asOption, worthKeeping, type Corrections } from "./corrections";
import { ImportChanges } from "./ImportChanges";
import { ImportSummary } from "./ImportSummary";

/** Shows how a file is read and what it would change, and imports it on the operator's word. */
export function ImportDialog({ file, onClose }: { file: File; onClose: () => void }) {
  const t = useText();
  const d = useDeskText().import;
  const narrow = useMediaQuery("(width < 48em)", false, { getInitialValueInEffect: false });
  // An office imports the same sheet day after day.
  const [kept, keep] = useLocalStorage<Corrections>({
    key: "import columns",
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  const [corrections, setCorrections] = useState(kept);
  const [chosen, setChosen] = useState<Pick<ImportOptions, "since" | "dates">>({});
  const options = { ...chosen, columns: asOption(corrections) };
  const correct = (key: string, name: string) => setCorrections({ ...corrections, [key]: name });

  const preview = useQuery({
    queryKey: ["import preview", file.name, file.lastModified, options],
    meta: { live: false },
    gcTime: 0,
    refetchOnWindowFocus: false,
    placeholderData: keepPreviousData,
    queryFn: () => importBookings(file, { ...options, dry_run: true }),
  });
  const upload = useMutation({
    mutationFn: () => importBookings(file, options),
    onSuccess: () => keep(worthKeeping(corrections)),
  });

  if (upload.data) {
    return (
      <Dialog opened onClose={onClose} title={t.import.report} size="lg">
        <ImportSummary report={upload.data} />
      </Dialog>
    );
  }

  const report = preview.data;
  const count = report ? report.created + report.changed + report.history : 0;
  return (
    <Dialog
      opened
      onClose={onClose}
      title={d.preview(file.name)}
      size={900}
      fullScreen={narrow}
      closeOnClickOutside={false}
    >
      <Stack>
        {preview.isPending && <Loading />}
        <ErrorAlert error={preview.error} />
        {preview.isError && <NameColumn onCorrect={correct} />}
        {report && (
          <>
            <ImportSummary report={report} />
            <ColumnMapping tabs={report.tabs} corrections={corrections} onCorrect={correct} />
          </>
        )}
        {options.columns && (
          <Button {...minorButton} mr="auto" maw="100%" onClick={() => setCorrections({})}>
            {d.forget(Object.keys(corrections).join(", "))}
          </Button>
        )}
        {!preview.isPending && (
          <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
            <TextInput
              type="date"
              max="9999-12-31"
              label={d.since}
              value={chosen.since ?? report?.since ?? ""}
              onChange={({ target }) => setChosen({ ...chosen, since: target.value })}
            />
            <NativeSelect
              label={d.dates}
              data={choicesOf(d.dateOrders)}
              value={chosen.dates ?? ""}
              onChange={({ target }) =>
                setChosen({ ...chosen, dates: (target.value || undefined) as typeof chosen.dates })
              }
            />
          </SimpleGrid>
        )}
        {report && <ImportChanges bookings={report.bookings} count={count} />}
        <Stack gap="xs" className={classes.footer}>
          <ErrorAlert error={upload.error} />
          <Group justify="end" gap="xs">
            <Text size="xs" c="dimmed" mr="auto" visibleFrom="sm">
              {d.nothingStored}
            </Text>
            <Button variant="default" onClick={onClose}>
              {t.common.cancel}
            </Button>
            <Button
              disabled={count === 0}
              loading={preview.isFetching || upload.isPending}
              onClick={() => upload.mutate()}
            >
              {count === 0 ? d.nothingNew : d.confirm(count)}
            </Button>
          </Group>
        </Stack>
      </Stack>
    </Dialog>
  );
}
