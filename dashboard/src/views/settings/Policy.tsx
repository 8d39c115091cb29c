import { useQuery } from "@tanstack/react-query";
import { documentQuery, putDocument } from "../../api/documents";
import { definitionsQuery } from "../../api/processes";
import { FormButton } from "../../components/form/FormDialog";
import { Loaded } from "../../components/Loaded";
import { minorButton } from "../../components/minorButton";
import { Row, Rows, Section } from "../../components/Section";
import { useRoles } from "../../components/useRoles";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";

interface Handling {
  step?: string;
  in_case?: string;
  without_case?: string;
  acts?: string[];
  asks?: string[];
}

interface Document {
  /** By intent, or by intent and detail, as in "document.si". */
  intents: Record<string, Handling>;
}

/** Which workflow each kind of message starts, and on whose word. */
export function Policy() {
  const t = useText();
  const { policy: s, edit } = useSettingsText();
  const { data: definitions = [] } = useQuery(definitionsQuery);
  const query = useQuery({
    ...documentQuery("policy"),
    select: ({ text }) => JSON.parse(text) as Document,
  });
  const workflows = definitions
    .filter(({ role }) => role)
    .map(({ process, name }) => ({ value: process, label: name || process }));
  const senders = [
    { value: "driver", label: t.common.driver },
    { value: "customer", label: t.common.customer },
    ...useRoles().choices,
  ];
  const nameOf = (id?: string) => workflows.find(({ value }) => value === id)?.label ?? id;
  const titleOf = (key: string) =>
    key
      .split(".")
      .map((part) => t.intents[part] ?? t.details[part] ?? t.facts[part] ?? part)
      .join(": ");

  function save(policy: Document, key: string, typed: Handling) {
    const intents = { ...policy.intents, [key]: { step: policy.intents[key]?.step, ...typed } };
    return putDocument("policy", JSON.stringify({ ...policy, intents }, null, 2));
  }

  return (
    <Section title={s.title} hint={s.hint}>
      <Loaded query={query}>
        {(policy) => (
          <Rows>
            {Object.entries(policy.intents).map(([key, handling]) => (
              <Row
                key={key}
                title={titleOf(key)}
                detail={[...new Set([handling.in_case, handling.without_case].map(nameOf))]
                  .filter(Boolean)
                  .join(" · ")}
              >
                <FormButton<Handling>
                  label={edit}
                  button={minorButton}
                  title={titleOf(key)}
                  fields={[
                    { name: "in_case", label: s.inCase, choices: workflows },
                    { name: "without_case", label: s.withoutCase, choices: workflows },
                    { name: "acts", label: s.acts, list: true, choices: senders },
                    { name: "asks", label: s.asks, list: true, choices: senders },
                  ]}
                  known={handling}
                  onSubmit={(typed) => save(policy, key, typed)}
                />
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
