import { expect, test } from "vitest";
import { differences } from "./differences";

test.each([
  ["nothing in equal numbers", "QS4471936", "QS4471936", "QS4471936"],
  ["a misread character", "QS4471986", "QS4471936", "QS44719[8]6"],
  ["two swapped characters", "QS4471396", "QS4471936", "QS4471[3][9]6"],
  ["only the gap of a lost character", "QS447936", "QS4471936", "QS447[]936"],
  ["only an extra prefix", "VN4471936", "4471936", "[V][N]4471936"],
])("marks %s", (_name, value, reference, expected) => {
  const marked = differences(value, reference).map((c) => (c.differs ? `[${c.text}]` : c.text));
  expect(marked.join("")).toBe(expected);
});
