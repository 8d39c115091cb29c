import { en, type FrameText } from "./frame.en";
import { vi } from "./frame.vi";
import { useLanguage } from "./language";

/** The words of the navigation and the login. */
export function useFrameText(): FrameText {
  return { en, vi }[useLanguage().language];
}
