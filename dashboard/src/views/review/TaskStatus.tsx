import { Alert, Button, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { delegateTask } from "../../api/commands";
import { isAdmin, sessionQuery } from "../../api/queries";
import type { Task } from "../../api/types";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Icon } from "../../components/Icon";
import { Time } from "../../components/Time";
import { useText } from "../../text/language";

/** Who has an open task, when it is due, and why its last answer was refused. */
export function TaskStatus({ task: { id, assignee, due_at, asked, refusal } }: { task: Task }) {
  const t = useText();
  const { data: session } = useQuery(sessionQuery);
  const takeOver = useMutation({ mutationFn: (to: string) => delegateTask(id, to) });
  return (
    <>
      {(assignee !== null || due_at !== null) && (
        <Group gap="4px 16px">
          {due_at !== null && (
            <Text size="sm">
              {t.review.due} <Time at={due_at} />
            </Text>
          )}
          {assignee !== null && <Text size="sm">{t.review.assignee(assignee)}</Text>}
          {/* Only its assignee may answer a task, and only the admin may take it from them. */}
          {session && isAdmin(session) && assignee !== null && assignee !== session.user && (
            <Button
              variant="subtle"
              size="compact-sm"
              loading={takeOver.isPending}
              onClick={() => takeOver.mutate(session.user)}
            >
              {t.review.takeOver}
            </Button>
          )}
        </Group>
      )}
      {asked && (
        <Text size="sm" c="dimmed">
          {t.review.askedHint}
        </Text>
      )}
      <ErrorAlert error={takeOver.error} />
      {refusal !== null && (
        <Alert color="red" p="sm" title={t.review.refused} icon={<Icon name="alert" />}>
          {refusal}
        </Alert>
      )}
    </>
  );
}
