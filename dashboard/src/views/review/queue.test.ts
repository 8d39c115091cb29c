import { expect, test } from "vitest";
import { queueOf, taskAfter } from "./queue";

const queue = [{ id: 7 }, { id: 3 }, { id: 9 }];

test("goes down the queue, then back to what was skipped", () => {
  expect(taskAfter(queue, 3)?.id).toBe(9);
  expect(taskAfter(queue, 9)?.id).toBe(7);
});

test("starts at the oldest after a task that has left the queue", () => {
  expect(taskAfter(queue, 5)?.id).toBe(7);
});

test("has nothing after the only task", () => {
  expect(taskAfter([{ id: 7 }], 7)).toBeUndefined();
});

test("puts urgent tasks first and asked ones last, and keeps to a role", () => {
  const task = (id: number, more = {}) => ({
    id,
    role: "finance",
    urgent: false,
    asked: false,
    ...more,
  });
  const tasks = [
    task(1, { asked: true }),
    task(2),
    task(3, { role: "supervisor" }),
    task(4, { urgent: true, asked: true }),
  ];
  expect(queueOf(tasks, "").map(({ id }) => id)).toEqual([4, 2, 3, 1]);
  expect(queueOf(tasks, "finance").map(({ id }) => id)).toEqual([4, 2, 1]);
});
