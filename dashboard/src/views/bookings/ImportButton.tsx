import { Button, FileButton } from "@mantine/core";
import { useRef, useState } from "react";
import { Icon } from "../../components/Icon";
import { useMay } from "../../components/useMay";
import { useText } from "../../text/language";
import { ImportDialog } from "./ImportDialog";

export function ImportButton() {
  const t = useText();
  const resetPicker = useRef<() => void>(null);
  const [file, setFile] = useState<File | null>(null);

  function close() {
    setFile(null);
    // A mended file keeps its name, and would not count as a new choice.
    resetPicker.current?.();
  }

  if (!useMay().importFiles) return null;
  return (
    <>
      <FileButton accept=".xlsx,.csv,.tsv,.txt" resetRef={resetPicker} onChange={setFile}>
        {(props) => (
          <Button {...props} title={t.import.hint} leftSection={<Icon name="upload" size={16} />}>
            {t.import.button}
          </Button>
        )}
      </FileButton>
      {file && <ImportDialog file={file} onClose={close} />}
    </>
  );
}
