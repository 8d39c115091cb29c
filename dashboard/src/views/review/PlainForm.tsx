import { Button, NativeSelect, Paper, Text, TextInput } from "@mantine/core";
import type { SubmitEvent } from "react";
import type { FormField, Task } from "../../api/types";
import { ErrorAlert } from "../../components/ErrorAlert";
import { useText } from "../../text/language";
import { answerOf } from "./fields";
import classes from "./review.module.css";
import type { Answer } from "./useAnswer";

/** A deployed process's user task: its plain variables, and a field for each form property. */
export function PlainForm({ task: { form, variables }, answer }: { task: Task; answer: Answer }) {
  const t = useText();
  const fields = form?.properties ?? {};
  const shown = Object.entries(variables).filter(([, value]) => typeof value !== "object");

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!answer.isPending) answer.mutate(answerOf(fields, new FormData(event.currentTarget)));
  }

  return (
    <form className={classes.form} onSubmit={submit}>
      {shown.length > 0 && (
        <Paper p="sm">
          {shown.map(([name, value]) => (
            <Text key={name} size="sm">
              <b>{name}</b>: {String(value)}
            </Text>
          ))}
        </Paper>
      )}
      {Object.entries(fields).map(([name, field]) => (
        <Field key={name} name={name} field={field} required={!!form?.required?.includes(name)} />
      ))}
      <div className={classes.actions}>
        <ErrorAlert error={answer.error} />
        <Button type="submit" ml="auto" loading={answer.isPending}>
          {t.review.done}
        </Button>
      </div>
    </form>
  );
}

function Field({ name, field, required }: { name: string; field: FormField; required: boolean }) {
  const t = useText();
  const common = { name, required, label: field.description };
  if (field.enum) return <NativeSelect {...common} data={["", ...field.enum]} />;
  if (field.type === "string") return <TextInput {...common} />;
  if (field.type === "boolean") {
    // A checkbox could not tell "no" from "not answered".
    const yes = { value: "true", label: t.review.yes };
    const no = { value: "false", label: t.review.no };
    return <NativeSelect {...common} data={["", yes, no]} />;
  }
  return <TextInput {...common} type="number" step={field.type === "integer" ? 1 : "any"} />;
}
