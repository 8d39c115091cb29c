import { Textarea, type TextareaProps } from "@mantine/core";
import { ApiError } from "../api/client";

interface Props extends Omit<TextareaProps, "onChange"> {
  value: string;
  onChange: (text: string) => void;
}

export function JsonEditor({ onChange, ...props }: Props) {
  return (
    <Textarea
      spellCheck={false}
      autoCapitalize="none"
      autoCorrect="off"
      resize="vertical"
      rows={6}
      styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)", fontSize: 12.5 } }}
      {...props}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

/** No text counts as {}. What is no JSON object is refused as the server would refuse it. */
export function parseObject(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text.trim() || "{}");
    if (typeof value === "object" && value !== null && !Array.isArray(value))
      return value as Record<string, unknown>;
  } catch (error) {
    throw new ApiError(422, { detail: (error as Error).message });
  }
  throw new ApiError(422, { detail: "JSON: { … }" });
}
