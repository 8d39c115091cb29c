export const en = {
  groups: { operations: "Operations", design: "Design" },
  views: {
    start: "Get started",
    outbox: "Outbox",
    subscriptions: "Subscriptions",
    audit: "Audit log",
    processes: "Processes",
    instances: "Instances",
    routing: "Routing rules",
    account: "Password and sessions",
  },
  more: "More",
  skip: "Skip to the content",
  jump: { title: "Go to", placeholder: "A view's name", nothing: "No view has that name" },

  login: {
    user: "User name",
    password: "Password",
    tenant: "Company",
    tenantHint: "Only on a server that several companies share",
    otherTenant: "Another company",
    submit: "Log in",
    wrong: "The name or the password is wrong.",
    throttled: "Too many wrong passwords. Wait a few minutes, or ask the admin for an invitation.",
    noPassword: "No password?",
    askAdmin:
      "Ask the admin for an invitation. The admin runs this on the server, and opens the link that it prints:",
  },

  welcome: {
    title: "Welcome to Quayside",
    hint: "Choose the password that you will log in with.",
    submit: "Save and log in",
    used: "This invitation is used or too old. Ask the admin for a new one.",
  },

  newPassword: { label: "New password", hint: "At least 10 characters" },
};

export type FrameText = typeof en;
