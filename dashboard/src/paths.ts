const asQuery = (name: string, value: string) =>
  value === "" ? "" : `?${name}=${encodeURIComponent(value)}`;

/** Where each view lives. */
export const paths = {
  today: "/today",
  chat: "/chat",
  group: (name: string) => `/chat?group=${encodeURIComponent(name)}`,
  review: "/review",
  queue: (role: string) => `/review${asQuery("role", role)}`,
  task: (id: number, role = "") => `/review/${id}${asQuery("role", role)}`,
  unmatched: "/unmatched",
  cases: "/cases",
  case: (id: number) => `/cases/${id}`,
  caseProcess: (id: number) => `/cases/${id}?tab=process`,
  evidence: (caseId: number, moveId: number, fact: string) =>
    `/cases/${caseId}?move=${moveId}&fact=${fact}`,
  bookings: "/bookings",
  finance: "/finance",
  money: (section: string, customer: string) =>
    `/finance/${section}${asQuery("customer", customer)}`,
  reports: "/reports",
  sheet: "/sheet",
  incidents: "/incidents",
  notTold: "/not-told",
  outbox: "/outbox",
  subscriptions: "/subscriptions",
  audit: "/audit",
  processes: "/processes",
  process: (id: string) => `/processes/${encodeURIComponent(id)}`,
  instances: "/instances",
  instancesOf: (process: string) => `/instances${asQuery("process", process)}`,
  instance: (id: number) => `/instances/${id}`,
  routing: "/routing",
  start: "/start",
  welcome: "/welcome",
  account: "/account",
  settings: "/settings",
  setting: (section: string) => `/settings/${section}`,
};
