import type { Debt } from "../../api/desk";
import { sumOf } from "../../numbers/sum";

const DAYS_MAX = [30, 60, 90, Infinity];

type Owed = Pick<Debt, "customer" | "owed" | "age_days">;

export interface Ageing {
  /** What is owed at each age, the youngest first. */
  ages: number[];
  total: number;
}

export function ageingOf(debts: Owed[]): Ageing {
  const placeOf = (debt: Owed) => DAYS_MAX.findIndex((days) => debt.age_days <= days);
  return {
    ages: DAYS_MAX.map((_, i) => sumOf(debts, (debt) => (placeOf(debt) === i ? debt.owed : 0))),
    total: sumOf(debts, ({ owed }) => owed),
  };
}

/** The largest debtor first. */
export function byCustomer(debts: Owed[]): (Ageing & { customer: string })[] {
  return [...new Set(debts.map(({ customer }) => customer))]
    .map((customer) => ({
      customer,
      ...ageingOf(debts.filter((one) => one.customer === customer)),
    }))
    .sort((a, b) => b.total - a.total);
}
