import { expect, test } from "vitest";
import { taskAfter } from "./queue";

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
