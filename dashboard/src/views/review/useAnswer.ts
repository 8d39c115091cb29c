import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { refresh } from "../../api/cache";
import { hasStatus } from "../../api/client";
import { completeTask } from "../../api/commands";
import type { Task, TaskAnswer } from "../../api/types";
import { useNotify } from "../../components/useNotify";
import { useText } from "../../text/language";

export type Answer = ReturnType<typeof useAnswer>;

/** Answers a task and moves on to the next. */
export function useAnswer(task: Task, onNext: () => void) {
  const t = useText();
  const notify = useNotify();

  // A slow answer must not pull the user back from wherever they have gone since.
  const shown = useRef(false);
  useEffect(() => {
    shown.current = true;
    return () => {
      shown.current = false;
    };
  }, []);

  return useMutation({
    mutationFn: (answer?: TaskAnswer) => completeTask(task.id, answer),
    onSuccess: (_data, answer) => {
      const outcome = t.review.answered[String(answer?.decision)] ?? t.review.states.completed;
      notify.done(task.reference ? `${task.reference}: ${outcome}` : outcome);
      if (shown.current) onNext();
    },
    onError: async (error) => {
      // Only the task's state tells whether someone else has settled it.
      if (hasStatus(error, 409)) await refresh({ restart: true });
      else if (!shown.current) notify.failed(error);
    },
  });
}
