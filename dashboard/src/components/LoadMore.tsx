import { Button, Center } from "@mantine/core";
import { useText } from "../text/language";

interface Props {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
  label?: string;
}

export function LoadMore({ query, label }: Props) {
  const t = useText();
  if (!query.hasNextPage) return null;
  return (
    <Center>
      <Button
        variant="subtle"
        loading={query.isFetchingNextPage}
        onClick={() => void query.fetchNextPage()}
      >
        {label ?? t.common.loadMore}
      </Button>
    </Center>
  );
}
