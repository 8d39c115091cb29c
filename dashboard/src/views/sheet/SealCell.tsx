import { Loader, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type KeyboardEvent } from "react";
import { typeSheetSeal } from "../../api/commands";
import type { SheetRow } from "../../api/types";
import { Icon } from "../../components/Icon";
import { numberInput } from "../../components/numberInput";
import { useNotify } from "../../components/useNotify";
import { useText } from "../../text/language";
import classes from "./sheet.module.css";

/** As in a spreadsheet: Enter or leaving the cell saves it, and Escape puts it back. */
export function SealCell({ row }: { row: SheetRow }) {
  const t = useText();
  const notify = useNotify();
  // Null unless there is something unsaved, so that live updates show through.
  const [typed, setTyped] = useState<string | null>(null);
  const save = useMutation({
    mutationFn: (seal: string) => typeSheetSeal(row.id, seal),
    onSuccess: () => notify.done(t.sheet.saved),
    onError: notify.failed,
  });

  function reset() {
    setTyped(null);
    save.reset();
  }

  function commit() {
    if (typed === null || save.isPending) return;
    if (typed.trim() === row.seal) reset();
    else save.mutate(typed.trim(), { onSuccess: reset });
  }

  function onKeyDown({ key }: KeyboardEvent) {
    if (key === "Enter") commit();
    if (key === "Escape") reset();
  }

  return (
    <TextInput
      {...numberInput}
      classNames={{ input: classes.cell }}
      variant="unstyled"
      aria-label={t.sheet.sealOf(row.container)}
      placeholder={t.sheet.typeSeal}
      value={typed ?? row.seal}
      error={save.isError}
      readOnly={save.isPending}
      rightSection={
        save.isPending ? (
          <Loader size={14} />
        ) : (
          <Icon name={save.isError ? "alert" : "edit"} size={14} />
        )
      }
      rightSectionPointerEvents="none"
      onChange={(event) => setTyped(event.target.value)}
      onKeyDown={onKeyDown}
      onBlur={commit}
    />
  );
}
