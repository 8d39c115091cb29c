import { Button, Group, SimpleGrid, Text } from "@mantine/core";
import { useState, type SyntheticEvent } from "react";
import { doubtsOf } from "../../api/client";
import type { Task } from "../../api/types";
import { ConfirmButton } from "../../components/ConfirmButton";
import { BookingButton } from "../../components/form/BookingButton";
import { Icon } from "../../components/Icon";
import { hasKeyboard, ignoreHeldEnter } from "../../components/keyboard";
import { minorButton } from "../../components/minorButton";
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
import { Doubts, Refusal } from "./Doubts";
import classes from "./review.module.css";
import { TaskMessage } from "./TaskContext";
import type { Answer } from "./useAnswer";

export function ContSealForm({ task, answer }: { task: Task; answer: Answer }) {
  const t = useText();
  const [boxes, setBoxes] = useState(() => boxesOf(task.draft));
  const [start] = useState(() => (hasKeyboard() ? firstDoubted(boxes, task.doubts) : undefined));
  const refusals = doubtsOf(answer.error);
  const wholePhotos = photosToSearch(task);
  const pending = answer.isPending ? answer.variables?.decision : undefined;

  const replace = (box: Box) => setBoxes(boxes.map((old) => (old.key === box.key ? box : old)));
  const remove = (box: Box) => setBoxes(boxes.filter((old) => old !== box));

  function approve(event: SyntheticEvent) {
    event.preventDefault();
    if (!pending) answer.mutate({ decision: "approve", boxes: boxes.map(reviewed) });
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
          role={task.role}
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
      {task.message && <TaskMessage message={task.message} />}
      <div className={classes.actions}>
        <Refusal error={answer.error} />
        <Group justify="end" gap="xs">
          <Group gap={4} flex={{ base: "1 0 100%", sm: 1 }}>
            {task.role !== "supervisor" && (
              <Button
                {...minorButton}
                loading={pending === "escalate"}
                onClick={() => answer.mutate({ decision: "escalate" })}
              >
                {t.review.escalate}
              </Button>
            )}
            <BookingButton
              title={t.review.otherBooking}
              hint={t.review.otherBookingHint}
              button={minorButton}
              onChoose={(reference) => answer.mutateAsync({ decision: "other_booking", reference })}
            />
          </Group>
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
