import { expect, test } from "vitest";
import { sizeTypeName, withTradeNames } from "./sizeType";

test("names a code as the trade does, and leaves an unknown one alone", () => {
  expect(sizeTypeName("45G1")).toBe("40HC (45G1)");
  expect(sizeTypeName("22T6")).toBe("22T6");
});

test("names each code in a list", () => {
  expect(withTradeNames("22G1, L5G1")).toBe("20DC (22G1), 45HC (L5G1)");
});
