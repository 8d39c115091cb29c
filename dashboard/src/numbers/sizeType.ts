const TRADE_NAMES: Record<string, string> = {
  "22G1": "20DC",
  "42G1": "40DC",
  "45G1": "40HC",
  L5G1: "45HC",
  "22R1": "20RF",
  "45R1": "40RF",
};

export const tradeName = (code: string) => TRADE_NAMES[code] ?? code;

/** An ISO 6346 code with its trade name, as 45G1 is easily taken for a 45 ft box. */
export function sizeTypeName(code: string): string {
  const trade = TRADE_NAMES[code];
  return trade ? `${trade} (${code})` : code;
}
