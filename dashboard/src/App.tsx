import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";
import { isAdmin, sessionQuery } from "./api/queries";
import { Loaded, Loading } from "./components/Loaded";
import { paths } from "./paths";
import { Shell } from "./shell/Shell";
import { CasesView } from "./views/cases/CasesView";
import { CaseView } from "./views/cases/CaseView";
import { ChatView } from "./views/chat/ChatView";
import { IncidentsView } from "./views/incidents/IncidentsView";
import { LoginView } from "./views/LoginView";
import { NotFoundView } from "./views/NotFoundView";
import { NotToldView } from "./views/notTold/NotToldView";
import { ReviewView } from "./views/review/ReviewView";
import { SheetView } from "./views/sheet/SheetView";
import { UnmatchedView } from "./views/unmatched/UnmatchedView";

const SettingsView = lazy(() => import("./views/settings/SettingsView"));

export function App() {
  return (
    <Loaded query={useQuery(sessionQuery)}>
      {(session) =>
        session === null ? (
          <LoginView />
        ) : (
          <Shell session={session}>
            <Switch>
              <Route path="/">
                <Redirect to={paths.chat} replace />
              </Route>
              <Route path={paths.chat}>
                <ChatView session={session} />
              </Route>
              <Route<{ id?: string }> path={/^\/review(?:\/(?<id>\d+))?$/}>
                {({ id }) => <ReviewView taskId={id ? Number(id) : undefined} />}
              </Route>
              <Route path={paths.unmatched} component={UnmatchedView} />
              <Route path={paths.cases} component={CasesView} />
              <Route<{ id: string }> path={/^\/cases\/(?<id>\d+)$/}>
                {({ id }) => <CaseView key={id} id={Number(id)} />}
              </Route>
              <Route path={paths.sheet} component={SheetView} />
              <Route path={paths.incidents} component={IncidentsView} />
              <Route path={paths.notTold} component={NotToldView} />
              {isAdmin(session) && (
                <Route path="/settings/:section?">
                  {({ section }) => (
                    <Suspense fallback={<Loading />}>
                      <SettingsView section={section} />
                    </Suspense>
                  )}
                </Route>
              )}
              <Route component={NotFoundView} />
            </Switch>
          </Shell>
        )
      }
    </Loaded>
  );
}
