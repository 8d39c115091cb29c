import { Badge, Button, Group, Paper, SimpleGrid, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type SyntheticEvent } from "react";
import { assignMessage, dismissMessage, linkSender } from "../../api/commands";
import type { Message } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { Decisions } from "../../components/Decisions";
import { ErrorAlert } from "../../components/ErrorAlert";
import { FormButton } from "../../components/form/FormDialog";
import { BookingInput } from "../../components/form/SuggestingInputs";
import { MessageBody } from "../../components/MessageBody";
import { useMay } from "../../components/useMay";
import { useNotify } from "../../components/useNotify";
import { describeSender } from "../../text/describe";
import { useText } from "../../text/language";

export function UnmatchedMessage({ message }: { message: Message }) {
  const t = useText();
  const may = useMay();
  const notify = useNotify();
  const [reference, setReference] = useState("");
  const assign = useMutation({
    mutationFn: (booking: string) => assignMessage(message.id, booking),
    onSuccess: (_data, booking) => notify.done(t.unmatched.assigned(booking)),
  });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    assign.mutate(reference.trim());
  }

  return (
    <Paper component="article" p="sm">
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Stack gap={6}>
          <MessageBody message={message} />
          <Decisions decisions={message.decisions} />
        </Stack>
        <Stack component="form" gap="xs" onSubmit={submit}>
          {message.reason && <Badge color="yellow">{t.reasons[message.reason]}</Badge>}
          {may.rearrange && (
            <Group gap="xs" align="end" wrap="nowrap">
              <BookingInput
                label={t.common.booking}
                required
                withAsterisk={false}
                flex={1}
                value={reference}
                onChange={({ target }) => setReference(target.value)}
              />
              <Button type="submit" loading={assign.isPending}>
                {t.unmatched.assign}
              </Button>
              <CommandButton
                label={t.unmatched.dismiss}
                command={() => dismissMessage(message.id)}
              />
            </Group>
          )}
          {message.reason === "unknown_sender" && may.assignTrucks && (
            <FormButton<{ driver: string }>
              title={t.unmatched.link}
              hint={t.unmatched.linkHint(describeSender(message))}
              fields={[
                { name: "driver", label: t.common.driver, suggest: "driver", required: true },
              ]}
              onSubmit={({ driver }) =>
                linkSender({ channel: message.channel, sender: message.sender, driver })
              }
            />
          )}
          <ErrorAlert error={assign.error} />
        </Stack>
      </SimpleGrid>
    </Paper>
  );
}
