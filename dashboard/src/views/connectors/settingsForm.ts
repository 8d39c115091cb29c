// A connector's form, from the JSON Schema of its kind.
import type { SettingSchema } from "../../api/connectors";
import type { Choice, Field } from "../../components/form/draft";
import { parseObject } from "../../components/JsonEditor";

export interface Words {
  label: (name: string) => string;
  hint: (description: string) => string;
  choice: (value: string) => string;
  roles: Choice[];
}

/** The server lists them by name. Any other comes last. */
const ORDER =
  `spreadsheet system bank_bin account account_name model url command key token secret mode
  since dates language writable uses vision input_price output_price monthly_budget priority tokens_max
  subject values name roles`.split(/\s+/);

type Settings = Record<string, unknown>;

/** An object of no fixed shape is typed as JSON. */
const isFreeform = ({ type, properties }: SettingSchema) => type === "object" && !properties;

export function fieldsOf({ properties = {}, required = [] }: SettingSchema, words: Words): Field[] {
  const fields = Object.entries(properties).map(([name, schema]): Field => {
    const one = schema.items ?? schema;
    const choices =
      name === "roles"
        ? words.roles
        : one.enum?.map((value) => ({ value, label: words.choice(value) }));
    const list = schema.type === "array";
    return {
      name,
      label: words.label(name),
      hint: schema.description && words.hint(schema.description),
      kind: kindOf(one),
      list,
      // With nothing ticked the list is sent empty, or the server would take its default.
      required: required.includes(name) || (list && !!choices && name !== "roles"),
      choices,
      min: one.minimum,
      max: one.maximum,
      // A row that is left blank is dropped, so the server is the one to ask for its members.
      fields: one.properties && fieldsOf({ properties: one.properties }, words),
    };
  });
  const rank = ({ name }: Field) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
  return fields.sort((one, other) => rank(one) - rank(other));
}

function kindOf(schema: SettingSchema): Field["kind"] {
  if (isFreeform(schema)) return "prose";
  if (schema.format === "password") return "secret";
  return ({ integer: "integer", number: "number", boolean: "switch", object: "object" } as const)[
    schema.type ?? ""
  ];
}

function mapFreeform(
  schema: SettingSchema,
  settings: Settings,
  change: (value: never) => unknown,
): Settings {
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [
      name,
      isFreeform(schema.properties?.[name] ?? {}) ? change(value as never) : value,
    ]),
  );
}

export const asTyped = (schema: SettingSchema, settings: Settings) =>
  mapFreeform(schema, settings, (value) => JSON.stringify(value));

export const asSettings = (schema: SettingSchema, typed: Settings) =>
  mapFreeform(schema, typed, parseObject);
