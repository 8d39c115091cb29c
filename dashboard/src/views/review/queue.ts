import type { Task } from "../../api/types";

/** A role's tasks, or all. Urgent ones come first, and last those that the driver may yet settle. */
export function queueOf<T extends Pick<Task, "role" | "urgent" | "asked">>(
  oldestFirst: T[],
  role: string,
): T[] {
  const rank = ({ urgent, asked }: T) => (urgent ? -1 : Number(asked));
  return oldestFirst
    .filter((task) => role === "" || task.role === role)
    .sort((a, b) => rank(a) - rank(b));
}

/** The task to open after this one: the next in line, and then those that were skipped. */
export function taskAfter<T extends { id: number }>(queue: T[], id: number): T | undefined {
  const position = queue.findIndex((task) => task.id === id);
  return queue[position + 1] ?? queue.find((task) => task.id !== id);
}
