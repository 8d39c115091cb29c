import { useLocalStorage } from "@mantine/hooks";
import { useEffect, useMemo, type ReactNode } from "react";
import { LanguageContext, preferredLanguage } from "./language";

/** The user's choice of language, or else the browser's. */
export function LanguageProvider({ children }: { children: ReactNode }) {
  const [chosen, choose] = useLocalStorage({
    key: "language",
    defaultValue: "",
    getInitialValueInEffect: false,
  });
  const language = preferredLanguage([chosen, ...navigator.languages]);

  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);

  const context = useMemo(() => ({ language, choose }), [language, choose]);
  return <LanguageContext value={context}>{children}</LanguageContext>;
}
