import { useLanguage } from "./language";
import { en, type StudioText } from "./studio.en";
import { vi } from "./studio.vi";

/** The words of the canvas, instances and routing rules, which load with them. */
export function useStudioText(): StudioText {
  return { en, vi }[useLanguage().language];
}
