import { Button, type ButtonProps } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ConfirmButton } from "./ConfirmButton";
import { useNotify } from "./useNotify";

interface Props extends ButtonProps {
  label: string;
  command: () => Promise<unknown>;
  /** A notice of success. */
  done?: string;
  confirm?: { question: string; consequence: string };
}

/** Runs a command that needs nothing typed. A failure shows as a notice. */
export function CommandButton({ label, command, done, confirm, ...button }: Props) {
  const notify = useNotify();
  const { isPending, mutate } = useMutation({
    mutationFn: command,
    onSuccess: () => {
      if (done) notify.done(done);
    },
    onError: notify.failed,
  });
  if (confirm)
    return (
      <ConfirmButton
        {...confirm}
        label={label}
        button={button}
        loading={isPending}
        onConfirm={() => mutate()}
      />
    );
  return (
    <Button variant="default" {...button} loading={isPending} onClick={() => mutate()}>
      {label}
    </Button>
  );
}
