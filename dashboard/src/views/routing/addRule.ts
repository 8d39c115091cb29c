/**
 * The rules' text with one more rule at the end. It is spliced in where that gives the right
 * document, which keeps the author's layout.
 */
export function withRule(text: string, intent: string, when: string): string {
  const document = JSON.parse(text) as { rules: { id: string }[] };
  let number = 1;
  while (document.rules.some(({ id }) => id === `own-${number}`)) ++number;
  const rule = { id: `own-${number}`, intent, when };
  const wanted = { ...document, rules: [...document.rules, rule] };
  const spliced = text.replace(
    /}(\s*]\s*}\s*)$/,
    (_, end: string) => `},\n    ${JSON.stringify(rule)}${end}`,
  );
  const isRight = JSON.stringify(JSON.parse(spliced)) === JSON.stringify(wanted);
  return isRight ? spliced : JSON.stringify(wanted, null, 2);
}
