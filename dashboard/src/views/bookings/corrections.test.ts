import { expect, test } from "vitest";
import { asOption, keyOfColumn, worthKeeping } from "./corrections";

test("a column goes by its heading, unless that would not single it out", () => {
  const columns = ["Ai chạy,\nxe nào", "Ngày", "Ngày", "#"].map((heading, i) => ({
    heading,
    letter: "ABCD".charAt(i),
    read_as: null,
  }));
  const tab = { name: "", header_row: 1, skipped: null, columns };
  expect(columns.map((one) => keyOfColumn(tab, one))).toEqual(["Ai chạy xe nào", "B", "C", "D"]);
});

test("only corrections by heading are kept for the next file", () => {
  expect(asOption({ "Ai chạy": "driver", B: "ignore" })).toBe("Ai chạy:driver,B:ignore");
  expect(worthKeeping({ "Ai chạy": "driver", B: "ignore" })).toEqual({ "Ai chạy": "driver" });
  expect(asOption({})).toBeUndefined();
});
