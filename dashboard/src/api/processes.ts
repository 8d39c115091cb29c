// Definitions, drafts of them, and instances.
import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, bodyOf, inPath } from "./client";
import { pagedQuery } from "./queries";
import type { components } from "./schema";

type Schemas = components["schemas"];
export type Definition = Schemas["Definition"];
export type DryRun = Schemas["DryRun"];
export type EnteredProcess = Schemas["EnteredProcess"];
export type Finding = Schemas["Finding"];
export type HistoryRecord = Schemas["HistoryRecord"];
export type Instance = Schemas["Instance"];
export type Routing = Schemas["Routing"];
export type Token = Schemas["Token"];
export type TraceLine = Schemas["TraceLine"];
export type Variables = Schemas["Variables"];

const asXml = (xml: string) => ({
  headers: { "Content-Type": "application/xml" },
  body: xml,
  bodySerializer: () => xml,
});

export const definitionsQuery = queryOptions({
  queryKey: ["definitions"],
  queryFn: async () => (await bodyOf(api.GET("/api/v1/definitions"))).items,
});

export const versionsQuery = (process: string) =>
  pagedQuery(["versions", process], (page) =>
    api.GET("/api/v1/processes", { params: { query: { ...page, process } } }),
  );

/** A version never changes. */
export const fileQuery = (process: string, version: number) =>
  queryOptions({
    queryKey: ["file", process, version],
    meta: { live: false },
    staleTime: Infinity,
    queryFn: () =>
      bodyOf(
        api.GET("/api/v1/processes/{process}/{version}", {
          ...inPath({ process, version }),
          parseAs: "text",
        }),
      ),
  });

export const checkQuery = (xml: string) =>
  queryOptions({
    queryKey: ["check", xml],
    meta: { live: false },
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: async () => (await bodyOf(api.POST("/api/v1/drafts/check", asXml(xml)))).findings,
  });

export const dryRun = (xml: string, scenario: Record<string, unknown>) =>
  bodyOf(api.POST("/api/v1/drafts/dry-run", { body: { xml, scenario } }));

export const deploy = (xml: string) => bodyOf(api.POST("/api/v1/deployments", asXml(xml)));

export const routeQuery = (rules: string, text: string) =>
  queryOptions({
    queryKey: ["route", rules, text],
    meta: { live: false },
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: () => bodyOf(api.POST("/api/v1/drafts/route", { body: { rules, text } })),
  });

export const replay = (rules: string) =>
  bodyOf(api.POST("/api/v1/drafts/replay", { body: { rules } }));

export const instancesQuery = (process: string, status: Instance["status"] | undefined) =>
  pagedQuery(["instances", process, status ?? ""], (page) =>
    api.GET("/api/v1/instances", {
      params: { query: { ...page, status, process: process || undefined } },
    }),
  );

export const instanceQuery = (id: number) =>
  queryOptions({
    queryKey: ["instance", id],
    queryFn: () => bodyOf(api.GET("/api/v1/instances/{id}", inPath({ id }))),
  });

export const enteredQuery = (id: number) =>
  queryOptions({
    queryKey: ["entered", id],
    queryFn: async () =>
      (await bodyOf(api.GET("/api/v1/instances/{id}/processes", inPath({ id })))).items,
  });

export const historyQuery = (id: number) =>
  pagedQuery(["history", String(id)], (query) =>
    api.GET("/api/v1/instances/{id}/history", { params: { path: { id }, query } }),
  );

export const startInstance = (process: string, variables: Variables) =>
  bodyOf(api.POST("/api/v1/instances", { body: { process, variables } }));

export const operate = (id: number, action: "suspend" | "resume" | "cancel") =>
  api.POST(`/api/v1/instances/{id}/${action}`, inPath({ id }));

export const setVariables = (id: number, variables: Variables) =>
  api.POST("/api/v1/instances/{id}/variables", { ...inPath({ id }), body: { variables } });

export const migrate = (id: number, body: Schemas["Migration"] = {}) =>
  bodyOf(api.POST("/api/v1/instances/{id}/migrate", { ...inPath({ id }), body }));
