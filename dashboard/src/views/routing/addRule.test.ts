import { expect, test } from "vitest";
import { withRule } from "./addRule";

test("a rule is added at the end, and the layout stays", () => {
  const text = '{"terms":  {}, "rules": [\n    {"id": "own-1"}\n  ]}\n';
  expect(withRule(text, "incident", "$& đò")).toBe(
    '{"terms":  {}, "rules": [\n    {"id": "own-1"},\n    {"id":"own-2","intent":"incident","when":"$& đò"}\n  ]}\n',
  );
});

test("it goes to the rules even if another list comes last", () => {
  expect(JSON.parse(withRule('{"rules": [], "breaks": [{}]}', "incident", "đò"))).toEqual({
    rules: [{ id: "own-1", intent: "incident", when: "đò" }],
    breaks: [{}],
  });
});
