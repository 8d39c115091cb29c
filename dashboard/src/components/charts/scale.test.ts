import { expect, test } from "vitest";
import { countTop, durationTop, roundTop } from "./scale";

test("a scale ends on a round number that holds the largest value", () => {
  expect([0, 1, 3, 41, 100, 801].map(countTop)).toEqual([2, 2, 4, 60, 100, 1000]);
  expect(roundTop(0.031)).toBeCloseTo(0.04);
  expect([0.8, 61, 3 * 3600].map(durationTop)).toEqual([2, 120, 4 * 3600]);
});
