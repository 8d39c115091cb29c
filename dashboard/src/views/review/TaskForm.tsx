import { Group, Paper, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState, type SubmitEvent } from "react";
import { caseQuery } from "../../api/queries";
import type { CaseDetail, FormSchema, Task } from "../../api/types";
import { Folded } from "../../components/Folded";
import { answerOf, draftOf } from "../../components/form/draft";
import { Fields } from "../../components/form/Fields";
import { ignoreHeldEnter } from "../../components/keyboard";
import { Loaded } from "../../components/Loaded";
import { useText } from "../../text/language";
import { DecisionButtons } from "./DecisionButtons";
import { Refusal } from "./Doubts";
import classes from "./review.module.css";
import { TaskContext } from "./TaskContext";
import { fieldsOf, isRare } from "./taskFields";
import type { Answer } from "./useAnswer";

interface Props {
  task: Task;
  answer: Answer;
}

/** Any task, by the schema of its answer. */
export function TaskForm(props: Props) {
  const caseId = props.task.case_id;
  return caseId === null ? <Form {...props} /> : <FormOfCase {...props} caseId={caseId} />;
}

function FormOfCase({ caseId, ...props }: Props & { caseId: number }) {
  return (
    <Loaded query={useQuery(caseQuery(caseId))}>
      {(detail) => <Form {...props} detail={detail} />}
    </Loaded>
  );
}

function Form({ task, answer, detail }: Props & { detail?: CaseDetail }) {
  const t = useText();
  // A settled task has no form, and a refresh may show it so while the answer is under way.
  const [form] = useState<FormSchema>(() => ({ properties: {}, ...task.form }));
  const fields = fieldsOf(t, task, form, detail?.case.moves ?? []);
  const [draft, setDraft] = useState(() => draftOf(fields, task.prefill));
  const rare = fields.filter((field) => isRare(task, field));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const decision = event.nativeEvent.submitter?.getAttribute("value");
    if (!answer.isPending)
      answer.mutate({ ...answerOf(fields, draft), ...(decision && { decision }) });
  }

  return (
    <form className={classes.form} onSubmit={submit} onKeyDown={ignoreHeldEnter}>
      <TaskContext task={task} detail={detail} />
      {fields.length > 0 && (
        <Paper p="sm">
          <Stack gap="sm">
            <Fields
              fields={fields.filter((field) => !rare.includes(field))}
              value={draft}
              onChange={setDraft}
            />
            {rare.length > 0 && (
              <Folded label={t.form.more}>
                <Fields fields={rare} value={draft} onChange={setDraft} />
              </Folded>
            )}
          </Stack>
        </Paper>
      )}
      <div className={classes.actions}>
        <Refusal error={answer.error} />
        <Group gap="xs" className={classes.decisions}>
          <DecisionButtons
            task={task}
            decisions={form.properties.decision?.enum}
            draft={draft}
            answer={answer}
          />
        </Group>
      </div>
    </form>
  );
}
