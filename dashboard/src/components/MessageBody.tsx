import { Stack, Text } from "@mantine/core";
import type { Message } from "../api/types";
import { Album } from "./photos/Album";
import { Time } from "./Time";
import { TypedText } from "./TypedText";

interface Props {
  message: Pick<Message, "sender" | "at" | "text" | "photos"> & { group?: string };
}

/** Who wrote what and when, with the photos. */
export function MessageBody({ message }: Props) {
  return (
    <Stack gap={6} miw={0}>
      <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
        <b>{message.sender}</b> · {message.group && `${message.group} · `}
        <Time at={message.at} />
      </Text>
      <TypedText>{message.text}</TypedText>
      <Album photos={message.photos} />
    </Stack>
  );
}
