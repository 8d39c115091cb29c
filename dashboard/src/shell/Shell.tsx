import { Text } from "@mantine/core";
import { useDisclosure, useHotkeys } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Suspense, type ReactNode } from "react";
import { useLocation } from "wouter";
import { useLiveUpdates } from "../api/live";
import { pauseQuery } from "../api/queries";
import type { Session } from "../api/types";
import { Loading } from "../components/Loaded";
import { useFrameText } from "../text/frame";
import { useText } from "../text/language";
import { AccountMenu } from "./AccountMenu";
import { CrashBoundary } from "./CrashBoundary";
import { useEntries } from "./entries";
import { JumpDialog } from "./JumpDialog";
import { Navigation } from "./Navigation";
import classes from "./Shell.module.css";

/** The frame around every view of a user who is logged in. */
export function Shell({ session, children }: { session: Session; children: ReactNode }) {
  const t = useText();
  const f = useFrameText();
  const [path] = useLocation();
  const { connected } = useLiveUpdates();
  const { data: pause } = useQuery(pauseQuery);
  const groups = useEntries(session);
  const [jumping, jump] = useDisclosure();
  useHotkeys([["mod+K", jump.open]], []);
  return (
    <div className={classes.shell}>
      <header className={classes.header}>
        <a href="#content" className={classes.skip}>
          {f.skip}
        </a>
        <img src="/logo.svg" alt="" width={26} height={26} />
        <Text fw={700} flex={1}>
          Quayside
        </Text>
        <AccountMenu session={session} onJump={jump.open} />
      </header>
      <Navigation groups={groups} />
      <div role="status" className={classes.status}>
        {!connected && <p>{t.shell.disconnected}</p>}
        {pause?.paused && <p>{t.shell.paused}</p>}
      </div>
      {/* A new path starts scrolled to the top, and clear of an earlier crash. */}
      <main key={path} id="content" className={classes.main}>
        <CrashBoundary text={t}>
          <Suspense fallback={<Loading />}>{children}</Suspense>
        </CrashBoundary>
      </main>
      {jumping && (
        <JumpDialog entries={groups.flatMap(({ entries }) => entries)} onClose={jump.close} />
      )}
    </div>
  );
}
