import { expect, test } from "vitest";
import { answerOf } from "./fields";

test("gives each field its type, and leaves out the empty ones", () => {
  const typed = new FormData();
  const texts = { code: "007", count: "0", weight: "2.5", urgent: "false", price: "" };
  for (const [name, text] of Object.entries(texts)) typed.set(name, text);
  const answer = answerOf(
    {
      code: { type: "string", description: "" },
      count: { type: "integer", description: "" },
      weight: { type: "number", description: "" },
      urgent: { type: "boolean", description: "" },
      price: { type: "number", description: "" },
    },
    typed,
  );
  expect(answer).toStrictEqual({ code: "007", count: 0, weight: 2.5, urgent: false });
});
