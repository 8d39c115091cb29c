import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { useLiveUpdates } from "../api/live";
import type { Session } from "../api/types";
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
  return (
    <div className={classes.shell}>
      <header className={classes.header}>
        <img src="/logo.svg" alt="" width={26} height={26} />
        <Text fw={700} flex={1}>
          Quayside
        </Text>
        <AccountMenu session={session} />
      </header>
      <Navigation />
      <div role="status" className={classes.status}>
        {!connected && <p>{t.shell.disconnected}</p>}
      </div>
      {/* A new path starts scrolled to the top, and clear of an earlier crash. */}
      <main key={path} className={classes.main}>
        <CrashBoundary text={t}>{children}</CrashBoundary>
      </main>
    </div>
  );
}
