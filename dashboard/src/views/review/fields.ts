import type { FormField } from "../../api/types";

/** The answer for what was typed into each field. An empty field is left out. */
export function answerOf(fields: Record<string, FormField>, typed: FormData) {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, { type }]): [string, unknown][] => {
      const text = typed.get(name);
      if (typeof text !== "string" || text === "") return [];
      if (type === "boolean") return [[name, text === "true"]];
      return [[name, type === "string" ? text : Number(text)]];
    }),
  );
}
