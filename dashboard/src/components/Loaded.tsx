import { Box, Button, Center, Loader } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useText } from "../text/language";
import { ErrorAlert } from "./ErrorAlert";

interface Props<T> {
  query: Pick<UseQueryResult<T>, "data" | "error"> & { refetch: () => unknown };
  children: (data: T) => ReactNode;
}

/** A query's loading and error states. Once there is data it stays, even if a refresh fails. */
export function Loaded<T>({ query, children }: Props<T>) {
  const t = useText();

  // Each new attempt clears the query's error, which would make the alert blink.
  const [error, setError] = useState<Error | null>(null);
  const latest = query.data === undefined ? (query.error ?? error) : null;
  if (latest !== error) setError(latest);

  if (query.data !== undefined) return children(query.data);
  if (error) {
    return (
      <Box p="md" maw={560} w="100%" mx="auto">
        <ErrorAlert error={error}>
          <Button mt="xs" size="xs" variant="default" onClick={() => void query.refetch()}>
            {t.common.retry}
          </Button>
        </ErrorAlert>
      </Box>
    );
  }
  return <Loading />;
}

export function Loading() {
  const t = useText();
  return (
    <Center p="xl" flex={1}>
      <Loader size="sm" role="progressbar" aria-label={t.common.loading} />
    </Center>
  );
}
