import { api, bodyOf } from "./client";
import type { ImportOptions } from "./desk";
import type { GroupSettings, NewTask, SenderLink, TaskAnswer, TruckAssignment } from "./types";

const withId = (id: number) => ({ params: { path: { id } } });

export interface Post {
  /** Posts with the same id count once. */
  id: string;
  sender: string;
  text: string;
  photos: File[];
}

/** `crypto.randomUUID` is missing over plain HTTP, as when a phone opens an office server. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function postChat(group: string, { photos, ...fields }: Post) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  for (const photo of photos) form.append("photo", photo);
  return bodyOf(
    api.POST("/api/v1/chat/{group}/messages", {
      params: { path: { group } },
      body: fields,
      bodySerializer: () => form,
    }),
  );
}

export const putGroup = (group: string, body: GroupSettings) =>
  bodyOf(api.PUT("/api/v1/groups/{group}", { params: { path: { group } }, body }));

/** Sends the file's own bytes: its encoding is for the server to judge. */
export const importBookings = (file: Blob, query: ImportOptions = {}) =>
  bodyOf(
    api.POST("/api/v1/bookings/import", {
      params: { query },
      headers: { "Content-Type": "text/csv" },
      body: "",
      bodySerializer: () => file,
    }),
  );

export const assignMessage = (id: number, reference: string) =>
  api.POST("/api/v1/messages/{id}/assign", { ...withId(id), body: { reference } });

export const dismissMessage = (id: number) => api.POST("/api/v1/messages/{id}/dismiss", withId(id));

export const completeTask = (id: number, answer?: TaskAnswer) =>
  api.POST("/api/v1/tasks/{id}/complete", { ...withId(id), body: answer ?? {} });

export const claimTask = (id: number) => api.POST("/api/v1/tasks/{id}/claim", withId(id));

export const unclaimTask = (id: number) => api.POST("/api/v1/tasks/{id}/unclaim", withId(id));

export const delegateTask = (id: number, to: string) =>
  api.POST("/api/v1/tasks/{id}/delegate", { ...withId(id), body: { to } });

export const closeCase = (id: number) => api.POST("/api/v1/cases/{id}/close", withId(id));

export const openTask = (body: NewTask) => api.POST("/api/v1/tasks", { body });

export const assignTruck = (id: number, move: number, body: TruckAssignment) =>
  api.PUT("/api/v1/cases/{id}/moves/{move}/truck", { params: { path: { id, move } }, body });

export const moveBox = (id: number, move: number, reference: string) =>
  api.POST("/api/v1/cases/{id}/moves/{move}/move", {
    params: { path: { id, move } },
    body: { reference },
  });

export const mergeCase = (id: number, reference: string) =>
  api.POST("/api/v1/cases/{id}/merge", { ...withId(id), body: { reference } });

export const undoOperation = (id: number) => api.POST("/api/v1/operations/{id}/undo", withId(id));

export const markTold = (id: number, text: string) =>
  api.POST("/api/v1/cases/{id}/told", { ...withId(id), body: { text } });

export const linkSender = (body: SenderLink) => api.PUT("/api/v1/senders", { body });

export const typeSheetSeal = (id: number, seal: string) =>
  api.PUT("/api/v1/sheet/rows/{id}/seal", { ...withId(id), body: { seal } });

export const logOut = () => api.DELETE("/api/v1/session");
