import { infiniteQueryOptions, keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, bodyOf, hasStatus } from "./client";
import type { Session } from "./types";

interface Page<T> {
  items: T[];
  next: string | null;
}

type FetchPage<T> = (query: { after?: string; limit: number }) => Promise<{ data?: Page<T> }>;

const PAGE_SIZE = 50;
const PAGE_SIZE_MAX = 1000;

/** A list, newest first, that grows by a page on demand. */
export function pagedQuery<T>(queryKey: string[], fetchPage: FetchPage<T>) {
  return infiniteQueryOptions({
    queryKey,
    queryFn: ({ pageParam }) => bodyOf(fetchPage({ after: pageParam, limit: PAGE_SIZE })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
  });
}

export async function fetchAll<T>(fetchPage: FetchPage<T>): Promise<T[]> {
  const items: T[] = [];
  let after: string | undefined;
  do {
    const page = await bodyOf(fetchPage({ after, limit: PAGE_SIZE_MAX }));
    items.push(...page.items);
    after = page.next ?? undefined;
  } while (after !== undefined);
  return items;
}

/** Null when nobody is logged in. */
export const sessionQuery = queryOptions({
  queryKey: ["session"],
  meta: { live: false },
  queryFn: async () => {
    try {
      return await bodyOf(api.GET("/api/v1/session"));
    } catch (error) {
      if (hasStatus(error, 401)) return null;
      throw error;
    }
  },
});

export const isAdmin = (session: Pick<Session, "user">) => session.user === "admin";

export const groupsQuery = queryOptions({
  queryKey: ["groups"],
  queryFn: async () => (await bodyOf(api.GET("/api/v1/groups"))).items,
});

export const chatQuery = (group: string) =>
  pagedQuery(["chat", group], (query) =>
    api.GET("/api/v1/chat/{group}/messages", { params: { path: { group }, query } }),
  );

export const unmatchedQuery = pagedQuery(["unmatched"], (page) =>
  api.GET("/api/v1/messages", { params: { query: { ...page, state: "unmatched" } } }),
);

/** Oldest first, which takes every page: the server lists the newest first. */
export const openTasksQuery = queryOptions({
  queryKey: ["tasks"],
  queryFn: async () => {
    const tasks = await fetchAll((page) =>
      api.GET("/api/v1/tasks", { params: { query: { ...page, state: "open" } } }),
    );
    return tasks.reverse();
  },
});

export const taskQuery = (id: number) =>
  queryOptions({
    queryKey: ["task", id],
    queryFn: () => bodyOf(api.GET("/api/v1/tasks/{id}", { params: { path: { id } } })),
  });

export const casesQuery = (search: string, onlyOpen = false) => ({
  ...pagedQuery(["cases", search, String(onlyOpen)], (page) =>
    api.GET("/api/v1/cases", {
      params: { query: { ...page, q: search || undefined, open: onlyOpen || undefined } },
    }),
  ),
  placeholderData: keepPreviousData,
});

export const caseQuery = (id: number) =>
  queryOptions({
    queryKey: ["case", id],
    queryFn: () => bodyOf(api.GET("/api/v1/cases/{id}", { params: { path: { id } } })),
  });

export const sheetQuery = pagedQuery(["sheet"], (query) =>
  api.GET("/api/v1/sheet/rows", { params: { query } }),
);

export const incidentsQuery = pagedQuery(["incidents"], (query) =>
  api.GET("/api/v1/incidents", { params: { query } }),
);

export const notToldQuery = pagedQuery(["not told"], (query) =>
  api.GET("/api/v1/not-told", { params: { query } }),
);

export const operationsQuery = pagedQuery(["operations"], (query) =>
  api.GET("/api/v1/operations", { params: { query } }),
);

export const pauseQuery = queryOptions({
  queryKey: ["pause"],
  queryFn: () => bodyOf(api.GET("/api/v1/pause")),
});

export const driversQuery = queryOptions({
  queryKey: ["drivers"],
  queryFn: () => fetchAll((query) => api.GET("/api/v1/drivers", { params: { query } })),
});

export const customersQuery = queryOptions({
  queryKey: ["customers"],
  queryFn: () => fetchAll((query) => api.GET("/api/v1/customers", { params: { query } })),
});
