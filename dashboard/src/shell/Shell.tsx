import { ActionIcon, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { useLiveUpdates } from "../api/live";
import { isAdmin, pauseQuery } from "../api/queries";
import type { Session } from "../api/types";
import { Icon } from "../components/Icon";
import { paths } from "../paths";
import { useText } from "../text/language";
import { AccountMenu } from "./AccountMenu";
import { CrashBoundary } from "./CrashBoundary";
import { Navigation } from "./Navigation";
import classes from "./Shell.module.css";

/** The frame around every view of a user who is logged in. */
export function Shell({ session, children }: { session: Session; children: ReactNode }) {
  const t = useText();
  const [path] = useLocation();
  const { connected } = useLiveUpdates();
  const { data: pause } = useQuery(pauseQuery);
  return (
    <div className={classes.shell}>
      <header className={classes.header}>
        <img src="/logo.svg" alt="" width={26} height={26} />
        <Text fw={700} flex={1}>
          Quayside
        </Text>
        {/* A phone's tabs have no room for it. */}
        {isAdmin(session) && (
          <ActionIcon
            component={Link}
            href={paths.settings}
            hiddenFrom="sm"
            variant="default"
            size="lg"
            radius="xl"
            aria-label={t.shell.settings}
          >
            <Icon name="settings" />
          </ActionIcon>
        )}
        <AccountMenu session={session} />
      </header>
      <Navigation withSettings={isAdmin(session)} />
      <div role="status" className={classes.status}>
        {!connected && <p>{t.shell.disconnected}</p>}
        {pause?.paused && <p>{t.shell.paused}</p>}
      </div>
      {/* A new path starts scrolled to the top, and clear of an earlier crash. */}
      <main key={path} className={classes.main}>
        <CrashBoundary text={t}>{children}</CrashBoundary>
      </main>
    </div>
  );
}
