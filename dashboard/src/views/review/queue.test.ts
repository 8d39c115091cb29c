import { expect, test } from "vitest";
import { queueOf, taskAfter } from "./queue";

const plain = { role: "finance", urgent: false, asked: false, assignee: null };
const tasks = [
  { ...plain, id: 1, assignee: "other", urgent: true },
  { ...plain, id: 2, asked: true },
  { ...plain, id: 3, assignee: "me" },
  { ...plain, id: 4, role: "documentation" },
  { ...plain, id: 5, urgent: true },
];
const me = { user: "me", roles: ["finance"] };
const idsOf = (role: string) => queueOf(tasks, role, me).map(({ id }) => id);

test("urgent tasks come first, and last those that a driver or a colleague has in hand", () => {
  expect(idsOf("")).toEqual([5, 3, 2, 1]);
  expect(idsOf("all")).toEqual([5, 3, 4, 2, 1]);
  expect(idsOf("documentation")).toEqual([4]);
});

test("the next task is one that the user can answer, and skipped ones come round again", () => {
  const queue = queueOf(tasks, "all", me);
  expect([5, 3, 2, 99].map((id) => taskAfter(queue, id, me)?.id)).toEqual([3, 2, 5, 5]);
  expect(taskAfter(queue.slice(0, 1), 5, me)).toBeUndefined();
});
