import { expect, test } from "vitest";
import { parseMoney } from "./money";

test.each(["1200000", "1.200.000", "1,200,000", " 1 200 000 "])("%j is read", (text) => {
  expect(parseMoney(text)).toBe(1_200_000);
});

test.each(["", "850k", "1,200,000.00", "12.50", "-5"])("%j is not guessed at", (text) => {
  expect(parseMoney(text)).toBeUndefined();
});
