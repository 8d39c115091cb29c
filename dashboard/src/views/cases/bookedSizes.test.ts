import { expect, test } from "vitest";
import { bookedSizes } from "./bookedSizes";

test("counts the moves of each size, in the order booked", () => {
  const moves = ["45G1", "22G1", "45G1"].map((booked_type) => ({ booked_type }));
  expect(bookedSizes(moves)).toEqual(["2 × 40HC", "1 × 20DC"]);
});
