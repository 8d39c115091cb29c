import { expect, test } from "vitest";
import { preferredLanguage } from "./language";

test.each([
  [["vi-VN", "en-US"], "vi"],
  [["en-US", "vi"], "en"],
  [["ko-KR", "vi"], "vi"],
  [["fr"], "en"],
])("a browser that asks for %j gets %s", (tags, language) => {
  expect(preferredLanguage(tags)).toBe(language);
});
