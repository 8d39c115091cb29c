import { expect, test } from "vitest";
import type { Doubt } from "../api/types";
import { describeAge, describeDoubt } from "./describe";
import { en } from "./en";
import { vi } from "./vi";

const doubt: Doubt = { code: "wrong_size", value: "20DC", other: "40HC", message: "Sizes." };

test("a doubt is told in the user's language", () => {
  expect(describeDoubt(vi, doubt)).toBe("Cont này là 20DC, nhưng booking cần 40HC.");
});

test("an unknown doubt is told in the server's words", () => {
  expect(describeDoubt(vi, { ...doubt, code: "overweight" as Doubt["code"] })).toBe("Sizes.");
});

test.each([
  [-47 * 60, "in 47 hours"],
  [-5, "in 5 minutes"],
  [0.9, "just now"],
  [59, "59 minutes ago"],
  [60, "1 hour ago"],
  [49 * 60, "2 days ago"],
])("an age of %d minutes reads %j", (minutes, text) => {
  expect(describeAge(en, minutes * 60_000)).toBe(text);
});
