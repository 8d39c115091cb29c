import {
  Button,
  Checkbox,
  Group as Row,
  NativeSelect,
  Radio,
  Stack,
  TextInput,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type SyntheticEvent } from "react";
import { putGroup } from "../api/commands";
import type { Group, Language } from "../api/types";
import { LANGUAGES, useText } from "../text/language";
import { ErrorAlert } from "./ErrorAlert";
import { CustomerInput } from "./form/SuggestingInputs";

interface Props {
  /** The group to change or bind. Without one, the form makes one in the built-in chat. */
  group?: Group;
  groups: Group[];
  /** What a new one starts with. */
  preset?: Partial<Group>;
  onDone: (saved: Group) => void;
}

const NEW_GROUP: Group = {
  name: "",
  channel: "chat",
  title: "",
  live: true,
  purpose: "drivers",
  customer: null,
  language: "vi",
  anyone_drives: true,
};

export function GroupForm({ group, groups, preset, onDone }: Props) {
  const t = useText();
  const [draft, setDraft] = useState(group ?? { ...NEW_GROUP, ...preset });
  const change = (changes: Partial<Group>) => setDraft({ ...draft, ...changes });

  const name = draft.name.trim();
  const { purpose, language, anyone_drives } = draft;
  const customer = purpose === "customer" ? draft.customer?.trim() : null;
  const save = useMutation({
    mutationFn: () => putGroup(name, { purpose, customer, language, anyone_drives }),
  });
  // The same call makes and changes a group, so a name used twice would overwrite the first.
  const taken = !group && !save.isPending && groups.some((other) => other.name === name);

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    save.mutate(undefined, { onSuccess: onDone });
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <TextInput
          label={t.group.name}
          required
          data-autofocus
          disabled={group !== undefined}
          value={group?.title ?? draft.name}
          error={taken && t.group.nameTaken}
          onChange={(event) => change({ name: event.target.value })}
        />
        <Radio.Group
          label={t.group.purpose}
          value={purpose}
          onChange={(value) => change({ purpose: value })}
        >
          <Row mt={6}>
            {Object.entries(t.group.purposes).map(([value, label]) => (
              <Radio key={value} value={value} label={label} />
            ))}
          </Row>
        </Radio.Group>
        {purpose === "customer" && (
          <CustomerInput
            autoComplete="off"
            label={t.common.customer}
            description={t.group.customerHint}
            required
            value={draft.customer ?? ""}
            onChange={(event) => change({ customer: event.target.value })}
          />
        )}
        {purpose === "drivers" && (
          <Checkbox
            label={t.group.anyoneDrives}
            description={t.group.anyoneDrivesHint}
            checked={anyone_drives}
            onChange={({ target }) => change({ anyone_drives: target.checked })}
          />
        )}
        <NativeSelect
          label={t.group.language}
          data={LANGUAGES}
          value={language}
          onChange={(event) => change({ language: event.target.value as Language })}
        />
        <ErrorAlert error={save.error} />
        <Button type="submit" ml="auto" disabled={taken || name === ""} loading={save.isPending}>
          {t.common.save}
        </Button>
      </Stack>
    </form>
  );
}
