import { Badge, Button, Group, Stack, Title } from "@mantine/core";
import { hasStatus } from "../../api/client";
import { useSession } from "../../api/rights";
import type { Task } from "../../api/types";
import { Empty } from "../../components/Empty";
import { TextLink } from "../../components/TextLink";
import { paths } from "../../paths";
import { describeTask } from "../../text/describe";
import { useText } from "../../text/language";
import { ContSealForm } from "./ContSealForm";
import { mayAnswer } from "./queue";
import classes from "./review.module.css";
import { TaskForm } from "./TaskForm";
import { ClaimButton, TaskStatus } from "./TaskStatus";
import { UnreadableFiles } from "./UnreadableFiles";
import { useAnswer } from "./useAnswer";

export function TaskPanel({ task, onNext }: { task: Task; onNext: () => void }) {
  const t = useText();
  const session = useSession();
  const answer = useAnswer(task, onNext);
  // A task that is someone else's, or suspended, also answers 409, but stays open.
  const overtaken = hasStatus(answer.error, 409) && task.state !== "open";
  // While our own answer is under way, a refresh may already show the task as settled.
  const settled = overtaken || (task.state !== "open" && !answer.isPending);

  function body() {
    if (settled) {
      return (
        <Empty
          icon="check"
          title={task.completed_by ? t.review.settledBy(task.completed_by) : t.review.settled}
          hint={overtaken ? t.review.settledElsewhere : undefined}
        >
          <Button onClick={onNext}>{t.review.next}</Button>
        </Empty>
      );
    }
    switch (task.type) {
      case "review_cont_seal":
        return <ContSealForm task={task} answer={answer} />;
      case "check_unreadable":
        return <UnreadableFiles task={task} answer={answer} />;
      default:
        return <TaskForm task={task} answer={answer} />;
    }
  }

  return (
    <Stack gap="sm" className={classes.panel}>
      <Group gap="xs" wrap="nowrap" align="start">
        <Group gap="0 10px" mih={30}>
          <Title order={2}>{describeTask(t, task)}</Title>
          {task.case_id !== null && (
            <TextLink href={paths.case(task.case_id)} ff="monospace">
              {task.reference ?? t.common.openCase}
            </TextLink>
          )}
          {task.urgent && <Badge color="red">{t.review.urgent}</Badge>}
        </Group>
        {!settled && <ClaimButton task={task} />}
      </Group>
      {!settled && <TaskStatus task={task} />}
      {/* Disabled, not removed: what was typed is still there when the task is free again. */}
      <fieldset className={classes.answer} disabled={!settled && !mayAnswer(task, session)}>
        {body()}
      </fieldset>
    </Stack>
  );
}
