import { en, type DeskText } from "./desk.en";
import { vi } from "./desk.vi";
import { useLanguage } from "./language";

/** The words of Today, Bookings, Finance and Reports, which load with them. */
export function useDeskText(): DeskText {
  return { en, vi }[useLanguage().language];
}
