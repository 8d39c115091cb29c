import { Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { addToken, usersQuery, type Credential } from "../../api/access";
import { useSession } from "../../api/rights";
import { choicesOf } from "../../components/form/draft";
import { FormDialog } from "../../components/form/FormDialog";
import { SecretDialog } from "../../components/SecretDialog";
import { Section } from "../../components/Section";
import { useSettingsText } from "../../text/settings";
import { Credentials } from "../account/Credentials";

export function Tokens() {
  const { tokens: s, credentials } = useSettingsText();
  const admin = useSession().user;
  const { data: users = [] } = useQuery(usersQuery);
  const names = new Set([admin, ...users.map(({ name }) => name)]);
  const [token, setToken] = useState("");
  const [adding, { open, close }] = useDisclosure();
  return (
    <Section title={s.title} hint={s.hint} action={<Button onClick={open}>{s.add}</Button>}>
      <Credentials kind="token" />
      {adding && (
        <FormDialog<Pick<Credential, "user" | "name" | "scope">>
          title={s.add}
          onClose={close}
          fields={[
            { name: "name", label: s.name, hint: s.nameHint, required: true },
            {
              name: "user",
              label: s.user,
              required: true,
              choices: [...names].map((value) => ({ value, label: value })),
            },
            {
              name: "scope",
              label: s.scope,
              required: true,
              choices: choicesOf(credentials.scopes),
            },
          ]}
          known={{ user: admin, scope: "read" }}
          onSubmit={async ({ user, ...wanted }) => setToken(await addToken(user, wanted))}
        />
      )}
      {token && !adding && (
        <SecretDialog
          title={s.token}
          hint={s.tokenHint}
          secret={token}
          onClose={() => setToken("")}
        />
      )}
    </Section>
  );
}
