import type { Doubt, MessageState, Reason, Send, Source, Task } from "../api/types";
import type { ContainerVerdict } from "../numbers/container";

/** Names for codes that the API leaves open. A code with no name is shown as it is. */
type Names = Record<string, string>;

export const en = {
  locale: "en-GB",

  common: {
    booking: "Booking",
    customer: "Customer",
    container: "Container",
    seal: "Seal",
    sizeType: "Type",
    driver: "Driver",
    language: "Language",
    save: "Save",
    cancel: "Cancel",
    close: "Close",
    retry: "Try again",
    loading: "Loading",
    loadMore: "Show more",
    openCase: "View booking",
    justNow: "just now",
    move: (position: number) => `Move ${position}`,
  },

  shell: {
    navigation: "Views",
    account: "Account and display",
    appearance: "Appearance",
    schemes: { auto: "Auto", light: "Light", dark: "Dark" },
    logOut: "Log out",
    disconnected: "The server is not answering. What you see may be out of date.",
  },

  errors: {
    unanswered: "The server cannot be reached",
    unansweredHint: "Check the connection, then try again.",
    notFound: "Not found",
    tooLarge: "Too large to send",
    refused: "Not accepted",
    failed: "The server could not do this",
    crashed: "This view could not be shown",
  },

  notFound: { title: "No such page", back: "Go to the chat" },

  login: {
    title: "Log in to Quayside",
    expired: "That link is used or too old. Ask for a new one.",
    how: "You log in with a one-time link. Ask whoever runs the server, or run this there and open the link that it prints:",
    dataFolder: "If the server was started with --data, add the same option.",
  },

  photo: {
    open: (name: string) => `Open photo ${name}`,
    zoomed: (value: string) => `Where ${value} was read. Open the whole photo`,
    unavailable: "The photo could not be loaded",
    unreadable: "Unreadable file",
    original: "Download the original",
  },

  messageStates: {
    received: "Received",
    reading: "Reading photos",
    matched: "Matched",
    unmatched: "Unmatched",
    ignored: "No action",
  } satisfies Record<MessageState, string>,

  reasons: {
    typed_booking: "The message names the booking",
    known_container: "The container is on this booking",
    same_sender: "It follows the sender's last report",
    assigned: "An operator assigned it",
    unknown_booking: "Its booking is not imported yet",
    no_booking: "It names no booking",
    several_bookings: "It fits several bookings",
    closed_booking: "Its booking is closed",
    nothing_read: "No number was found in it",
    no_report: "It reports no container or seal",
    dismissed: "An operator dismissed it",
  } satisfies Record<Reason, string>,

  roles: {
    field_operations: "Field Operations",
    documentation: "Documentation",
    fleet_dispatch: "Fleet Dispatch",
    customer_service: "Customer Service",
    finance: "Finance",
    supervisor: "Supervisor",
  } as Names,

  sources: {
    kinds: {
      photo: "Photo",
      caption: "Caption",
      sheet: "Sheet",
      person: "Operator",
    } satisfies Record<Source["kind"], string>,
    unsure: "unsure",
    runnerUp: "Other reading",
  },

  chat: {
    title: "Chat",
    groups: "Groups",
    messages: "Messages",
    noGroups: "No groups yet",
    noGroupsHint: "Make a group for your drivers, and one for each customer.",
    unknownGroup: "No such group",
    empty: "No messages yet",
    emptyHints: {
      drivers: "Send photos of the container and its seal, with the booking number as the caption.",
      customer: "This customer's checked containers and seals will appear here.",
    },
    older: "Show older messages",
    needsReview: "Booking awaits review",
    sender: "Sender",
    caption: "Caption",
    captionHint: "bk … seal …",
    addPhotos: "Add photos",
    removePhoto: (name: string) => `Remove ${name}`,
    drop: "Drop photos here",
    send: "Send",
    duplicate: "This message had already arrived. Any change since the first try was not sent.",
  },

  group: {
    add: "New group",
    edit: "Change group",
    name: "Name",
    nameTaken: "There is already a group with this name",
    purpose: "Who is in it",
    purposes: { drivers: "Drivers", customer: "One customer" },
    customerHint: "The name as in the booking file",
    language: "Language of Quayside's messages",
  },

  samples: {
    title: "Drawn samples, not real photos:",
    names: {
      clean: "Clear album",
      doubtful: "Doubtful album",
      unmatched: "Unknown booking",
    } as Names,
    importMissing: "Import its booking",
    imported: "Booking imported. The waiting album now completes by itself.",
  },

  review: {
    title: "Review",
    queue: "Open tasks, oldest first",
    empty: "Nothing to review",
    emptyHint: "When Quayside is unsure of a number, it asks here before anything goes out.",
    types: {
      review_cont_seal: "Check container and seal",
      check_unreadable: "Check unreadable files",
    } as Names,
    states: {
      open: "Open",
      completed: "Done",
      cancelled: "Cancelled",
    } satisfies Record<Task["state"], string>,
    why: "Why you are asked",
    refused: "Not accepted. The task is still open",
    box: (position: number) => `Box ${position}`,
    addBox: "Add a box",
    removeBox: "Remove box",
    sizeRead: (size: string) => `Read as ${size}`,
    noPhoto: "Not found in any photo",
    sealDisputed: "The sources differ. Check the seal before you approve",
    sealHint: "Leave empty if not known yet",
    useCandidate: (value: string, origin: string) => `Use ${value} (${origin})`,
    verdicts: {
      empty: "Type it as painted on the box",
      incomplete: "Needs 4 letters and 7 digits",
      malformed: "Not a container number: 4 letters ending in U, then 7 digits",
      wrong_digit: "The check digit does not fit. Compare every character",
      valid: "The check digit fits",
    } satisfies Record<ContainerVerdict, string>,
    chooseMove: "Choose the move, or replace a box",
    move: "Move",
    anyMove: "Any free move of this size",
    freeMove: "free",
    sameMove: "already has this box",
    replaces: (container: string) => `replace ${container}`,
    approve: "Approve",
    reject: "Reject",
    rejectTitle: "Reject this report?",
    rejectHint: "Its doubtful numbers are not recorded and do not go to the customer.",
    answered: { approve: "Approved", reject: "Rejected" },
    settledElsewhere: "Someone else settled this task first. Your answer was not used.",
    settledBy: (user: string) => `Already settled by ${user}`,
    settled: "This task no longer needs an answer",
    next: "Next task",
    unreadableHint:
      "These files could not be read. If they matter, ask the driver to send them again.",
    done: "Done",
    unknownType: "This dashboard has no form for this kind of task.",
  },

  doubts: {
    no_container: () => "No container number was found.",
    check_digit: (value) => `The check digit of ${value} is missing or does not fit.`,
    unsure_container: (value) => `Container ${value} was not read clearly.`,
    sources_differ: (value, other) => `The sources disagree: ${value} or ${other}.`,
    seal_unconfirmed: (value) => `Seal ${value} needs a second source. Compare it with the photo.`,
    seal_unpaired: (value) => `It is not clear which container has seal ${value}.`,
    seal_differs: (value, other) => `Seal ${value} differs from ${other}, which is on record.`,
    no_free_move: (value) => `The booking has no free move for ${value}.`,
    wrong_size: (value, other) => `The container is a ${value}, but the booking wants ${other}.`,
    which_move: (value, other) =>
      `The size of ${value} is unknown, and the booking wants ${other}. Choose its move.`,
    move_taken: (value, other) => `The move chosen for ${value} is taken by ${other}.`,
    repeated: (value) => `${value} appears more than once.`,
    container_elsewhere: (value, other) => `Container ${value} is already on booking ${other}.`,
    seal_elsewhere: (value, other) => `Seal ${value} is already on booking ${other}.`,
    case_closed: () => "The booking is closed.",
  } satisfies Record<Doubt["code"], (value: string, other: string) => string>,

  unmatched: {
    title: "Unmatched",
    hint: "A message here completes by itself once its booking is imported.",
    empty: "Every message has found its booking",
    assign: "Assign",
    assigned: (reference: string) => `Assigned to ${reference}`,
    dismiss: "Dismiss",
    dismissTitle: "Dismiss this message?",
    dismissHint: "It stays in its chat, but will not be matched to a booking later.",
  },

  cases: {
    title: "Bookings",
    search: "Search by booking, container or seal",
    empty: "No bookings yet",
    noMatch: "No booking matches",
    open: "Open",
    closed: "Closed",
    progress: (picked: number, told: number, total: number) =>
      `Containers ${picked}/${total} · Customer told ${told}/${total}`,
    moves: "Moves",
    notYet: "Not yet",
    told: "Customer told",
    waitingForBox: "Waiting for a container",
    waitingForSeal: "Waiting for the seal",
    notTold: "Customer not told yet",
    close: "Close booking",
    closeTitle: (reference: string) => `Close ${reference}?`,
    closeHint:
      "It takes no more reports, and its containers may be used on other bookings. This cannot be undone.",
  },

  import: {
    button: "Import CSV",
    hint: "Import a CSV file with the columns Booking, Customer, Type and Quantity.",
    report: "Import report",
    created: "New",
    changed: "Changed",
    unchanged: "Unchanged",
    problems: "Rows that were not imported",
    row: (row: number) => `Row ${row}`,
    ignoredColumns: "Columns that were not used",
  },

  timeline: {
    title: "Timeline",
    opened: "Booking imported",
    completedBy: (user: string) => `by ${user}`,
    sentToGroup: (group: string) => `Message to ${group}`,
    sentToSheet: "Sheet row",
    sendStates: {
      pending: "Waiting",
      sending: "Sending",
      sent: "Sent",
      failed: "Failed, will retry",
      dead: "Failed",
      unknown: "Delivery unknown",
    } satisfies Record<Send["state"], string>,
  },

  evidence: {
    open: (value: string) => `${value}: evidence and history`,
    title: "Evidence",
    facts: {
      container: "Container",
      seal: "Seal",
      size_type: "Type",
      driver: "Driver",
      customer_told: "Customer told",
    } as Names,
    current: "Current",
    superseded: "Superseded",
    withdrawn: "Withdrawn",
    sources: "Sources",
    checks: "Checks passed",
    checkNames: {
      check_digit: "Check digit",
      sources_agree: "Sources agree",
      well_founded: "Sure source",
      seal_unchanged: "No other seal on record",
      not_elsewhere: "On no other open move",
    } as Names,
    producer: "Recorded from",
    producers: {
      record_container: "Container report",
      record_seal: "Seal report",
      review_cont_seal: "Review",
      tell_customer: "Message to the customer",
    } as Names,
    approver: "Approved by",
    automatic: "No person was needed",
  },

  sheet: {
    title: "Sheet",
    hint: "A seal typed here confirms a seal photo that comes later. By itself it sends nothing.",
    empty: "The sheet is empty",
    emptyHint: "Each checked container gets a row.",
    download: "Download CSV",
    updated: "Updated",
    sealOf: (container: string) => `Seal of ${container}`,
    typeSeal: "Type the seal",
    saved: "Seal saved",
  },

  incidents: {
    title: "Incidents",
    hint: "Steps and sends that kept failing. Mend the cause, then try again.",
    empty: "No incidents",
    retried: "Trying again",
  },
};

export type Text = typeof en;
