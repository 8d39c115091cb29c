// The calls that only the settings make, so that they load with them.
import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf, hasStatus, inPath } from "./client";
import { fetchAll, pagedQuery } from "./queries";
import type { components } from "./schema";
import type { ChannelConfig, Driver, Preferences, Settings } from "./types";

export type AlertRoute = components["schemas"]["AlertRoute"];

export const settingsQuery = queryOptions({
  queryKey: ["settings"],
  queryFn: () => bodyOf(api.GET("/api/v1/settings")),
});

export const putSettings = (body: Settings) => api.PUT("/api/v1/settings", { body });

export const putPause = (paused: boolean) => api.PUT("/api/v1/pause", { body: { paused } });

export const channelsQuery = queryOptions({
  queryKey: ["channels"],
  queryFn: async () => (await bodyOf(api.GET("/api/v1/channels"))).items,
});

export const channelEventsQuery = pagedQuery(["channel events"], (query) =>
  api.GET("/api/v1/channel-events", { params: { query } }),
);

/** A data URL, which changes only when the code does. Null while there is none. */
export const qrQuery = (channel: string) =>
  queryOptions({
    queryKey: ["qr", channel],
    gcTime: 0,
    queryFn: async () => {
      try {
        const png = await bodyOf(
          api.GET("/api/v1/channels/{channel}/qr", {
            ...inPath({ channel }),
            parseAs: "arrayBuffer",
            cache: "no-store",
          }),
        );
        return `data:image/png;base64,${btoa(Array.from(new Uint8Array(png), (byte) => String.fromCharCode(byte)).join(""))}`;
      } catch (error) {
        if (hasStatus(error, 404)) return null;
        throw error;
      }
    },
  });

export const putChannel = (channel: string, body: ChannelConfig) =>
  api.PUT("/api/v1/channels/{channel}", { ...inPath({ channel }), body });

export const removeChannel = (channel: string) =>
  api.DELETE("/api/v1/channels/{channel}", inPath({ channel }));

export const startLogin = (channel: string) =>
  api.POST("/api/v1/channels/{channel}/login", inPath({ channel }));

export const unboundGroupsQuery = pagedQuery(["unbound groups"], (query) =>
  api.GET("/api/v1/unbound-groups", { params: { query } }),
);

export const watchedSendsQuery = (group: string) =>
  pagedQuery(["watched sends", group], (page) =>
    api.GET("/api/v1/sends", { params: { query: { ...page, group, state: "watched" } } }),
  );

export const unbindGroup = (group: string) =>
  api.DELETE("/api/v1/groups/{group}", inPath({ group }));

export const putDriver = ({ name, plate }: Pick<Driver, "name"> & { plate?: string }) =>
  api.PUT("/api/v1/drivers/{driver}", { ...inPath({ driver: name }), body: { plate } });

export const removeDriver = (driver: string) =>
  api.DELETE("/api/v1/drivers/{driver}", inPath({ driver }));

export const sendersQuery = queryOptions({
  queryKey: ["senders"],
  queryFn: () => fetchAll((query) => api.GET("/api/v1/senders", { params: { query } })),
});

/** A real channel's senders are ids that nobody knows, so they are picked from messages. */
export const latestMessagesQuery = queryOptions({
  queryKey: ["latest messages"],
  meta: { live: false },
  queryFn: async () =>
    (await bodyOf(api.GET("/api/v1/messages", { params: { query: { limit: 500 } } }))).items,
});

export const putCustomer = (customer: string, body: Preferences) =>
  api.PUT("/api/v1/customers/{customer}", { ...inPath({ customer }), body });

export const addAlias = (customer: string, alias: string) =>
  api.PUT("/api/v1/customers/{customer}/aliases/{alias}", inPath({ customer, alias }));

export const removeAlias = (customer: string, alias: string) =>
  api.DELETE("/api/v1/customers/{customer}/aliases/{alias}", inPath({ customer, alias }));

export const alertsQuery = queryOptions({
  queryKey: ["alerts"],
  queryFn: async () => (await bodyOf(api.GET("/api/v1/alerts"))).items,
});

export const putAlert = (role: string, body: { to: string; fallback?: string }) =>
  api.PUT("/api/v1/alerts/{role}", { ...inPath({ role }), body });

export const removeAlert = (role: string) => api.DELETE("/api/v1/alerts/{role}", inPath({ role }));
