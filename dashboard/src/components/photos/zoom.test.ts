import { expect, test } from "vitest";
import { zoomWindow } from "./zoom";

const photo = { width: 2000, height: 1000 };

test("centres the region, with room for one more character at each end", () => {
  const { x, y, width, height } = zoomWindow({ x: 0.25, y: 0.5, width: 0.5, height: 0.1 }, photo);
  expect([x + width / 2, y + height / 2]).toEqual([1000, 550]);
  expect(500 - x).toBeGreaterThan(1000 / 10);
});

test("shows something for a region with no extent", () => {
  const { width, height } = zoomWindow({ x: 0.5, y: 0.5, width: 0, height: 0 }, photo);
  expect(Math.min(width, height)).toBeGreaterThan(0);
});
