// A tenant's versioned documents.
import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf, inPath } from "./client";

export type DocumentKind = "catalog" | "policy" | "routing" | "templates";

export interface Role {
  capabilities: string[];
  context?: string[];
  reviews?: string[];
}

export interface TaskDefinition {
  executor: string;
  capabilities?: string[];
  optional_capabilities?: string[];
  validators?: string[];
  attempts?: number;
  input?: { required?: string[]; properties?: Record<string, unknown> };
}

export interface Catalog {
  roles: Record<string, Role>;
  tasks: Record<string, TaskDefinition>;
}

/** As text, so that an editor keeps its author's layout. */
export const documentQuery = (kind: DocumentKind) =>
  queryOptions({
    queryKey: ["document", kind],
    queryFn: async () => {
      const call = api.GET("/api/v1/documents/{kind}", { ...inPath({ kind }), parseAs: "text" });
      const version = Number((await call).response.headers.get("ETag")?.replace(/\D/g, ""));
      return { text: await bodyOf(call), version };
    },
  });

export const catalogQuery = queryOptions({
  ...documentQuery("catalog"),
  select: ({ text }) => JSON.parse(text) as Catalog,
});

export const putDocument = (kind: DocumentKind, text: string) =>
  api.PUT("/api/v1/documents/{kind}", {
    ...inPath({ kind }),
    body: {},
    bodySerializer: () => text,
  });

export const putCatalog = (catalog: Catalog) =>
  putDocument("catalog", JSON.stringify(catalog, null, 2));
