import { MutationCache, QueryCache, QueryClient, type Query } from "@tanstack/react-query";
import { hasStatus, isRefusal } from "./client";
import { sessionQuery } from "./queries";

/** What the dashboard knows of the server. */
export const cache = new QueryClient({
  defaultOptions: {
    // Live updates ask again soon. The server may well be reachable with no internet.
    queries: { retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({ onError: noticeLogout }),
  mutationCache: new MutationCache({
    onError: noticeLogout,
    // A command stays pending until the screen shows its effect.
    onSettled: (_data, error) => (error ? undefined : refresh({ restart: true })),
  }),
});

export const isLive = ({ meta }: Query) => meta?.live !== false;

/**
 * Fetches again whatever is on screen. With `restart`, answers still under way are dropped,
 * as they may predate a change.
 */
export function refresh({ restart }: { restart: boolean }): Promise<void> {
  return cache.invalidateQueries(
    { predicate: (query) => isLive(query) && !isRefusal(query.state.error) },
    { cancelRefetch: restart },
  );
}

function noticeLogout(error: Error) {
  if (hasStatus(error, 401)) cache.setQueryData(sessionQuery.queryKey, null);
}
