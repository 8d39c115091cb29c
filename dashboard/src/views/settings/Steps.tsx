import { Button, Paper, SimpleGrid, Stack, Switch } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState, type SyntheticEvent } from "react";
import { settingsQuery, putSettings } from "../../api/settings";
import type { Settings, Step } from "../../api/types";
import { ErrorAlert } from "../../components/ErrorAlert";
import { answerOf, draftOf, type Field } from "../../components/form/draft";
import { Fields } from "../../components/form/Fields";
import { Loaded } from "../../components/Loaded";
import { Section } from "../../components/Section";
import { useNotify } from "../../components/useNotify";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";

export function Steps() {
  return (
    <Loaded query={useQuery(settingsQuery)}>
      {(settings) => (
        <>
          <Switches on={settings.steps ?? []} />
          <Waits settings={settings} />
        </>
      )}
    </Loaded>
  );
}

function Switches({ on }: { on: Step[] }) {
  const s = useSettingsText().steps;
  const save = useMutation({
    mutationFn: (steps: Step[]) => putSettings({ steps }),
    scope: { id: "steps" },
  });
  const steps = save.isPending ? save.variables : on;
  return (
    <Section title={s.title} hint={s.hint}>
      <Paper p="md">
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          {(Object.keys(s.names) as Step[]).map((step) => (
            <Switch
              key={step}
              label={s.names[step]}
              checked={steps.includes(step)}
              onChange={({ target }) =>
                save.mutate(target.checked ? [...steps, step] : steps.filter((one) => one !== step))
              }
            />
          ))}
        </SimpleGrid>
      </Paper>
      <ErrorAlert error={save.error} />
    </Section>
  );
}

function Waits({ settings }: { settings: Settings }) {
  const t = useText();
  const s = useSettingsText().steps;
  const notify = useNotify();
  // A browser may know the tenant's zone under another name.
  const zones = new Set([settings.time_zone ?? "", ...Intl.supportedValuesOf("timeZone")]);
  const fields: Field[] = [
    ...Object.entries(s.waitNames).map(([name, label]): Field => ({
      name,
      label,
      kind: "integer",
      min: 0,
      required: true,
    })),
    {
      name: "time_zone",
      label: s.timeZone,
      required: true,
      choices: [...zones].map((value) => ({ value, label: value })),
    },
  ];
  const [draft, setDraft] = useState(() => draftOf(fields, settings));
  const save = useMutation({
    mutationFn: () => putSettings(answerOf(fields, draft)),
    onSuccess: () => notify.done(s.saved),
  });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    save.mutate();
  }

  return (
    <Section title={s.waits}>
      <Paper component="form" p="md" onSubmit={submit}>
        <Stack>
          <Fields fields={fields} value={draft} onChange={setDraft} />
          <ErrorAlert error={save.error} />
          <Button type="submit" ml="auto" loading={save.isPending}>
            {t.common.save}
          </Button>
        </Stack>
      </Paper>
    </Section>
  );
}
