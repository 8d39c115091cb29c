// The calls of Today, Bookings, Finance and Reports, so that they load with those views.
import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import { pagedQuery } from "./queries";
import type { components, operations } from "./schema";

type Schemas = components["schemas"];
type QueryOf<Name extends keyof operations> = NonNullable<operations[Name]["parameters"]["query"]>;

export type AlbumsReport = Schemas["AlbumsReport"];
export type BookingProgress = Schemas["BookingProgress"];
export type CorrectionsReport = Schemas["CorrectionsReport"];
export type Deadline = Schemas["Deadline"];
export type Debt = Schemas["Debt"];
export type ImportedTab = Schemas["ImportedTab"];
export type ImportOptions = QueryOf<"importBookings">;
export type LedgerKind = NonNullable<QueryOf<"listLedger">["kind"]>;
export type ModelUsage = Schemas["ModelUsage"];
export type PreviewedBooking = Schemas["PreviewedBooking"];
export type RepliesReport = Schemas["RepliesReport"];
export type Today = Schemas["Today"];
export type Unbilled = Schemas["Unbilled"];
export type WorkReport = Schemas["WorkReport"];

export const todayQuery = queryOptions({
  queryKey: ["today"],
  queryFn: () => bodyOf(api.GET("/api/v1/today")),
  // A deadline comes near with no event to announce it.
  refetchInterval: 60_000,
});

export const debtsQuery = queryOptions({
  queryKey: ["debts"],
  queryFn: async () => (await bodyOf(api.GET("/api/v1/debts"))).items,
});

export const unbilledQuery = queryOptions({
  queryKey: ["unbilled"],
  queryFn: async () => (await bodyOf(api.GET("/api/v1/unbilled"))).items,
});

export const ledgerQuery = (kind: LedgerKind, customer: string) =>
  pagedQuery(["ledger", kind, customer], (page) =>
    api.GET("/api/v1/ledger", {
      params: { query: { ...page, kind, customer: customer || undefined } },
    }),
  );

/** A report reads its whole period, which is too much to do at every change. */
function reportQuery<T>(
  name: string,
  ask: (init: { params: { query: { days: number } } }) => Promise<{ data?: T }>,
) {
  return (days: number) =>
    queryOptions({
      queryKey: ["report", name, days],
      meta: { live: false },
      placeholderData: keepPreviousData,
      queryFn: () => bodyOf(ask({ params: { query: { days } } })),
    });
}

export const reports = {
  albums: reportQuery("albums", (init) => api.GET("/api/v1/reports/albums", init)),
  corrections: reportQuery("corrections", (init) => api.GET("/api/v1/reports/corrections", init)),
  replies: reportQuery("replies", (init) => api.GET("/api/v1/reports/replies", init)),
  work: reportQuery("work", (init) => api.GET("/api/v1/reports/work", init)),
};

export const modelUsageQuery = (from?: string) =>
  queryOptions({
    queryKey: ["model usage", from],
    meta: { live: false },
    queryFn: async () =>
      (await bodyOf(api.GET("/api/v1/model-usage", { params: { query: { from } } }))).items,
  });

export const exportUrl = (format: "xlsx" | "csv", since?: string) =>
  `/api/v1/bookings.${format}${since ? `?since=${since}` : ""}`;

export const evidenceUrl = (caseId: number, moveId?: number) =>
  `/api/v1/cases/${caseId}/evidence.zip${moveId ? `?move=${moveId}` : ""}`;

export const debitNoteUrl = (id: number, format: "page" | "xlsx") =>
  `/api/v1/debit-notes/${id}/${format}`;
