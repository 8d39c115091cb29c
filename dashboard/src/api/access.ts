// Users, their passwords, tokens and sessions.
import { queryOptions } from "@tanstack/react-query";
import { cache } from "./cache";
import { api, bodyOf, inPath } from "./client";
import { pagedQuery, sessionQuery } from "./queries";
import type { components } from "./schema";

type Schemas = components["schemas"];
export type Credential = Schemas["Credential"];
export type User = Schemas["User"];

export const usersQuery = queryOptions({
  queryKey: ["users"],
  queryFn: async () => (await bodyOf(api.GET("/api/v1/users"))).items,
});

export const putUser = (user: string, roles: string[]) =>
  api.PUT("/api/v1/users/{user}", { ...inPath({ user }), body: { roles } });

/** Gives the link to hand on. */
export async function invite(user: string) {
  const { code } = await bodyOf(api.POST("/api/v1/users/{user}/invitation", inPath({ user })));
  return `${location.origin}/welcome#${code}`;
}

export const addToken = async (user: string, body: Schemas["NewToken"]) =>
  (await bodyOf(api.POST("/api/v1/users/{user}/tokens", { ...inPath({ user }), body }))).token;

export const credentialsQuery = (kind: Credential["kind"], user?: string) =>
  pagedQuery(["credentials", kind, user ?? ""], (page) =>
    api.GET("/api/v1/credentials", { params: { query: { ...page, kind, user } } }),
  );

export const revoke = (id: number) => api.DELETE("/api/v1/credentials/{id}", inPath({ id }));

export async function changePassword(body: Schemas["PasswordChange"]) {
  await api.PUT("/api/v1/session/password", { body });
  await cache.invalidateQueries(sessionQuery);
}
