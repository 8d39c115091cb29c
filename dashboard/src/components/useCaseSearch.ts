import { useDebouncedValue } from "@mantine/hooks";
import { useInfiniteQuery } from "@tanstack/react-query";
import { casesQuery } from "../api/queries";

/** The cases that fit a text, asked for when typing pauses. */
export function useCaseSearch(typed: string, { onlyOpen = false } = {}) {
  const [search] = useDebouncedValue(typed.trim(), 200);
  return useInfiniteQuery(casesQuery(search, onlyOpen));
}
