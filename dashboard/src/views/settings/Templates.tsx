import { SegmentedControl } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { documentQuery, putDocument } from "../../api/documents";
import { FormButton } from "../../components/form/FormDialog";
import { Loaded } from "../../components/Loaded";
import { minorButton } from "../../components/minorButton";
import { Row, Rows, Section } from "../../components/Section";
import { LANGUAGES, useLanguage, useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";

/** By language, then name. */
type Texts = Record<string, Record<string, string>>;

export function Templates() {
  const t = useText();
  const { templates: s, edit } = useSettingsText();
  const [language, setLanguage] = useState<string>(useLanguage().language);
  const query = useQuery({
    ...documentQuery("templates"),
    select: ({ text }) => JSON.parse(text) as Texts,
  });
  const save = (all: Texts, name: string, text: string) =>
    putDocument(
      "templates",
      JSON.stringify({ ...all, [language]: { ...all[language], [name]: text } }, null, 2),
    );
  return (
    <Section
      title={s.title}
      hint={s.hint}
      action={
        <SegmentedControl
          aria-label={t.common.language}
          data={LANGUAGES}
          value={language}
          onChange={setLanguage}
        />
      }
    >
      <Loaded query={query}>
        {(all) => (
          <Rows>
            {Object.entries(all[language] ?? {}).map(([name, text]) => (
              <Row key={name} title={<span style={{ fontWeight: 400 }}>{text}</span>} detail={name}>
                <FormButton<{ text: string }>
                  label={edit}
                  button={minorButton}
                  title={name}
                  fields={[
                    {
                      name: "text",
                      label: s.text,
                      kind: "prose",
                      required: true,
                      hint: text.match(/\{\w+}/g)?.join(" "),
                    },
                  ]}
                  known={{ text }}
                  onSubmit={(typed) => save(all, name, typed.text)}
                />
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
