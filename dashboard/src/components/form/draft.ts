import { parseMoney } from "../../numbers/money";

export interface Choice {
  value: string;
  label: string;
}

export interface Field {
  name: string;
  label: string;
  /** Of one value, or of each in a list. Text if left out. */
  kind?:
    | "prose"
    | "secret"
    | "integer"
    | "number"
    | "money"
    | "moment"
    | "time"
    | "yes_no"
    | "switch"
    | "object";
  list?: boolean;
  required?: boolean;
  fixed?: boolean;
  hint?: string;
  choices?: Choice[];
  suggest?: "booking" | "customer" | "driver";
  min?: number;
  max?: number;
  /** An object's members. */
  fields?: Field[];
  /** While this is false, the field is neither shown nor sent. */
  applies?: (siblings: Draft) => boolean;
}

/** What is typed so far. Every single value is the text of its input. */
export type Typed = string | Draft | Typed[];
export interface Draft {
  [name: string]: Typed | undefined;
}

export const choicesOf = (names: Record<string, string>): Choice[] =>
  Object.entries(names).map(([value, label]) => ({ value, label }));

export const applicable = (fields: Field[], draft: Draft) =>
  fields.filter((field) => field.applies?.(draft) ?? true);

/** A draft that starts from the values known. Members that have no field are dropped. */
export function draftOf(fields: Field[], known: object): Draft {
  const values = known as Record<string, unknown>;
  return Object.fromEntries(
    fields.map((field) => [field.name, typedOf(field, values[field.name])]),
  );
}

function typedOf(field: Field, value: unknown): Typed {
  if (field.list) {
    const blank = field.kind === "object" ? [{}] : [];
    const items: unknown[] = Array.isArray(value) ? value : blank;
    return items.map((item) => typedOf({ ...field, list: false }, item));
  }
  if (field.kind === "object") return draftOf(field.fields ?? [], value ?? {});
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (typeof value !== "string") return "";
  return field.kind === "moment" ? localMoment(value) : value;
}

/** As a datetime-local input has it: in the browser's zone, like every time on screen. */
function localMoment(iso: string): string {
  const moment = new Date(iso);
  if (Number.isNaN(moment.getTime())) return "";
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16);
}

/** Each member in its own type. Empty ones are left out, unless they are required lists. */
export function answerOf(fields: Field[], draft: Draft): Record<string, unknown> {
  const members = applicable(fields, draft).map(
    (field) => [field.name, valueOf(field, draft[field.name] ?? "")] as const,
  );
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

function valueOf(field: Field, typed: Typed): unknown {
  if (Array.isArray(typed)) {
    const items = typed.map((item) => valueOf(field, item)).filter((item) => item !== undefined);
    return items.length > 0 || field.required ? items : undefined;
  }
  if (typeof typed === "object") {
    const members = answerOf(field.fields ?? [], typed);
    return Object.keys(members).length > 0 ? members : undefined;
  }
  const text = typed.trim();
  if (text === "") return undefined;
  switch (field.kind) {
    case "integer":
    case "number":
      return Number(text);
    case "money":
      return parseMoney(text);
    case "moment":
      return new Date(text).toISOString();
    case "yes_no":
    case "switch":
      return text === "true";
    default:
      return text;
  }
}
