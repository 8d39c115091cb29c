import { expect, test } from "vitest";
import type { Source } from "../../api/types";
import {
  boxesOf,
  candidatesOf,
  firstDoubted,
  reviewed,
  sourcesDisagree,
  withBlankBox,
  withMove,
  type Box,
} from "./boxes";

const source = (value: string, runners_up: string[] = []): Source => ({
  kind: "photo",
  value,
  runners_up,
  override_reason: "",
  sure: false,
  message: 1,
  photo: null,
  region: null,
  confidence: null,
});

const first: Box = { key: 0, container: "CSQU3054383", seal: "A1" };
const second: Box = { key: 1, container: "CSQU0000070", seal: "B2" };

test("an empty draft gives a blank box to fill", () => {
  expect(boxesOf([])).toEqual([{ key: 0, container: "", seal: "" }]);
});

test("an added box shares no key with those that are left", () => {
  expect(withBlankBox([second]).map((box) => box.key)).toEqual([1, 2]);
});

test("the answer holds numbers as they are compared", () => {
  expect(reviewed({ key: 0, container: "csqu 305438-3", seal: " ml-vn01 " })).toEqual({
    container: "CSQU3054383",
    seal: "MLVN01",
  });
});

test("only the choice of a filled move replaces a container", () => {
  expect(reviewed({ ...first, move: { id: 4, container: null } }).replaces).toBeUndefined();
  expect(reviewed({ ...first, move: { id: 4, container: "CSQU0000070" } })).toMatchObject({
    move_id: 4,
    replaces: "CSQU0000070",
  });
});

test("typing starts at the value in doubt", () => {
  const doubt = { code: "seal_unconfirmed", value: "B2", other: "", message: "" } as const;
  expect(firstDoubted([first, second], [doubt])).toEqual({ key: 1, field: "seal" });
  expect(firstDoubted([first, second], [])).toEqual({ key: 0, field: "container" });
});

test("runners-up follow the sources, unless they are listed already", () => {
  const candidates = candidatesOf([source("A8", ["A3", "A6"]), source("A3", ["A6"])]);
  expect(candidates.map(({ value, runnerUp }) => [value, runnerUp])).toEqual([
    ["A8", false],
    ["A3", false],
    ["A6", true],
  ]);
});

test("only sure sources can disagree", () => {
  const sure = (value: string) => ({ ...source(value), sure: true });
  expect(sourcesDisagree([sure("A8"), sure("A3")])).toBe(true);
  expect(sourcesDisagree([sure("A8"), sure("A8"), source("A3")])).toBe(false);
});

test("a seal alone is corrected on the move chosen last", () => {
  const first = withMove({ key: 0, container: "", seal: "A1" }, { id: 1, container: "FIRST" });
  expect(reviewed(withMove(first, { id: 2, container: "SECOND" }))).toEqual({
    container: "SECOND",
    seal: "A1",
    move_id: 2,
    replaces: "SECOND",
  });
});
