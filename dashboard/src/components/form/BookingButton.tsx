import type { ButtonProps } from "@mantine/core";
import { useText } from "../../text/language";
import { FormButton } from "./FormDialog";

interface Props {
  title: string;
  hint: string;
  button?: ButtonProps;
  onChoose: (reference: string) => Promise<unknown>;
}

/** Asks for the booking that something is to go to. */
export function BookingButton({ onChoose, ...props }: Props) {
  const t = useText();
  return (
    <FormButton<{ reference: string }>
      {...props}
      fields={[{ name: "reference", label: t.common.booking, suggest: "booking", required: true }]}
      submitLabel={t.common.confirm}
      onSubmit={({ reference }) => onChoose(reference)}
    />
  );
}
