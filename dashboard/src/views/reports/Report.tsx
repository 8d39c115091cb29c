import { Paper, Stack, Text, Title } from "@mantine/core";
import type { ComponentProps, ReactNode } from "react";
import { Loaded } from "../../components/Loaded";
import { useDeskText } from "../../text/desk";

interface Props<T> extends ComponentProps<typeof Loaded<T>> {
  title: string;
  isEmpty: (data: T) => boolean;
  /** What to say then. */
  empty?: string;
}

/** One report's card, with its loading, error and empty states. */
export function Report<T>({ title, query, isEmpty, empty, children }: Props<T>) {
  const d = useDeskText().reports;
  return (
    <Paper component="section" aria-label={title} p="md" miw={0}>
      <Stack gap="xs" h="100%">
        <Title order={2} size="h3">
          {title}
        </Title>
        <Loaded query={query}>
          {(data) =>
            isEmpty(data) ? (
              <Text size="sm" c="dimmed" m="auto" py="xl" ta="center">
                {empty ?? d.nothing}
              </Text>
            ) : (
              children(data)
            )
          }
        </Loaded>
      </Stack>
    </Paper>
  );
}

export function Headline({ value, children }: { value: string; children: ReactNode }) {
  return (
    <div>
      <Text fz={28} fw={650} lh={1.1}>
        {value}
      </Text>
      <Text size="xs" c="dimmed" mt={2}>
        {children}
      </Text>
    </div>
  );
}
