import { Text } from "@mantine/core";

/** What somebody wrote, with its line breaks. */
export function TypedText({ children }: { children: string | null }) {
  if (!children) return null;
  return (
    <Text size="sm" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
      {children}
    </Text>
  );
}
