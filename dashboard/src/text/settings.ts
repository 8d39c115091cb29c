import { useLanguage } from "./language";
import { en, type SettingsText } from "./settings.en";
import { vi } from "./settings.vi";

/** Apart from the other words, so that they load with the settings. */
export function useSettingsText(): SettingsText {
  return { en, vi }[useLanguage().language];
}
