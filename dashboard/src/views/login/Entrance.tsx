import { Center, Paper, Stack, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { LanguageSwitch } from "../../components/LanguageSwitch";
import { useViewTitle } from "../../components/useViewTitle";

interface Props {
  title: string;
  onSubmit: () => void;
  children: ReactNode;
}

/** A form for someone who is not logged in. */
export function Entrance({ title, onSubmit, children }: Props) {
  useViewTitle(title);
  return (
    <Center component="main" mih="100dvh" p="md">
      <Stack w="100%" maw={400}>
        <Paper
          component="form"
          p="xl"
          onSubmit={(event) => {
            event.preventDefault();
            onSubmit();
          }}
        >
          <Stack>
            <img src="/logo.svg" alt="" width={44} height={44} />
            <Title order={1}>{title}</Title>
            {children}
          </Stack>
        </Paper>
        <LanguageSwitch />
      </Stack>
    </Center>
  );
}

/** Loading the page anew leaves nothing of an earlier user's in memory. */
export const enter = (path: string) => new Promise(() => location.replace(path));
