/** Digits, alone or in groups of three. "850k" and "12.50" are not guessed at. */
export const MONEY_PATTERN = String.raw`\s*(\d+|\d{1,3}([., ]\d{3})+)\s*`;

/** Whole VND, or nothing for a text that is no plain amount. */
export function parseMoney(text: string): number | undefined {
  return new RegExp(`^${MONEY_PATTERN}$`).test(text) ? Number(text.replace(/\D/g, "")) : undefined;
}

export const formatMoney = (locale: string, amount: number) => `${amount.toLocaleString(locale)} ₫`;
