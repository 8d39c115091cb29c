import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Section.module.css";

interface Props {
  title: string;
  hint?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, hint, action, children }: Props) {
  return (
    <Stack component="section" aria-label={title} gap="xs">
      <Group justify="space-between" gap="xs">
        <Title order={2}>{title}</Title>
        {action}
      </Group>
      {hint && (
        <Text size="sm" c="dimmed">
          {hint}
        </Text>
      )}
      {children}
    </Stack>
  );
}

/** A ruled list of `Row`s. An empty one is not drawn. */
export function Rows({ children }: { children: ReactNode }) {
  return (
    <Paper component="ul" className={classes.rows}>
      {children}
    </Paper>
  );
}

/** Its children are its actions, or its figure. */
export function Row({
  title,
  detail,
  children,
}: {
  title: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <li className={classes.row}>
      <div>
        <Group gap="2px 8px" fz="sm" fw={600}>
          {title}
        </Group>
        <Text component="div" size="xs" c="dimmed">
          {detail}
        </Text>
      </div>
      <Group gap={4}>{children}</Group>
    </li>
  );
}
