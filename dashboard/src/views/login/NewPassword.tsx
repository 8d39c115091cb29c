import { PasswordInput } from "@mantine/core";
import { useFrameText } from "../../text/frame";

/** It can be shown, which catches a slip better than typing it twice. */
export function NewPassword({
  value,
  onChange,
}: {
  value: string;
  onChange: (value: string) => void;
}) {
  const f = useFrameText().newPassword;
  return (
    <PasswordInput
      label={f.label}
      description={f.hint}
      required
      withAsterisk={false}
      minLength={10}
      autoComplete="new-password"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
