import type { CaseDetail, Fact, Message, Send, Task } from "../../api/types";

/** Every value that a move has had under one name, the current one first. */
export function historyOf(facts: Fact[], moveId: number, name: string): Fact[] {
  return facts
    .filter((fact) => fact.move_id === moveId && fact.name === name)
    .sort((a, b) => b.id - a.id);
}

export type TimelineEntry =
  { kind: "message"; item: Message } | { kind: "task"; item: Task } | { kind: "send"; item: Send };

/** A step's task that ended by itself says nothing that the message which ended it does not. */
const isWorthShowing = ({ state, message }: Task) => state !== "cancelled" || message !== null;

/** Oldest first. Within one instant, a cause stays before its effect. */
export function timelineOf({
  messages,
  tasks,
  sends,
}: Pick<CaseDetail, "messages" | "tasks" | "sends">): TimelineEntry[] {
  const entries: TimelineEntry[] = [
    ...messages.map((item) => ({ kind: "message" as const, item })),
    ...tasks.filter(isWorthShowing).map((item) => ({ kind: "task" as const, item })),
    ...sends.map((item) => ({ kind: "send" as const, item })),
  ];
  return entries.sort((a, b) => Date.parse(a.item.at) - Date.parse(b.item.at));
}
