import { TextInput } from "@mantine/core";
import { useId } from "react";
import { numberInput } from "../../components/numberInput";
import { useText } from "../../text/language";
import { useCaseSearch } from "../cases/useCaseSearch";

/** A booking number, with the open bookings that fit it as suggestions. */
export function BookingInput({
  value,
  onChange,
}: {
  value: string;
  onChange: (value: string) => void;
}) {
  const t = useText();
  const listId = useId();
  const { data: cases = [] } = useCaseSearch(value);
  return (
    <>
      <TextInput
        {...numberInput}
        label={t.common.booking}
        required
        withAsterisk={false}
        flex={1}
        list={listId}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      <datalist id={listId}>
        {cases
          .filter(({ open }) => open)
          .map(({ id, reference, customer }) => (
            <option key={id} value={reference} label={customer} />
          ))}
      </datalist>
    </>
  );
}
