import type { ImportedTab } from "../../api/desk";

/** What the operator says that columns hold, by heading or by letter. */
export type Corrections = Record<string, string>;

/** The server splits its `columns` option at commas, and ignores punctuation in a heading. */
export const keyOf = (heading: string) => heading.replace(/[\s,]+/g, " ").trim();

/** A heading holds on every tab and in tomorrow's file, so a letter is only the fallback. */
export function keyOfColumn(tab: ImportedTab, column: ImportedTab["columns"][number]): string {
  const isUnique = tab.columns.filter(({ heading }) => heading === column.heading).length === 1;
  return isUnique && /[\p{L}\d]/u.test(column.heading) ? keyOf(column.heading) : column.letter;
}

/** A letter says nothing about the next file. */
export const worthKeeping = (corrections: Corrections): Corrections =>
  Object.fromEntries(Object.entries(corrections).filter(([key]) => !/^[A-Z]{1,2}$/i.test(key)));

export const asOption = (corrections: Corrections) =>
  Object.entries(corrections)
    .map(([key, name]) => `${key}:${name}`)
    .join(",") || undefined;
