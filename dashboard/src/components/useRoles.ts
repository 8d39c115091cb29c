import { useQuery } from "@tanstack/react-query";
import { catalogQuery } from "../api/documents";
import { useText } from "../text/language";

/** The catalog's roles as choices, and the name of any. */
export function useRoles() {
  const t = useText();
  const { data } = useQuery(catalogQuery);
  const nameOf = (role: string) => t.roles[role] ?? role;
  const choices = Object.keys(data?.roles ?? {}).map((value) => ({ value, label: nameOf(value) }));
  return { choices, nameOf };
}
