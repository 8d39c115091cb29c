import { en, type ConnectorsText } from "./connectors.en";
import { vi } from "./connectors.vi";
import { useLanguage } from "./language";

/** The words of connectors, AI profiles and subscriptions. */
export function useConnectorsText(): ConnectorsText {
  return { en, vi }[useLanguage().language];
}
