import { Group, Stack, Text, TextInput } from "@mantine/core";
import { CopyButton } from "./CopyButton";
import { Dialog } from "./Dialog";

interface Props {
  title: string;
  hint: string;
  secret: string;
  onClose: () => void;
}

/** For what the server shows only once. */
export function SecretDialog({ title, hint, secret, onClose }: Props) {
  return (
    <Dialog opened onClose={onClose} title={title} closeOnClickOutside={false}>
      <Stack>
        <Text size="sm">{hint}</Text>
        <Group gap="xs" wrap="nowrap">
          <TextInput
            flex={1}
            readOnly
            aria-label={title}
            value={secret}
            onFocus={({ target }) => target.select()}
          />
          <CopyButton text={secret} />
        </Group>
      </Stack>
    </Dialog>
  );
}
