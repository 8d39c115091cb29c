import { TextInput, type TextInputProps } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { customersQuery, driversQuery } from "../../api/queries";
import { numberInput } from "../numberInput";
import { useCaseSearch } from "../useCaseSearch";

type Props = TextInputProps & { value: string };

/** A booking number, with the open bookings that fit it as suggestions. */
export function BookingInput(props: Props) {
  const { data = [] } = useCaseSearch(props.value, { onlyOpen: true });
  const options = data.map(({ reference, customer }) => ({ value: reference, label: customer }));
  return <Suggesting {...numberInput} {...props} options={options} />;
}

export function CustomerInput(props: Props) {
  const { data = [] } = useQuery(customersQuery);
  return <Suggesting {...props} options={data.map(({ name }) => ({ value: name }))} />;
}

function DriverInput(props: Props) {
  const { data = [] } = useQuery(driversQuery);
  return (
    <Suggesting
      {...props}
      options={data.map(({ name, plate }) => ({ value: name, label: plate ?? undefined }))}
    />
  );
}

export const SUGGESTING_INPUTS = {
  booking: BookingInput,
  customer: CustomerInput,
  driver: DriverInput,
};

function Suggesting({
  options,
  ...props
}: Props & { options: { value: string; label?: string }[] }) {
  const id = useId();
  return (
    <>
      <TextInput {...props} list={id} />
      <datalist id={id}>
        {options.map((option, i) => (
          <option key={i} {...option} />
        ))}
      </datalist>
    </>
  );
}
