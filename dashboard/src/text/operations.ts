import { useLanguage } from "./language";
import { en, type OperationsText } from "./operations.en";
import { vi } from "./operations.vi";

/** The words of incidents, the outbox, subscriptions, the audit log and the checklist. */
export function useOperationsText(): OperationsText {
  return { en, vi }[useLanguage().language];
}
