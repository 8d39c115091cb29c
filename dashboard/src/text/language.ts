import { createContext, useContext } from "react";
import type { Language } from "../api/types";
import { en, type Text } from "./en";
import { vi } from "./vi";

export const TEXTS: Record<Language, Text> = { vi, en };

export const LANGUAGES: { value: Language; label: string }[] = [
  { value: "vi", label: "Tiếng Việt" },
  { value: "en", label: "English" },
];

/** The first of the tags that the dashboard speaks, or else English. */
export function preferredLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0]);
  return codes.find((code) => code === "vi" || code === "en") ?? "en";
}

export const LanguageContext = createContext<{
  language: Language;
  choose: (tag: string) => void;
} | null>(null);

export function useLanguage() {
  const context = useContext(LanguageContext);
  if (!context) throw new Error("LanguageProvider is missing");
  return context;
}

export function useText(): Text {
  return TEXTS[useLanguage().language];
}
