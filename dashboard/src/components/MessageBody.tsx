import { Stack, Text } from "@mantine/core";
import type { Message } from "../api/types";
import { describeSender } from "../text/describe";
import { Album } from "./photos/Album";
import { Time } from "./Time";
import { TypedText } from "./TypedText";

interface Props {
  message: Pick<Message, "sender" | "at" | "text" | "photos"> &
    Partial<Pick<Message, "group" | "sender_name">>;
}

/** Who wrote what and when, with the photos. */
export function MessageBody({ message }: Props) {
  return (
    <Stack gap={6} miw={0}>
      <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
        <b>{describeSender(message)}</b> · {message.group && `${message.group} · `}
        <Time at={message.at} />
      </Text>
      <TypedText>{message.text}</TypedText>
      <Album photos={message.photos} />
    </Stack>
  );
}
