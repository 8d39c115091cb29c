import { Button } from "@mantine/core";
import type { Task } from "../../api/types";
import { ConfirmButton } from "../../components/ConfirmButton";
import type { Draft } from "../../components/form/draft";
import { useText } from "../../text/language";
import type { Answer } from "./useAnswer";

interface Props {
  task: Task;
  decisions?: string[];
  draft: Draft;
  answer: Answer;
}

/** The one field that each way of finding a booking takes. */
const NEEDS: Record<string, Record<string, string>> = {
  choose_booking: { assign: "reference", link: "driver" },
};

/** A button for each decision. Those that turn the task down take no fields. */
export function DecisionButtons({ task, decisions, draft, answer }: Props) {
  const t = useText();
  if (!decisions)
    return (
      <Button type="submit" loading={answer.isPending}>
        {t.review.decisions[task.type] ?? t.review.done}
      </Button>
    );
  // A deployed process's own form may want its fields with any decision.
  const isShipped = task.type in t.review.types;

  return decisions.map((decision, i) => {
    const label =
      t.review.decisions[`${task.type}.${decision}`] ?? t.review.decisions[decision] ?? decision;
    const loading = answer.isPending && answer.variables?.decision === decision;
    const consequence = isShipped ? t.review.consequences[decision] : undefined;
    const isProposed =
      task.prefill.decision === undefined ? i === 0 : task.prefill.decision === decision;
    const variant = isProposed ? "filled" : "default";
    const sendAlone = () => answer.mutate({ decision });
    if (consequence) {
      return (
        <ConfirmButton
          key={decision}
          label={label}
          question={`${label}?`}
          consequence={consequence}
          button={{ variant }}
          loading={loading}
          onConfirm={sendAlone}
        />
      );
    }
    if (isShipped && decision === "not_yet") {
      return (
        <Button key={decision} variant={variant} loading={loading} onClick={sendAlone}>
          {label}
        </Button>
      );
    }
    const needed = NEEDS[task.type]?.[decision];
    return (
      <Button
        key={decision}
        type="submit"
        value={decision}
        variant={needed ? "filled" : variant}
        loading={loading}
        disabled={needed !== undefined && !draft[needed]}
      >
        {label}
      </Button>
    );
  });
}
