import { expect, test } from "vitest";
import { answerOf, draftOf, type Field } from "./draft";

const field = (name: string, more: Partial<Field> = {}): Field => ({ name, label: name, ...more });

const trucks = field("trucks", {
  kind: "object",
  list: true,
  fields: [field("plate"), field("planned", { kind: "moment" })],
});

test("gives each member its type, and leaves out the empty ones", () => {
  const fields = [
    field("code"),
    field("count", { kind: "integer" }),
    field("amount", { kind: "money" }),
    field("urgent", { kind: "yes_no" }),
    field("price", { kind: "number" }),
    field("boxes", { list: true }),
    field("intents", { list: true, required: true }),
  ];
  const draft = {
    code: " 007 ",
    count: "0",
    amount: "1.200.000",
    urgent: "false",
    price: "",
    boxes: [" "],
    intents: [],
  };
  expect(answerOf(fields, draft)).toStrictEqual({
    code: "007",
    count: 0,
    amount: 1_200_000,
    urgent: false,
    intents: [],
  });
});

test("a prefill comes back as it was, less what is empty or unknown", () => {
  const planned = "2027-03-20T10:00:00.000Z";
  const draft = draftOf([trucks], {
    trucks: [{ plate: "", planned, colour: "red" }, {}],
    other: 1,
  });
  expect(answerOf([trucks], draft)).toStrictEqual({ trucks: [{ planned }] });
});

test("a list of objects starts with a blank row, which is not sent", () => {
  const draft = draftOf([trucks], {});
  expect(draft.trucks).toHaveLength(1);
  expect(answerOf([trucks], draft)).toStrictEqual({});
});

test("a field that does not apply is not sent", () => {
  const fields = [field("step"), field("value", { applies: ({ step }) => step === "vgm" })];
  expect(answerOf(fields, { step: "arrived", value: "24560" })).toStrictEqual({ step: "arrived" });
});
