import { Badge, Button, Group, Paper, SimpleGrid, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type SyntheticEvent } from "react";
import { assignMessage, dismissMessage } from "../../api/commands";
import type { Message } from "../../api/types";
import { ConfirmButton } from "../../components/ConfirmButton";
import { ErrorAlert } from "../../components/ErrorAlert";
import { MessageBody } from "../../components/MessageBody";
import { useNotify } from "../../components/useNotify";
import { useText } from "../../text/language";
import { BookingInput } from "./BookingInput";

export function UnmatchedMessage({ message }: { message: Message }) {
  const t = useText();
  const notify = useNotify();
  const [reference, setReference] = useState("");
  const assign = useMutation({
    mutationFn: (booking: string) => assignMessage(message.id, booking),
    onSuccess: (_data, booking) => notify.done(t.unmatched.assigned(booking)),
  });
  const dismiss = useMutation({
    mutationFn: () => dismissMessage(message.id),
    onError: notify.failed,
  });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    assign.mutate(reference.trim());
  }

  return (
    <Paper component="article" p="sm">
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <MessageBody message={message} />
        <Stack component="form" gap="xs" onSubmit={submit}>
          {message.reason && <Badge color="yellow">{t.reasons[message.reason]}</Badge>}
          <Group gap="xs" align="end" wrap="nowrap">
            <BookingInput value={reference} onChange={setReference} />
            <Button type="submit" loading={assign.isPending}>
              {t.unmatched.assign}
            </Button>
            <ConfirmButton
              label={t.unmatched.dismiss}
              question={t.unmatched.dismissTitle}
              consequence={t.unmatched.dismissHint}
              loading={dismiss.isPending}
              onConfirm={() => dismiss.mutate()}
            />
          </Group>
          <ErrorAlert error={assign.error} />
        </Stack>
      </SimpleGrid>
    </Paper>
  );
}
