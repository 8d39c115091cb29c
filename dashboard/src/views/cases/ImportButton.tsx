import { Button, FileButton } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { importBookings } from "../../api/commands";
import { Dialog } from "../../components/Dialog";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Icon } from "../../components/Icon";
import { useText } from "../../text/language";
import { ImportSummary } from "./ImportSummary";

export function ImportButton() {
  const t = useText();
  const resetPicker = useRef<() => void>(null);
  const upload = useMutation({ mutationFn: importBookings });

  function pick(file: File | null) {
    if (file) upload.mutate(file);
    // A mended file keeps its name, and would not count as a new choice.
    resetPicker.current?.();
  }

  return (
    <>
      <FileButton accept=".xlsx,.csv,.tsv,.txt" resetRef={resetPicker} onChange={pick}>
        {(props) => (
          <Button
            {...props}
            title={t.import.hint}
            loading={upload.isPending}
            leftSection={<Icon name="upload" size={16} />}
          >
            {t.import.button}
          </Button>
        )}
      </FileButton>
      {(upload.isSuccess || upload.isError) && (
        <Dialog opened onClose={upload.reset} title={t.import.report}>
          {upload.data && <ImportSummary report={upload.data} />}
          <ErrorAlert error={upload.error}>{t.import.hint}</ErrorAlert>
        </Dialog>
      )}
    </>
  );
}
