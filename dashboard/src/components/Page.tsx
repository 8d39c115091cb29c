import { Box, Group, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { useViewTitle } from "./useViewTitle";

interface Props {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  /** It takes the whole screen, for a child that scrolls by itself. */
  fill?: boolean;
  children: ReactNode;
}

/** A view that is one scrolling column under a heading. */
export function Page({ title, hint, actions, fill, children }: Props) {
  useViewTitle(title);
  return (
    <Stack
      p={{ base: "sm", sm: "lg" }}
      w="100%"
      mx="auto"
      {...(fill ? { h: "100%", mih: 420 } : { maw: 1120 })}
    >
      <Box component="header">
        <Group justify="space-between" gap="xs" mih={36}>
          <Title order={1} miw={0}>
            {title}
          </Title>
          {actions}
        </Group>
        {hint && (
          <Text component="div" c="dimmed" size="sm" mt={4}>
            {hint}
          </Text>
        )}
      </Box>
      {children}
    </Stack>
  );
}
