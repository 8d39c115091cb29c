import { Button, Group, Stack, Text, type ButtonProps } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState, type SyntheticEvent } from "react";
import { useText } from "../../text/language";
import { Dialog } from "../Dialog";
import { ErrorAlert } from "../ErrorAlert";
import { answerOf, draftOf, type Field } from "./draft";
import { Fields } from "./Fields";

interface Props<Answer> {
  title: string;
  hint?: string;
  fields: Field[];
  known?: object;
  submitLabel?: string;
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
  onSubmit,
  onClose,
}: Props<Answer> & { onClose: () => void }) {
  const t = useText();
  const [draft, setDraft] = useState(() => draftOf(fields, known));
  const save = useMutation({ mutationFn: onSubmit });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    // React would hand it on to a form that holds the dialog's button.
    event.stopPropagation();
    if (!save.isPending) save.mutate(answerOf(fields, draft) as Answer, { onSuccess: onClose });
  }

  return (
    <Dialog opened onClose={onClose} title={title}>
      <Stack component="form" onSubmit={submit}>
        {hint && <Text size="sm">{hint}</Text>}
        <Fields fields={fields} value={draft} onChange={setDraft} />
        <ErrorAlert error={save.error} />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={onClose}>
            {t.common.cancel}
          </Button>
          <Button type="submit" loading={save.isPending}>
            {submitLabel ?? t.common.save}
          </Button>
        </Group>
      </Stack>
    </Dialog>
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
