import { Button, Group, Paper, SimpleGrid, Text } from "@mantine/core";
import { useState, type KeyboardEvent, type SyntheticEvent } from "react";
import { hasStatus } from "../../api/client";
import type { Task } from "../../api/types";
import { ConfirmButton } from "../../components/ConfirmButton";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Icon } from "../../components/Icon";
import { hasKeyboard } from "../../components/keyboard";
import { MessageBody } from "../../components/MessageBody";
import { ZoomedPhoto } from "../../components/photos/ZoomedPhoto";
import { useText } from "../../text/language";
import { BoxEditor } from "./BoxEditor";
import {
  boxesOf,
  firstDoubted,
  needsMoveChoice,
  photosToSearch,
  reviewed,
  withBlankBox,
  type Box,
} from "./boxes";
import { Doubts } from "./Doubts";
import classes from "./review.module.css";
import type { Answer } from "./useAnswer";

export function ContSealForm({ task, answer }: { task: Task; answer: Answer }) {
  const t = useText();
  const [boxes, setBoxes] = useState(() => boxesOf(task.draft));
  const [start] = useState(() => (hasKeyboard() ? firstDoubted(boxes, task.doubts) : undefined));
  const refusals = hasStatus(answer.error, 422) ? answer.error.doubts : [];
  const wholePhotos = photosToSearch(task);
  const pending = answer.isPending ? answer.variables?.decision : undefined;

  const replace = (box: Box) => setBoxes(boxes.map((old) => (old.key === box.key ? box : old)));
  const remove = (box: Box) => setBoxes(boxes.filter((old) => old !== box));

  function approve(event: SyntheticEvent) {
    event.preventDefault();
    if (!pending) answer.mutate({ decision: "approve", boxes: boxes.map(reviewed) });
  }

  // Enter approves, so a key held down would approve task after task unseen.
  function ignoreHeldEnter(event: KeyboardEvent) {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
  }

  return (
    <form className={classes.form} onSubmit={approve} onKeyDown={ignoreHeldEnter}>
      <Doubts title={t.review.why} color="yellow" doubts={task.doubts} />
      {wholePhotos.length > 0 && (
        <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
          {wholePhotos.map(({ hash, name }, i) => (
            <ZoomedPhoto key={i} hash={hash} region={null} title={name} />
          ))}
        </SimpleGrid>
      )}
      {boxes.map((box, i) => (
        <BoxEditor
          key={box.key}
          box={box}
          position={i + 1}
          caseId={task.case_id}
          focus={box.key === start?.key ? start.field : undefined}
          moveNeeded={needsMoveChoice([...task.doubts, ...refusals])}
          onChange={replace}
          onRemove={boxes.length > 1 ? () => remove(box) : undefined}
        />
      ))}
      <Button
        variant="subtle"
        size="compact-sm"
        mr="auto"
        leftSection={<Icon name="add" size={16} />}
        onClick={() => setBoxes(withBlankBox(boxes))}
      >
        {t.review.addBox}
      </Button>
      {task.message && (
        <Paper p="sm">
          <MessageBody message={task.message} />
        </Paper>
      )}
      <div className={classes.actions}>
        {refusals.length > 0 ? (
          <Doubts title={t.review.refused} color="red" doubts={refusals} />
        ) : (
          <ErrorAlert error={answer.error} />
        )}
        <Group justify="end" gap="xs">
          <ConfirmButton
            label={t.review.reject}
            question={t.review.rejectTitle}
            consequence={t.review.rejectHint}
            loading={pending === "reject"}
            onConfirm={() => answer.mutate({ decision: "reject" })}
          />
          <Button
            type="submit"
            flex={{ base: 1, sm: "none" }}
            loading={pending === "approve"}
            aria-keyshortcuts="Enter"
            rightSection={
              hasKeyboard() && (
                <Text component="kbd" className={classes.key} aria-hidden>
                  Enter
                </Text>
              )
            }
          >
            {t.review.approve}
          </Button>
        </Group>
      </div>
    </form>
  );
}
