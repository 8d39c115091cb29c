import { Avatar, CloseButton, Group, Image, Paper, Text } from "@mantine/core";
import { useCallback, useState } from "react";
import { Icon } from "../../components/Icon";
import { useText } from "../../text/language";

/** A file that is about to be sent. */
export function Attachment({ file, onRemove }: { file: File; onRemove: () => void }) {
  const t = useText();
  const [undrawable, setUndrawable] = useState<File>();

  const preview = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(file);
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [file],
  );

  return (
    <Paper p={4} flex="none">
      <Group gap={6} wrap="nowrap">
        <Avatar radius="sm" size={44}>
          {undrawable === file ? (
            <Icon name="photo" />
          ) : (
            <Image ref={preview} alt="" h="100%" onError={() => setUndrawable(file)} />
          )}
        </Avatar>
        <Text size="xs" maw={110} truncate>
          {file.name}
        </Text>
        <CloseButton aria-label={t.chat.removePhoto(file.name)} onClick={onRemove} />
      </Group>
    </Paper>
  );
}
