import { Button, Checkbox, Fieldset, Group, Stack, Textarea } from "@mantine/core";
import { useText } from "../../text/language";
import { Icon } from "../Icon";
import { applicable, draftOf, type Draft, type Field, type Typed } from "./draft";
import classes from "./form.module.css";
import { SingleInput } from "./SingleInput";

interface Props<T> {
  value: T;
  onChange: (value: T) => void;
}

/** An input for each field, in as many columns as fit. */
export function Fields({ fields, value, onChange }: Props<Draft> & { fields: Field[] }) {
  return (
    <div className={classes.fields}>
      {applicable(fields, value).map((field) => (
        <div key={field.name} data-wide={isWide(field) || undefined}>
          <Member
            field={field}
            value={value[field.name] ?? ""}
            onChange={(typed) => onChange({ ...value, [field.name]: typed })}
          />
        </div>
      ))}
    </div>
  );
}

const isWide = ({ list, kind }: Field) =>
  !!list || kind === "object" || kind === "prose" || kind === "switch";

function Member({ field, value, onChange }: Props<Typed> & { field: Field }) {
  if (typeof value === "string")
    return <SingleInput field={field} value={value} onChange={onChange} />;
  if (!Array.isArray(value)) {
    return (
      <Fieldset legend={field.label} p="sm">
        <Fields fields={field.fields ?? []} value={value} onChange={onChange} />
      </Fieldset>
    );
  }
  if (field.kind === "object")
    return <Rows field={field} value={value as Draft[]} onChange={onChange} />;
  return <List field={field} value={value as string[]} onChange={onChange} />;
}

function List({
  field: { label, hint, choices },
  value,
  onChange,
}: Props<string[]> & { field: Field }) {
  const t = useText();
  if (!choices) {
    return (
      <Textarea
        label={label}
        description={t.form.oneToALine}
        value={value.join("\n")}
        onChange={({ target }) => onChange(target.value.split("\n"))}
      />
    );
  }
  return (
    <Checkbox.Group label={label} description={hint} value={value} onChange={onChange}>
      <Group mt={8} gap="10px 20px">
        {choices.map((choice) => (
          <Checkbox key={choice.value} {...choice} />
        ))}
      </Group>
    </Checkbox.Group>
  );
}

function Rows({
  field: { label, fields = [] },
  value: rows,
  onChange,
}: Props<Draft[]> & { field: Field }) {
  const t = useText();
  return (
    <Stack gap="xs">
      {rows.map((row, i) => (
        <Fieldset key={i} legend={`${label} ${i + 1}`} p="sm" pt={4}>
          <Fields
            fields={fields}
            value={row}
            onChange={(changed) => onChange(rows.map((old) => (old === row ? changed : old)))}
          />
          {rows.length > 1 && (
            <Button
              variant="subtle"
              color="red"
              size="compact-xs"
              mt="xs"
              onClick={() => onChange(rows.filter((old) => old !== row))}
            >
              {t.common.remove}
            </Button>
          )}
        </Fieldset>
      ))}
      <Button
        variant="subtle"
        size="compact-sm"
        mr="auto"
        leftSection={<Icon name="add" size={16} />}
        onClick={() => onChange([...rows, draftOf(fields, {})])}
      >
        {t.form.addRow}
      </Button>
    </Stack>
  );
}
