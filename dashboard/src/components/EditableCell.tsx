import { Loader, TextInput, type TextInputProps } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type KeyboardEvent } from "react";
import classes from "./EditableCell.module.css";
import { Icon } from "./Icon";
import { useNotify } from "./useNotify";

interface Props extends TextInputProps {
  value: string;
  /** A notice of success. */
  done?: string;
  onSave: (value: string) => Promise<unknown>;
}

/** As in a spreadsheet: Enter saves and goes down, leaving saves too, and Escape puts it back. */
export function EditableCell({ value, done, onSave, ...input }: Props) {
  const notify = useNotify();
  // Null unless there is something unsaved, so that live updates show through.
  const [typed, setTyped] = useState<string | null>(null);
  const save = useMutation({
    mutationFn: onSave,
    onSuccess: () => {
      if (done) notify.done(done);
    },
    onError: notify.failed,
  });

  function reset() {
    setTyped(null);
    save.reset();
  }

  function commit() {
    if (typed === null || save.isPending) return;
    if (typed.trim() === value) reset();
    else save.mutate(typed.trim(), { onSuccess: reset });
  }

  function onKeyDown({ key, shiftKey, currentTarget, nativeEvent }: KeyboardEvent<HTMLElement>) {
    // A Vietnamese keyboard ends a word with the same keys.
    if (nativeEvent.isComposing) return;
    if (key === "Escape") reset();
    if (key !== "Enter") return;
    const next = inputBeside(currentTarget, shiftKey ? -1 : 1);
    if (next) next.focus();
    else commit();
  }

  return (
    <TextInput
      autoComplete="off"
      inputSize="1"
      {...input}
      classNames={{ input: classes.cell }}
      variant="unstyled"
      value={typed ?? value}
      error={save.isError}
      readOnly={save.isPending}
      rightSection={
        save.isPending ? <Loader size={14} /> : save.isError && <Icon name="alert" size={14} />
      }
      rightSectionPointerEvents="none"
      onChange={(event) => setTyped(event.target.value)}
      onKeyDown={onKeyDown}
      onFocus={({ target }) => target.select()}
      onBlur={commit}
    />
  );
}

/** The nearest input below, or above, in the same column. */
function inputBeside(input: HTMLElement, step: 1 | -1): HTMLInputElement | undefined {
  const column = (input.closest("td")?.cellIndex ?? 0) + 1;
  const inputs = Array.from(
    input.closest("table")?.querySelectorAll<HTMLInputElement>(`td:nth-child(${column}) input`) ??
      [],
  );
  return inputs[inputs.findIndex((one) => one === input) + step];
}
