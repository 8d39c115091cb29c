import { Box } from "@mantine/core";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import { incidentsQuery, notToldQuery, openTasksQuery, unmatchedQuery } from "../api/queries";
import { Icon, type IconName } from "../components/Icon";
import { paths } from "../paths";
import { useText } from "../text/language";
import classes from "./Shell.module.css";

export function Navigation({ withSettings }: { withSettings: boolean }) {
  const t = useText();
  const tasks = countOf(useQuery(openTasksQuery));
  const unmatched = countOf(useInfiniteQuery(unmatchedQuery));
  const incidents = countOf(useInfiniteQuery(incidentsQuery));
  const notTold = countOf(useInfiniteQuery(notToldQuery));
  return (
    <nav aria-label={t.shell.navigation} className={classes.navigation}>
      <Entry href={paths.chat} icon="chat" label={t.chat.title} />
      <Entry href={paths.review} icon="review" label={t.review.title} count={tasks} />
      <Entry href={paths.unmatched} icon="question" label={t.unmatched.title} count={unmatched} />
      <Entry href={paths.cases} icon="box" label={t.cases.title} />
      <Entry href={paths.sheet} icon="sheet" label={t.sheet.title} />
      {notTold && (
        <Entry href={paths.notTold} icon="send" label={t.notTold.title} count={notTold} />
      )}
      {incidents && (
        <Entry href={paths.incidents} icon="alert" label={t.incidents.title} count={incidents} />
      )}
      {withSettings && (
        <Box visibleFrom="sm" mt="auto" mb={6}>
          <Entry href={paths.settings} icon="settings" label={t.shell.settings} />
        </Box>
      )}
    </nav>
  );
}

/** Such as "3", or "50+" where more pages wait. Nothing for an empty list. */
function countOf({ data, hasNextPage }: { data?: unknown[]; hasNextPage?: boolean }) {
  return data?.length ? `${data.length}${hasNextPage ? "+" : ""}` : undefined;
}

interface EntryProps {
  href: string;
  icon: IconName;
  label: string;
  count?: string;
}

function Entry({ href, icon, label, count }: EntryProps) {
  const [path] = useLocation();
  return (
    <Link href={href} aria-current={path.startsWith(href) && "page"} className={classes.entry}>
      <Icon name={icon} size={20} />
      {label}
      {count && <span className={classes.count}>{count}</span>}
    </Link>
  );
}
