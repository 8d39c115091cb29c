import { formatMoney } from "../../numbers/money";
import { useText } from "../../text/language";

/** Amounts for a table, where a dash is easier to pass over than a zero. */
export function useMoney() {
  const { locale } = useText();
  return (amount: number) => (amount === 0 ? "–" : formatMoney(locale, amount));
}
