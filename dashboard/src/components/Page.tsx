import { Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Page.module.css";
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
      <header className={classes.header}>
        <div className={classes.heading}>
          <Title order={1}>{title}</Title>
          {hint && (
            <Text component="div" c="dimmed" size="sm">
              {hint}
            </Text>
          )}
        </div>
        {actions}
      </header>
      {children}
    </Stack>
  );
}
