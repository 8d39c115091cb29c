import { expect, test } from "vitest";
import { sizeTypeName } from "./sizeType";

test("names a code as the trade does, and leaves an unknown one alone", () => {
  expect(sizeTypeName("45G1")).toBe("40HC (45G1)");
  expect(sizeTypeName("22T6")).toBe("22T6");
});
