// What keeps the system running: incidents, the outbox, the audit log, and setting up.
import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf, inPath } from "./client";
import { pagedQuery } from "./queries";
import type { components, operations } from "./schema";
import type { Send } from "./types";

type Schemas = components["schemas"];
export type AuditEntry = Schemas["AuditEntry"];
export type Checklist = Schemas["Checklist"];

export const incidentsOfQuery = (filter: operations["listIncidents"]["parameters"]["query"]) =>
  pagedQuery(["incidents", JSON.stringify(filter)], (page) =>
    api.GET("/api/v1/incidents", { params: { query: { ...page, ...filter } } }),
  );

export const retryIncident = (id: number, variables?: Schemas["Variables"]) =>
  api.POST("/api/v1/incidents/{id}/retry", { ...inPath({ id }), body: { variables } });

export const resolveIncident = (id: number, variables?: Schemas["Variables"]) =>
  api.POST("/api/v1/incidents/{id}/resolve", { ...inPath({ id }), body: { variables } });

export const retryIncidents = (ids: number[]) =>
  bodyOf(api.POST("/api/v1/incidents/retry", { body: { ids } }));

export const sendsQuery = (state?: Send["state"]) =>
  pagedQuery(["sends", state ?? ""], (page) =>
    api.GET("/api/v1/sends", { params: { query: { ...page, state } } }),
  );

export const auditQuery = (user: string) =>
  pagedQuery(["audit", user], (page) =>
    api.GET("/api/v1/audit", { params: { query: { ...page, user: user || undefined } } }),
  );

export const checklistQuery = queryOptions({
  queryKey: ["checklist"],
  queryFn: () => bodyOf(api.GET("/api/v1/checklist")),
});
