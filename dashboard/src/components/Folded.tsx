import { Box, Text } from "@mantine/core";
import type { ReactNode } from "react";

/** What is rarely needed, behind its label. */
export function Folded({
  label,
  small,
  children,
}: {
  label: string;
  small?: boolean;
  children: ReactNode;
}) {
  return (
    <details>
      <Text
        component="summary"
        size={small ? "xs" : "sm"}
        c="dimmed"
        py={2}
        style={{ cursor: "pointer" }}
      >
        {label}
      </Text>
      <Box pt={6}>{children}</Box>
    </details>
  );
}
