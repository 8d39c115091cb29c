import { expect, test } from "vitest";
import type { TraceLine } from "../../api/processes";
import { describeOffset, standingAfter, stepsOf } from "./playback";

const line = (what: TraceLine["what"], key: number, element: string, more = {}): TraceLine => ({
  what,
  key,
  element,
  process: "main",
  at_ms: 0,
  auxiliary: false,
  detail: null,
  ...more,
});

test("tokens stand where they have entered and not left, in the drawn processes only", () => {
  const steps = stepsOf([
    line("entered", 1, "start"),
    line("completed", 1, "start"),
    line("entered", 2, "weigh", { auxiliary: true }),
    line("entered", 3, "weigh"),
    line("entered", 4, "weigh"),
    line("entered", 5, "start", { process: "called" }),
    line("incident_raised", 4, "weigh"),
  ]);
  const drawn = new Set(["main"]);
  expect(standingAfter(steps.slice(0, 1), drawn).tokens).toEqual(["start"]);
  expect(standingAfter(steps, drawn)).toEqual({
    reached: ["start", "weigh"],
    tokens: ["weigh"],
    stuck: ["weigh"],
  });
});

test("an offset goes past a day in hours", () => {
  expect(describeOffset((26 * 3600 + 5 * 60 + 9) * 1000)).toBe("+26:05:09");
});
