import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { hasStatus } from "../../api/client";
import { completeTask } from "../../api/commands";
import type { ReviewAnswer, Task } from "../../api/types";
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
    mutationFn: (answer?: ReviewAnswer) => completeTask(task.id, answer),
    onSuccess: (_data, answer) => {
      const outcome = answer ? t.review.answered[answer.decision] : t.review.states.completed;
      notify.done(task.reference ? `${task.reference}: ${outcome}` : outcome);
      if (shown.current) onNext();
    },
    onError: (error) => {
      if (!shown.current && !hasStatus(error, 409)) notify.failed(error);
    },
  });
}
