import { Paper, Stack, Text } from "@mantine/core";
import type { CaseDetail, Message, Task } from "../../api/types";
import { Decisions } from "../../components/Decisions";
import { MessageBody } from "../../components/MessageBody";
import type { Text as Words } from "../../text/en";
import { useText } from "../../text/language";
import { bookedSizes } from "../cases/bookedSizes";
import { FactList } from "../cases/FactList";
import { Ledger } from "../cases/Ledger";
import { Doubts } from "./Doubts";

/** What a person needs to know to answer a task. */
export function TaskContext({ task, detail }: { task: Task; detail?: CaseDetail }) {
  const t = useText();
  const lines = linesOf(t, task);
  return (
    <>
      {/* Doubts are about a message. A task that a person opened has none. */}
      {task.message && <Doubts title={t.review.why} color="yellow" doubts={task.doubts} />}
      {lines.length > 0 && (
        <Paper p="sm">
          {lines.map(([label, value]) => (
            <Text key={label} size="sm">
              <b>{label}:</b> {value}
            </Text>
          ))}
        </Paper>
      )}
      {task.message && <TaskMessage message={task.message} />}
      {detail && (
        <Paper p="sm">
          <Stack gap="xs">
            <Text size="sm">
              <b>{detail.case.customer}</b> ·{" "}
              {[t.choices[detail.case.direction], ...bookedSizes(detail.case.moves)].join(" · ")}
            </Text>
            <FactList detail={detail} moveId={0} facts={detail.case.facts} />
          </Stack>
        </Paper>
      )}
      {detail && task.role === "finance" && <Ledger detail={detail} />}
    </>
  );
}

export function TaskMessage({ message }: { message: Message }) {
  return (
    <Paper p="sm">
      <Stack gap={6}>
        <MessageBody message={message} />
        <Decisions decisions={message.decisions} />
      </Stack>
    </Paper>
  );
}

function linesOf(t: Words, { type, subject, name, variables }: Task): [string, string][] {
  const about = Array.isArray(variables.about) ? variables.about.map(String) : [];
  const listed = (label: string): [string, string][] =>
    about.length > 0 ? [[label, about.map((one) => t.roles[one] ?? one).join(", ")]] : [];

  if (type === "choose_booking") {
    const reasons: Record<string, string> = t.reasons;
    return [[t.review.why, reasons[subject ?? ""] ?? name], ...listed(t.review.candidates)];
  }
  if (subject === "overdue") return [[t.review.overdueTask, name], ...listed(t.review.role)];
  if (subject !== null || type in t.review.types) return listed(t.review.about);
  // A deployed process's task shows its plain variables.
  return Object.entries(variables)
    .filter(([, value]) => typeof value !== "object")
    .map(([label, value]) => [label, String(value)]);
}
