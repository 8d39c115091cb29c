import { Button, type ButtonProps } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useState } from "react";
import { ActionDialog } from "../ActionDialog";
import { answerOf, draftOf, type Field } from "./draft";
import { Fields } from "./Fields";

interface Props<Answer> {
  title: string;
  hint?: string;
  fields: Field[];
  known?: object;
  submitLabel?: string;
  size?: string;
  /** `Answer` is the caller's word for what its fields give. */
  onSubmit: (answer: Answer) => Promise<unknown>;
}

/** Stays open, with what was typed, until the server has accepted it. */
export function FormDialog<Answer>({
  title,
  hint,
  fields,
  known = {},
  submitLabel,
  size,
  onSubmit,
  onClose,
}: Props<Answer> & { onClose: () => void }) {
  const [draft, setDraft] = useState(() => draftOf(fields, known));
  return (
    <ActionDialog
      title={title}
      hint={hint}
      submitLabel={submitLabel}
      size={size}
      onSubmit={() => onSubmit(answerOf(fields, draft) as Answer)}
      onClose={onClose}
    >
      <Fields fields={fields} value={draft} onChange={setDraft} />
    </ActionDialog>
  );
}

/** A button that opens a form, and is named as it unless it has a label. */
export function FormButton<Answer>({
  label,
  button,
  ...form
}: Props<Answer> & { label?: string; button?: ButtonProps }) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" {...button} onClick={open}>
        {label ?? form.title}
      </Button>
      {opened && <FormDialog {...form} onClose={close} />}
    </>
  );
}
