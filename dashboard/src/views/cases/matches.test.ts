import { expect, test } from "vitest";
import { splitAtMatch } from "./matches";

test("a match is found past diacritics, letter case and separators", () => {
  expect(splitAtMatch("Dệt may Đông Á", "dong a")).toEqual(["Dệt may ", "Đông Á", ""]);
  expect(splitAtMatch("SGN-4417/2", "n 44")).toEqual(["SG", "N-44", "17/2"]);
  expect(splitAtMatch("SGN4417", "9")).toBeUndefined();
  expect(splitAtMatch("SGN4417", "-")).toBeUndefined();
});
