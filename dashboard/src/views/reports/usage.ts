import type { ModelUsage } from "../../api/desk";
import { sumOf } from "../../numbers/sum";

/** The days of a period that ends today, in UTC, as the server counts a model's use. */
export const daysUpTo = (now: number, count: number) =>
  Array.from({ length: count }, (_, i) =>
    new Date(now - (count - 1 - i) * 86_400_000).toISOString().slice(0, 10),
  );

export function totalOf(usage: ModelUsage[]) {
  return {
    cost: sumOf(usage, ({ cost }) => cost),
    calls: sumOf(usage, ({ calls }) => calls),
    failures: sumOf(usage, ({ failures }) => failures),
    tokens: sumOf(usage, (one) => one.input_tokens + one.output_tokens),
  };
}

/** A total for each of these days or profiles. */
export const totalsBy = (usage: ModelUsage[], by: "day" | "profile", keys: string[]) =>
  keys.map((key) => ({ key, ...totalOf(usage.filter((one) => one[by] === key)) }));
