import { hasRole } from "../../api/rights";
import type { Session, Task } from "../../api/types";

type User = Pick<Session, "user" | "roles">;
type Queued = Pick<Task, "role" | "urgent" | "asked" | "assignee">;

const isAnothers = ({ assignee }: Queued, { user }: User) => assignee !== null && assignee !== user;

export const mayAnswer = (task: Queued, user: User) =>
  hasRole(user, task.role) && !isAnothers(task, user);

/**
 * The tasks of a role, of "all", or with "" of the user's own roles. Urgent ones come first. Last are
 * those that the driver may yet settle, and then those that someone else has claimed.
 */
export function queueOf<T extends Queued>(oldestFirst: T[], role: string, user: User): T[] {
  const rank = (task: T) => (isAnothers(task, user) ? 2 : task.urgent ? -1 : Number(task.asked));
  return oldestFirst
    .filter((task) => (role === "" ? hasRole(user, task.role) : [task.role, "all"].includes(role)))
    .sort((a, b) => rank(a) - rank(b));
}

/** The task to open after this one: the next in line, and then those that were skipped. */
export function taskAfter<T extends Queued & { id: number }>(queue: T[], id: number, user: User) {
  const position = queue.findIndex((task) => task.id === id);
  return [...queue.slice(position + 1), ...queue].find(
    (task) => task.id !== id && mayAnswer(task, user),
  );
}
