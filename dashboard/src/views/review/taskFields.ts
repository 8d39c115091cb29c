import type { FormField, FormSchema, Move, Task } from "../../api/types";
import type { Choice, Draft, Field } from "../../components/form/draft";
import { describeMove } from "../../text/describe";
import type { Text } from "../../text/en";

/** The server sorts a schema's members by name. Any that are not here come last. */
// prettier-ignore
const ORDER = [
  "move_id", "driver", "plate", "trailer", "reference", "customer", "direction", "type", "quantity",
  "step", "kind", "name", "amount", "transfer", "at", "value", "planned", "cut_off", "place",
  "vessel", "si_cut_off", "demurrage_from", "detention_from", "return_depot", "container",
  "containers", "again",
];

const RARE = ["vessel", "si_cut_off", "demurrage_from", "detention_from", "return_depot", "again"];

/** What the main decision needs. A schema cannot require these, as a rejection has none. */
const NEEDED: Record<string, string[]> = {
  take_order: ["reference", "customer", "type"],
  confirm_step: ["step"],
  confirm_expense: ["kind", "amount"],
  confirm_payment: ["customer", "amount", "transfer"],
};

/** In these tasks `reference` is a number that no booking has yet. */
const NAMING_TYPES = ["take_order", "change_order"];

const PAPERS = ["release", "delivery_order", "si", "vgm", "customs"];

type Subject = Pick<Task, "type" | "prefill">;

/** A task's form in the user's words, with the case's moves and containers as choices. */
export function fieldsOf(t: Text, task: Subject, form: FormSchema, moves: Move[]): Field[] {
  function membersOf({ properties = {}, required = [] }: FormField): Field[] {
    const place = (name: string) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
    return Object.entries(properties)
      .sort(([a], [b]) => place(a) - place(b))
      .map(([name, schema]) => {
        const one = schema.items ?? schema;
        return {
          name,
          label:
            schema.description ??
            t.fields[`${task.type}.${name}`] ??
            t.fields[name] ??
            t.facts[name] ??
            name,
          hint: t.fieldHints[`${task.type}.${name}`],
          kind: kindOf(name, one),
          list: schema.type === "array",
          required: required.includes(name) || NEEDED[task.type]?.includes(name),
          choices: choicesFor(name, one),
          suggest: suggestionFor(task, name),
          min: one.minimum,
          max: one.maximum,
          fields: membersOf(one),
          applies: conditionOf(name, Object.keys(properties)),
        };
      });
  }

  function choicesFor(name: string, schema: FormField): Choice[] | undefined {
    if (schema.enum) {
      return schema.enum.map((value) => ({
        value,
        label: t.choices[value] ?? t.intents[value] ?? t.facts[value] ?? value,
      }));
    }
    if (moves.length === 0) return undefined;
    if (name === "move_id") {
      return moves.map((move, i) => ({
        value: String(move.id),
        label: [describeMove(t, move, i + 1), move.container ?? move.driver]
          .filter(Boolean)
          .join(" · "),
      }));
    }
    const containers = moves.flatMap(({ container }) => container ?? []);
    // A number that the message gave stays in sight, even if the case does not have it.
    const given = [task.prefill[name]].flat().filter((value) => typeof value === "string");
    const isChoice =
      name === "containers" || (name === "container" && task.type === "confirm_expense");
    const numbers = [...new Set([...containers, ...given])].filter(Boolean);
    return isChoice && numbers.length > 0
      ? numbers.map((value) => ({ value, label: value }))
      : undefined;
  }

  return membersOf(form).filter(
    ({ name }) => name !== "decision" || !form.properties.decision?.enum,
  );
}

/** A value that the message gave is never folded away, since it would be sent unseen. */
export function isRare({ type, prefill }: Subject, { name, required }: Field): boolean {
  const rare = RARE.includes(name) || (type === "change_order" && name === "reference");
  return rare && !required && !(name in prefill);
}

function kindOf(name: string, { type, format }: FormField): Field["kind"] {
  if (format === "date-time") return "moment";
  if (type === "integer" && name === "amount") return "money";
  if (type === "boolean") return "yes_no";
  if (type === "integer" || type === "number" || type === "object") return type;
  return name === "note" ? "prose" : undefined;
}

function suggestionFor({ type }: Subject, name: string): Field["suggest"] {
  if (name === "driver" || name === "customer") return name;
  return name === "reference" && !NAMING_TYPES.includes(type) ? "booking" : undefined;
}

function conditionOf(name: string, siblings: string[]): Field["applies"] {
  // A paper has a number, and a milestone a time.
  const isPaper = ({ step }: Draft) => PAPERS.some((paper) => paper === step);
  if (siblings.includes("step") && name === "value") return isPaper;
  if (siblings.includes("step") && name === "at") return (draft) => !isPaper(draft);
  // A row names its move or its container. The move's id is 0 where a message gave none.
  if (siblings.includes("move_id") && name === "container")
    return (row) => row.container !== "" && !Number(row.move_id);
  return undefined;
}
