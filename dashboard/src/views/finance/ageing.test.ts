import { expect, test } from "vitest";
import { byCustomer } from "./ageing";

test("each debt is in one age, and the largest debtor comes first", () => {
  const debts = [0, 30, 31, 90, 91].map((age_days, i) => ({
    customer: "A",
    age_days,
    owed: 10 ** i,
  }));
  expect(byCustomer([{ customer: "B", age_days: 60, owed: 5 }, ...debts])).toEqual([
    { customer: "A", ages: [11, 100, 1000, 10_000], total: 11_111 },
    { customer: "B", ages: [0, 5, 0, 0], total: 5 },
  ]);
});
