import { expect, test } from "vitest";
import catalog from "../../../../processes/catalog.json";
import type { FormSchema } from "../../api/types";
import type { Field } from "../../components/form/draft";
import { en } from "../../text/en";
import { vi } from "../../text/vi";
import { fieldsOf, isRare } from "./taskFields";

const forms = Object.entries(catalog.tasks).flatMap(([type, task]) =>
  "form" in task && "properties" in task.form && type !== "review_cont_seal"
    ? [{ type, form: task.form as unknown as FormSchema }]
    : [],
);

const untranslated = (fields: Field[]): string[] =>
  fields.flatMap(({ name, label, choices = [], fields: members = [] }) => [
    ...(label === name ? [name] : []),
    ...choices.filter((choice) => choice.label === choice.value).map(({ value }) => value),
    ...untranslated(members),
  ]);

test.each(forms)("the shipped form of $type has words in both languages", ({ type, form }) => {
  for (const t of [en, vi]) {
    expect(untranslated(fieldsOf(t, { type, prefill: {} }, form, []))).toEqual([]);
    expect(
      form.properties.decision?.enum?.filter((one) => !(one in t.review.decisions)) ?? [],
    ).toEqual([]);
  }
});

test("a rare field is folded away unless the message filled it", () => {
  const vessel = { name: "vessel", label: "" };
  expect(isRare({ type: "take_order", prefill: {} }, vessel)).toBe(true);
  expect(isRare({ type: "take_order", prefill: { vessel: "Sao Mai" } }, vessel)).toBe(false);
});
