import { Text } from "@mantine/core";
import type { ComponentProps, ReactNode } from "react";
import { Loaded } from "./Loaded";
import { LoadMore } from "./LoadMore";
import { Rows } from "./Section";

interface Props<T> {
  query:
    | ComponentProps<typeof Loaded<T[]>>["query"]
    | (ComponentProps<typeof Loaded<T[]>>["query"] & Paged);
  /** A sentence, or a whole empty state. */
  empty: ReactNode;
  /** Gives a `Row`, with its key. */
  children: (item: T) => ReactNode;
}

type Paged = ComponentProps<typeof LoadMore>["query"];

/** A query's items as ruled rows, with its loading, error and empty states and its further pages. */
export function Listed<T>({ query, empty, children }: Props<T>) {
  const nothing =
    typeof empty === "string" ? (
      <Text size="sm" c="dimmed">
        {empty}
      </Text>
    ) : (
      empty
    );
  return (
    <>
      <Loaded query={query}>
        {(items) => (items.length === 0 ? nothing : <Rows>{items.map(children)}</Rows>)}
      </Loaded>
      {"hasNextPage" in query && <LoadMore query={query} />}
    </>
  );
}
