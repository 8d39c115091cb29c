import { expect, test } from "vitest";
import { daysUpTo, totalsBy } from "./usage";

test("each day of the period has the total of its calls, or none", () => {
  const call = { profile: "a", role: "", task: "", mean_ms: 1, input_tokens: 7, output_tokens: 3 };
  const usage = [
    { ...call, day: "2027-03-01", calls: 2, failures: 1, cost: 0.25 },
    { ...call, day: "2027-03-01", calls: 1, failures: 0, cost: 0.5, profile: "b" },
  ];
  expect(totalsBy(usage, "day", daysUpTo(Date.parse("2027-03-01T23:00Z"), 2))).toEqual([
    { key: "2027-02-28", cost: 0, calls: 0, failures: 0, tokens: 0 },
    { key: "2027-03-01", cost: 0.75, calls: 3, failures: 1, tokens: 20 },
  ]);
});
