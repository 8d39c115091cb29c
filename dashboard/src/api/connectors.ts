// Links to other systems: sheets, ERPs, banks, MCP servers, AI profiles and event subscriptions.
import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf, inPath } from "./client";
import { pagedQuery } from "./queries";
import type { components } from "./schema";

type Schemas = components["schemas"];
export type Connector = Schemas["Connector"];
export type ConnectorKind = Schemas["ConnectorKind"];

/** The part of JSON Schema in which a kind describes its settings. */
export interface SettingSchema {
  type?: string;
  description?: string;
  format?: string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  items?: SettingSchema;
  required?: string[];
  properties?: Record<string, SettingSchema>;
}

export const schemaQuery = (kind: ConnectorKind) =>
  queryOptions({
    queryKey: ["connector kinds"],
    meta: { live: false },
    staleTime: Infinity,
    queryFn: async () => (await bodyOf(api.GET("/api/v1/connector-kinds"))).items,
    select: (kinds): SettingSchema => kinds.find((one) => one.kind === kind)?.settings ?? {},
  });

export const connectorsQuery = queryOptions({
  queryKey: ["connectors"],
  queryFn: async () => (await bodyOf(api.GET("/api/v1/connectors"))).items,
});

export const putConnector = (
  connector: string,
  kind: ConnectorKind,
  settings: Connector["settings"],
) =>
  api.PUT("/api/v1/connectors/{connector}", { ...inPath({ connector }), body: { kind, settings } });

export const removeConnector = (connector: string) =>
  api.DELETE("/api/v1/connectors/{connector}", inPath({ connector }));

export const testConnector = (connector: string) =>
  bodyOf(api.POST("/api/v1/connectors/{connector}/test", inPath({ connector })));

export const callsQuery = (connector: string) =>
  pagedQuery(["connector calls", connector], (page) =>
    api.GET("/api/v1/connector-calls", { params: { query: { ...page, connector } } }),
  );

export const sheetReportQuery = (connector: string) =>
  queryOptions({
    queryKey: ["sheet report", connector],
    queryFn: () => bodyOf(api.GET("/api/v1/connectors/{connector}/sheet", inPath({ connector }))),
  });

export const readSheet = (connector: string) =>
  api.POST("/api/v1/connectors/{connector}/sheet", inPath({ connector }));

export const deadLettersQuery = (connector: string) =>
  pagedQuery(["dead letters", connector], (query) =>
    api.GET("/api/v1/connectors/{connector}/dead-letters", {
      params: { path: { connector }, query },
    }),
  );

export const retryDeadLetters = (connector: string) =>
  api.POST("/api/v1/connectors/{connector}/dead-letters/retry", inPath({ connector }));

export const replayEvents = (connector: string, body: { from: string }) =>
  api.POST("/api/v1/connectors/{connector}/replay", { ...inPath({ connector }), body });

/** From a day in UTC on. */
export const usageQuery = (from: string) =>
  queryOptions({
    queryKey: ["model usage", from],
    queryFn: async () =>
      (await bodyOf(api.GET("/api/v1/model-usage", { params: { query: { from } } }))).items,
  });
