// A draft stays in this browser until it is deployed or discarded.
import type { Session } from "../../api/types";

export interface Draft {
  text: string;
  /** The version that it was made from; 0 for something new. */
  base: number;
}

/** A tenant's drafts of one kind, by name. */
export function draftsOf({ tenant }: Session, kind: "bpmn" | "routing") {
  const prefix = `draft/${encodeURIComponent(tenant)}/${kind}/`;
  return {
    names: () =>
      Object.keys(localStorage).flatMap((key) =>
        key.startsWith(prefix) ? key.slice(prefix.length) : [],
      ),
    read: (name: string) =>
      JSON.parse(localStorage.getItem(prefix + name) ?? "null") as Draft | null,
    remove: (name: string) => localStorage.removeItem(prefix + name),
    /** False if the browser has no room for it. */
    write(name: string, draft: Draft) {
      try {
        localStorage.setItem(prefix + name, JSON.stringify(draft));
        return true;
      } catch {
        return false;
      }
    },
  };
}
