// What to offer a user. It only spares them refusals: the server decides what they may do.
import { useQuery } from "@tanstack/react-query";
import { isAdmin, sessionQuery } from "./queries";
import type { Session } from "./types";

/** The admin and the Supervisor stand in for every role. With no role named, only they pass. */
export function hasRole(session: Pick<Session, "user" | "roles">, ...roles: string[]): boolean {
  return isAdmin(session) || ["supervisor", ...roles].some((role) => session.roles.includes(role));
}

/** For a view inside the shell, where somebody is logged in. */
export function useSession(): Session {
  const { data } = useQuery({ ...sessionQuery, refetchOnMount: false });
  return data ?? NOBODY;
}

/** For the moment between a session's end and the login page. */
const NOBODY: Session = {
  user: "",
  tenant: "",
  demo: false,
  roles: [],
  sees_money: false,
  has_password: false,
  credential_id: 0,
};
