import { Button, Group, Paper, Text } from "@mantine/core";
import type { Task } from "../../api/types";
import { ErrorAlert } from "../../components/ErrorAlert";
import { MessageBody } from "../../components/MessageBody";
import { OriginalLink } from "../../components/photos/OriginalLink";
import { useText } from "../../text/language";
import classes from "./review.module.css";
import type { Answer } from "./useAnswer";

export function UnreadableFiles({ task: { message }, answer }: { task: Task; answer: Answer }) {
  const t = useText();
  const files = message?.photos.filter((photo) => photo.problem !== null) ?? [];
  return (
    <>
      <Text size="sm">{t.review.unreadableHint}</Text>
      {files.map((file, i) => (
        <Paper key={i} p="sm">
          <Group justify="space-between" gap="xs">
            <Text size="sm" miw={0}>
              <b>{file.name || t.photo.unreadable}</b>
              <br />
              {file.problem}
            </Text>
            <OriginalLink hash={file.hash} name={file.name} />
          </Group>
        </Paper>
      ))}
      {message && (
        <Paper p="sm">
          <MessageBody message={message} />
        </Paper>
      )}
      <div className={classes.actions}>
        <ErrorAlert error={answer.error} />
        <Button ml="auto" loading={answer.isPending} onClick={() => answer.mutate(undefined)}>
          {t.review.done}
        </Button>
      </div>
    </>
  );
}
