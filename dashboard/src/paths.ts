/** Where each view lives. */
export const paths = {
  chat: "/chat",
  group: (name: string) => `/chat?group=${encodeURIComponent(name)}`,
  review: "/review",
  task: (id: number) => `/review/${id}`,
  unmatched: "/unmatched",
  cases: "/cases",
  case: (id: number) => `/cases/${id}`,
  evidence: (caseId: number, moveId: number, fact: string) =>
    `/cases/${caseId}?move=${moveId}&fact=${fact}`,
  sheet: "/sheet",
  incidents: "/incidents",
  notTold: "/not-told",
  settings: "/settings",
  setting: (section: string) => `/settings/${section}`,
};
