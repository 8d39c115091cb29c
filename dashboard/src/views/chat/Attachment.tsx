import { Avatar, CloseButton, Group, Paper, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import { Icon } from "../../components/Icon";
import { useText } from "../../text/language";

/** A file that is about to be sent. */
export function Attachment({ file, onRemove }: { file: File; onRemove: () => void }) {
  const t = useText();
  const [preview, setPreview] = useState<string>();

  useEffect(() => {
    const url = URL.createObjectURL(file);
    setPreview(url);
    return () => URL.revokeObjectURL(url);
  }, [file]);

  return (
    <Paper p={4} flex="none">
      <Group gap={6} wrap="nowrap">
        <Avatar src={preview} alt="" radius="sm" size={44}>
          <Icon name="photo" />
        </Avatar>
        <Text size="xs" maw={110} truncate>
          {file.name}
        </Text>
        <CloseButton aria-label={t.chat.removePhoto(file.name)} onClick={onRemove} />
      </Group>
    </Paper>
  );
}
