import { useQuery } from "@tanstack/react-query";
import { Redirect, Route, Switch, useRoute } from "wouter";
import { checklistQuery } from "./api/operations";
import { isAdmin, sessionQuery } from "./api/queries";
import { hasRole } from "./api/rights";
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

const IncidentsView = view("IncidentsView", () => import("./views/operations/IncidentsView"));
const OutboxView = view("OutboxView", () => import("./views/operations/OutboxView"));
const SubscriptionsView = view(
  "SubscriptionsView",
  () => import("./views/connectors/SubscriptionsView"),
);
const AuditView = view("AuditView", () => import("./views/operations/AuditView"));
const ProcessesView = view("ProcessesView", () => import("./views/processes/ProcessesView"));
const ProcessView = view("ProcessView", () => import("./views/processes/ProcessView"));
const InstancesView = view("InstancesView", () => import("./views/instances/InstancesView"));
const InstanceView = view("InstanceView", () => import("./views/instances/InstanceView"));
const RoutingView = view("RoutingView", () => import("./views/routing/RoutingView"));
const StartView = view("StartView", () => import("./views/start/StartView"));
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
  const admin = isAdmin(session);
  const supervises = hasRole(session);
  return (
    <Switch>
      <Route path="/">{admin ? <AdminsHome /> : <Redirect to={paths.today} replace />}</Route>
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
      {supervises && <Route path={paths.outbox} component={OutboxView} />}
      {admin && <Route path={paths.subscriptions} component={SubscriptionsView} />}
      {admin && <Route path={paths.audit} component={AuditView} />}
      <Route path={paths.processes} component={ProcessesView} />
      <Route path="/processes/:id">{({ id }) => <ProcessView key={id} process={id} />}</Route>
      <Route path={paths.instances} component={InstancesView} />
      <Route<{ id: string }> path={/^\/instances\/(?<id>\d+)$/}>
        {({ id }) => <InstanceView key={id} id={Number(id)} />}
      </Route>
      {admin && <Route path={paths.routing} component={RoutingView} />}
      {admin && <Route path={paths.start} component={StartView} />}
      <Route path={paths.account} component={AccountView} />
      <Route path="/settings/:section?">
        {({ section }) => <SettingsView section={section} />}
      </Route>
      <Route component={NotFoundView} />
    </Switch>
  );
}

/** With no booking yet, there is nothing to show for today. */
function AdminsHome() {
  return (
    <Loaded query={useQuery(checklistQuery)}>
      {({ booking }) => <Redirect to={booking ? paths.today : paths.start} replace />}
    </Loaded>
  );
}
