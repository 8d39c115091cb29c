import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { checklistQuery } from "../api/operations";
import {
  incidentsQuery,
  isAdmin,
  notToldQuery,
  openTasksQuery,
  unmatchedQuery,
} from "../api/queries";
import { hasRole } from "../api/rights";
import type { Session } from "../api/types";
import type { IconName } from "../components/Icon";
import { paths } from "../paths";
import { useFrameText } from "../text/frame";
import { useText } from "../text/language";

export interface Entry {
  href: string;
  icon: IconName;
  label: string;
  count?: string;
  /** On a phone it is a tab under the thumb, and not behind "More". There is room for five. */
  tab?: boolean;
}

export interface EntryGroup {
  label?: string;
  entries: Entry[];
}

/** The views that a user is offered, in the navigation's order. */
export function useEntries(session: Session): EntryGroup[] {
  const t = useText();
  const f = useFrameText();
  const { data: open } = useQuery(openTasksQuery);
  const tasks = countOf({ data: open?.filter(({ role }) => hasRole(session, role)) });
  const unmatched = countOf(useInfiniteQuery(unmatchedQuery));
  const incidents = countOf(useInfiniteQuery(incidentsQuery));
  const notTold = countOf(useInfiniteQuery(notToldQuery));
  const admin = isAdmin(session);
  const supervises = hasRole(session);
  const { data: done } = useQuery({ ...checklistQuery, enabled: admin });
  const isSettingUp = !!done && !(done.album && done.password);

  // prettier-ignore
  return [
    group(undefined, [
      { href: paths.today, icon: "today", label: t.views.today, tab: true },
      { href: paths.review, icon: "review", label: t.review.title, count: tasks, tab: true },
      { href: paths.unmatched, icon: "question", label: t.unmatched.title, count: unmatched },
      { href: paths.chat, icon: "chat", label: t.chat.title, tab: true },
      { href: paths.cases, icon: "search", label: t.cases.title, tab: true },
      { href: paths.bookings, icon: "box", label: t.views.bookings },
      { href: paths.sheet, icon: "sheet", label: t.sheet.title },
      !!notTold && { href: paths.notTold, icon: "send", label: t.notTold.title, count: notTold },
      session.sees_money && { href: paths.finance, icon: "money", label: t.views.finance },
      { href: paths.reports, icon: "chart", label: t.views.reports },
    ]),
    group(f.groups.operations, [
      { href: paths.incidents, icon: "alert", label: t.incidents.title, count: incidents },
      supervises && { href: paths.instances, icon: "play", label: f.views.instances },
      supervises && { href: paths.outbox, icon: "send", label: f.views.outbox },
      admin && { href: paths.subscriptions, icon: "signal", label: f.views.subscriptions },
      admin && { href: paths.audit, icon: "history", label: f.views.audit },
    ]),
    group(f.groups.design, [
      supervises && { href: paths.processes, icon: "flow", label: f.views.processes },
      admin && { href: paths.routing, icon: "route", label: f.views.routing },
    ]),
    group(undefined, [
      isSettingUp && { href: paths.start, icon: "flag", label: f.views.start },
      hasRole(session, "fleet_dispatch", "customer_service") && { href: paths.settings, icon: "settings", label: t.shell.settings },
    ]),
  ].filter(({ entries }) => entries.length > 0);
}

function group(label: string | undefined, entries: (Entry | false)[]): EntryGroup {
  return { label, entries: entries.filter((entry) => entry !== false) };
}

/** Such as "3", or "50+" where more pages wait. Nothing for an empty list. */
function countOf({ data, hasNextPage }: { data?: unknown[]; hasNextPage?: boolean }) {
  return data?.length ? `${data.length}${hasNextPage ? "+" : ""}` : undefined;
}
