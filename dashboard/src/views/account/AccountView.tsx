import { Button, Paper, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState, type SyntheticEvent } from "react";
import { changePassword } from "../../api/access";
import { useSession } from "../../api/rights";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Page } from "../../components/Page";
import { Section } from "../../components/Section";
import { useNotify } from "../../components/useNotify";
import { useFrameText } from "../../text/frame";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";
import { NewPassword } from "../login/NewPassword";
import { Credentials } from "./Credentials";

export function AccountView() {
  const f = useFrameText();
  const s = useSettingsText();
  const { user, tenant } = useSession();
  return (
    <Page title={f.views.account} hint={`${user} · ${tenant}`}>
      <Stack gap="xl">
        <Password />
        <Section title={s.credentials.session.title}>
          <Credentials kind="session" user={user} />
        </Section>
        <Section title={s.tokens.title}>
          <Credentials kind="token" user={user} />
        </Section>
      </Stack>
    </Page>
  );
}

function Password() {
  const t = useText();
  const s = useSettingsText().password;
  const notify = useNotify();
  const { user, has_password } = useSession();
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const save = useMutation({
    mutationFn: () => changePassword({ current, password }),
    onSuccess: () => {
      setCurrent("");
      setPassword("");
      notify.done(s.changed);
    },
  });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    save.mutate();
  }

  return (
    <Section title={s.title} hint={has_password ? s.hint : s.noneYet}>
      <Paper component="form" p="md" maw={440} onSubmit={submit}>
        {/* For a password manager. */}
        <input hidden readOnly autoComplete="username" value={user} />
        <Stack>
          {has_password && (
            <TextInput
              label={s.current}
              type="password"
              required
              withAsterisk={false}
              autoComplete="current-password"
              value={current}
              onChange={({ target }) => setCurrent(target.value)}
            />
          )}
          <NewPassword value={password} onChange={setPassword} />
          <ErrorAlert error={save.error} />
          <Button type="submit" ml="auto" loading={save.isPending}>
            {t.common.save}
          </Button>
        </Stack>
      </Paper>
    </Section>
  );
}
