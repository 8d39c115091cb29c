import { SegmentedControl } from "@mantine/core";
import { LANGUAGES, useLanguage, useText } from "../text/language";

export function LanguageSwitch() {
  const t = useText();
  const { language, choose } = useLanguage();
  return (
    <SegmentedControl
      aria-label={t.common.language}
      data={LANGUAGES}
      value={language}
      onChange={choose}
    />
  );
}
