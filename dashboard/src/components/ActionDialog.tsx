import { Button, Group, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode, SyntheticEvent } from "react";
import { useText } from "../text/language";
import { Dialog } from "./Dialog";
import { ErrorAlert } from "./ErrorAlert";

interface Props {
  title: string;
  hint?: string;
  submitLabel?: string;
  disabled?: boolean;
  size?: string;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

/** A form of the caller's own inputs. It stays open until the server has accepted it. */
export function ActionDialog(props: Props) {
  const { title, hint, submitLabel, disabled, size, onSubmit, onClose, children } = props;
  const t = useText();
  const save = useMutation({ mutationFn: onSubmit });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    // React would hand it on to a form that holds the dialog's button.
    event.stopPropagation();
    if (!save.isPending) save.mutate(undefined, { onSuccess: onClose });
  }

  return (
    <Dialog opened onClose={onClose} title={title} size={size} closeOnClickOutside={false}>
      <Stack component="form" onSubmit={submit}>
        {hint && <Text size="sm">{hint}</Text>}
        {children}
        <ErrorAlert error={save.error} />
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={onClose}>
            {t.common.cancel}
          </Button>
          <Button type="submit" disabled={disabled} loading={save.isPending}>
            {submitLabel ?? t.common.save}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
