import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { hasStatus } from "../../api/client";
import { completeTask } from "../../api/commands";
import { openTasksQuery } from "../../api/queries";
import type { ReviewAnswer, Task } from "../../api/types";
import { useNotify } from "../../components/useNotify";
import { useText } from "../../text/language";

export type Answer = ReturnType<typeof useAnswer>;

/** Answers a task and moves on at once, without waiting for the queue to be fetched again. */
export function useAnswer(task: Task, onNext: () => void) {
  const t = useText();
  const notify = useNotify();
  const cache = useQueryClient();

  // A slow answer must not pull the user back from wherever they have gone since.
  const shown = useRef(false);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);

  return useMutation({
    mutationFn: (answer?: ReviewAnswer) => completeTask(task.id, answer),
    onSuccess: (_data, answer) => {
      const outcome = answer ? t.review.answered[answer.decision] : t.review.states.completed;
      notify.done(task.reference ? `${task.reference}: ${outcome}` : outcome);
      cache.setQueryData(openTasksQuery.queryKey, (queue) =>
        queue?.filter(({ id }) => id !== task.id),
      );
      if (shown.current) onNext();
    },
    onError: (error) => {
      if (!shown.current && !hasStatus(error, 409)) notify.failed(error);
    },
  });
}
