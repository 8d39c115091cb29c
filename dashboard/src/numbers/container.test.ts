import { expect, test } from "vitest";
import { judgeContainer } from "./container";

test("accepts a number however it is spaced or cased", () => {
  expect(judgeContainer("CSQU3054383")).toBe("valid");
  expect(judgeContainer(" csqu 305438-3 ")).toBe("valid");
});

test("accepts exactly one check digit", () => {
  const digits = Array.from("0123456789");
  expect(digits.filter((digit) => judgeContainer(`CSQU305438${digit}`) === "valid")).toEqual(["3"]);
  expect(judgeContainer("CSQU3054384")).toBe("wrong_digit");
});

test("takes a remainder of 10 as the digit 0", () => {
  // The weighted sum is 4025 = 365 × 11 + 10.
  expect(judgeContainer("CSQU0000070")).toBe("valid");
});

test("does not take a number without its check digit as valid", () => {
  expect(judgeContainer("CSQU305438")).toBe("incomplete");
});

test.each([
  [" ", "empty"],
  ["CS", "incomplete"],
  ["CSQA", "malformed"],
  ["CSQU3O5", "malformed"],
  ["CSQU30543831", "malformed"],
])("judges %j as %s", (typed, verdict) => {
  expect(judgeContainer(typed)).toBe(verdict);
});
