import { useQuery } from "@tanstack/react-query";
import { Redirect, Route, Switch, useRoute } from "wouter";
import { sessionQuery } from "./api/queries";
import type { Session } from "./api/types";
import { Loaded } from "./components/Loaded";
import { paths } from "./paths";
import { lazyView as view } from "./shell/lazyView";
import { Shell } from "./shell/Shell";
import { LoginView } from "./views/login/LoginView";
import { WelcomeView } from "./views/login/WelcomeView";
import { NotFoundView } from "./views/NotFoundView";

const TodayView = view("TodayView", () => import("./views/today/TodayView"));
const ChatView = view("ChatView", () => import("./views/chat/ChatView"));
const ReviewView = view("ReviewView", () => import("./views/review/ReviewView"));
const UnmatchedView = view("UnmatchedView", () => import("./views/unmatched/UnmatchedView"));
const CasesView = view("CasesView", () => import("./views/cases/CasesView"));
const CaseView = view("CaseView", () => import("./views/cases/CaseView"));
const BookingsView = view("BookingsView", () => import("./views/bookings/BookingsView"));
const FinanceView = view("FinanceView", () => import("./views/finance/FinanceView"));
const ReportsView = view("ReportsView", () => import("./views/reports/ReportsView"));
const SheetView = view("SheetView", () => import("./views/sheet/SheetView"));
const NotToldView = view("NotToldView", () => import("./views/notTold/NotToldView"));

const IncidentsView = view("IncidentsView", () => import("./views/incidents/IncidentsView"));
const AccountView = view("AccountView", () => import("./views/account/AccountView"));
const SettingsView = view("SettingsView", () => import("./views/settings/SettingsView"));

export function App() {
  const [isInvited] = useRoute(paths.welcome);
  const session = useQuery({ ...sessionQuery, enabled: !isInvited });
  if (isInvited) return <WelcomeView />;
  return (
    <Loaded query={session}>
      {(known) =>
        known === null ? (
          <LoginView />
        ) : (
          <Shell session={known}>
            <Views session={known} />
          </Shell>
        )
      }
    </Loaded>
  );
}

function Views({ session }: { session: Session }) {
  return (
    <Switch>
      <Route path="/">
        <Redirect to={paths.today} replace />
      </Route>
      <Route path={paths.today} component={TodayView} />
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
      <Route path={paths.bookings} component={BookingsView} />
      {session.sees_money && (
        <Route path="/finance/:section?">
          {({ section }) => <FinanceView section={section} />}
        </Route>
      )}
      <Route path={paths.reports} component={ReportsView} />
      <Route path={paths.sheet} component={SheetView} />
      <Route path={paths.notTold} component={NotToldView} />

      <Route path={paths.incidents} component={IncidentsView} />
      <Route path={paths.account} component={AccountView} />
      <Route path="/settings/:section?">
        {({ section }) => <SettingsView section={section} />}
      </Route>
      <Route component={NotFoundView} />
    </Switch>
  );
}
