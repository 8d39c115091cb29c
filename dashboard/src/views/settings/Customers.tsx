import { Badge, CloseButton, TextInput } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { customersQuery } from "../../api/queries";
import { putCustomer, addAlias, removeAlias } from "../../api/settings";
import type { Customer, Preferences } from "../../api/types";
import type { Field } from "../../components/form/draft";
import { FormButton } from "../../components/form/FormDialog";
import { Icon } from "../../components/Icon";
import { Listed } from "../../components/Listed";
import { minorButton } from "../../components/minorButton";
import { Row, Section } from "../../components/Section";
import { useNotify } from "../../components/useNotify";
import { fold } from "../../text/fold";
import { LANGUAGES, useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";

const MILESTONES = [
  "cont_seal",
  "picked_up",
  "arrived",
  "stuffed",
  "gated_in",
  "delivered",
  "returned",
];

/** A form leaves out what is empty, which the server would take for unchanged. */
const EMPTY: Preferences = { milestones: [], language: "", quiet_from: "", quiet_until: "" };

export function Customers() {
  const s = useSettingsText().customers;
  const [search, setSearch] = useState("");
  const fits = ({ name, aliases }: Customer) =>
    fold([name, ...aliases].join("\n")).includes(fold(search.trim()));
  return (
    <Section title={s.title}>
      <TextInput
        type="search"
        aria-label={s.search}
        placeholder={s.search}
        leftSection={<Icon name="search" size={16} />}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <Listed
        query={useQuery({ ...customersQuery, select: (all) => all.filter(fits) })}
        empty={s.empty}
      >
        {(customer) => <CustomerRow key={customer.id} customer={customer} />}
      </Listed>
    </Section>
  );
}

function CustomerRow({ customer }: { customer: Customer }) {
  const t = useText();
  const s = useSettingsText().customers;
  const { name, aliases, group } = customer;
  const remove = useMutation({
    mutationFn: (alias: string) => removeAlias(name, alias),
    onError: useNotify().failed,
  });
  const fields: Field[] = [
    {
      name: "milestones",
      label: s.milestones,
      list: true,
      choices: MILESTONES.map((value) => ({
        value,
        label: t.facts[value] ?? t.intents[value] ?? value,
      })),
    },
    { name: "photos", label: s.photos, kind: "switch" },
    { name: "per_booking", label: s.perBooking, kind: "switch" },
    {
      name: "language",
      label: t.common.language,
      choices: [{ value: "", label: s.groupLanguage }, ...LANGUAGES],
    },
    { name: "quiet_from", label: s.quietFrom, kind: "time" },
    { name: "quiet_until", label: s.quietUntil, kind: "time" },
    { name: "credit_days", label: s.creditDays, kind: "integer", min: 0, max: 365, required: true },
  ];
  return (
    <Row
      title={
        <>
          {name}
          {aliases.map((alias) => (
            <Badge
              key={alias}
              color="gray"
              h={24}
              pr={0}
              rightSection={
                <CloseButton
                  size={24}
                  iconSize={14}
                  aria-label={s.removeAlias(alias)}
                  onClick={() => remove.mutate(alias)}
                />
              }
            >
              {alias}
            </Badge>
          ))}
        </>
      }
      detail={group ?? s.noGroup}
    >
      <FormButton<Preferences>
        title={name}
        label={s.preferences}
        button={minorButton}
        fields={fields}
        known={customer}
        onSubmit={(preferences) => putCustomer(name, { ...EMPTY, ...preferences })}
      />
      <FormButton<{ alias: string }>
        title={s.addAlias}
        hint={s.aliasHint(name)}
        button={minorButton}
        fields={[{ name: "alias", label: s.alias, suggest: "customer", required: true }]}
        onSubmit={({ alias }) => addAlias(name, alias)}
      />
    </Row>
  );
}
