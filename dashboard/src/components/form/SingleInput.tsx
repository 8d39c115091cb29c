import { Checkbox, NativeSelect, Textarea, TextInput, type TextInputProps } from "@mantine/core";
import { useState } from "react";
import { MONEY_PATTERN, parseMoney } from "../../numbers/money";
import { useText } from "../../text/language";
import { choicesOf, type Field } from "./draft";
import { SUGGESTING_INPUTS } from "./SuggestingInputs";

const INPUTS: Partial<Record<NonNullable<Field["kind"]>, Omit<TextInputProps, "value">>> = {
  secret: { type: "password", autoComplete: "new-password" },
  integer: { type: "number", step: 1 },
  number: { type: "number", step: "any" },
  moment: { type: "datetime-local", max: "9999-12-31T23:59" },
  time: { type: "time" },
};

// With the hint below, inputs side by side stay level.
const ORDER: TextInputProps["inputWrapperOrder"] = ["label", "input", "description", "error"];

interface Props {
  field: Field;
  value: string;
  onChange: (value: string) => void;
}

export function SingleInput({ field, value, onChange }: Props) {
  const t = useText();
  const { kind, label, required, hint: description, fixed: disabled, min, max } = field;
  const props = {
    label,
    required,
    description,
    disabled,
    value,
    inputWrapperOrder: ORDER,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };

  // A checkbox could not tell "no" from "not answered".
  const choices =
    kind === "yes_no" ? choicesOf({ true: t.review.yes, false: t.review.no }) : field.choices;
  if (choices) {
    const hasBlank = choices.some((choice) => choice.value === "");
    return <NativeSelect {...props} data={hasBlank ? choices : ["", ...choices]} />;
  }
  if (kind === "switch") {
    return (
      <Checkbox
        label={label}
        description={description}
        checked={value === "true"}
        onChange={({ target }) => onChange(String(target.checked))}
      />
    );
  }
  if (kind === "prose") return <Textarea {...props} />;
  if (kind === "money") return <MoneyInput {...props} />;
  const Input = field.suggest ? SUGGESTING_INPUTS[field.suggest] : TextInput;
  return <Input autoComplete="off" min={min} max={max} {...props} {...(kind && INPUTS[kind])} />;
}

/** Shows separators except while it is typed in, when they would move the caret. */
function MoneyInput({ value, onChange, ...props }: TextInputProps & { value: string }) {
  const t = useText();
  const [typing, setTyping] = useState(false);
  const amount = parseMoney(value);
  const grouped = amount?.toLocaleString(t.locale);
  return (
    <TextInput
      {...props}
      inputMode="numeric"
      autoComplete="off"
      pattern={MONEY_PATTERN}
      rightSection="₫"
      value={typing ? value : (grouped ?? value)}
      description={typing && grouped}
      error={!typing && value !== "" && amount === undefined && t.form.wholeDong}
      onChange={(event) => {
        setTyping(true);
        onChange?.(event);
      }}
      onBlur={() => setTyping(false)}
    />
  );
}
