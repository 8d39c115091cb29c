import { Alert, Button, Code, Stack, Text, TextInput } from "@mantine/core";
import { useInputState, useLocalStorage } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useSearchParams } from "wouter";
import { api, hasStatus } from "../../api/client";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Folded } from "../../components/Folded";
import { useFrameText } from "../../text/frame";
import { useText } from "../../text/language";
import { enter, Entrance } from "./Entrance";

export function LoginView() {
  const t = useText();
  const f = useFrameText().login;
  const [params] = useSearchParams();
  const expired = params.get("login") === "expired";
  const [user, setUser] = useInputState("");
  const [password, setPassword] = useInputState("");
  const [tenant, setTenant] = useLocalStorage({
    key: "tenant",
    defaultValue: "",
    getInitialValueInEffect: false,
  });
  const logIn = useMutation({
    mutationFn: () =>
      api.POST("/api/v1/session", {
        body: { user: user.trim(), password, tenant: tenant.trim() || undefined },
      }),
    onSuccess: () => enter(expired ? "/" : location.origin + location.pathname + location.search),
  });
  const refusal =
    (hasStatus(logIn.error, 401) && f.wrong) || (hasStatus(logIn.error, 429) && f.throttled);

  return (
    <Entrance title={t.login.title} onSubmit={logIn.mutate}>
      {expired && <Alert color="yellow">{t.login.expired}</Alert>}
      <TextInput
        label={f.user}
        required
        withAsterisk={false}
        autoFocus
        autoComplete="username"
        autoCapitalize="none"
        value={user}
        onChange={setUser}
      />
      <TextInput
        label={f.password}
        required
        withAsterisk={false}
        type="password"
        autoComplete="current-password"
        value={password}
        onChange={setPassword}
      />
      {refusal ? <Alert color="red">{refusal}</Alert> : <ErrorAlert error={logIn.error} />}
      <Button type="submit" loading={logIn.isPending}>
        {f.submit}
      </Button>
      <Stack gap={0}>
        <Folded label={tenant ? `${f.tenant}: ${tenant}` : f.otherTenant}>
          <TextInput
            aria-label={f.tenant}
            description={f.tenantHint}
            autoCapitalize="none"
            mb="xs"
            value={tenant}
            onChange={({ target }) => setTenant(target.value)}
          />
        </Folded>
        <Folded label={f.noPassword}>
          <Text size="sm">{f.askAdmin}</Text>
          <Code block fz="sm" my="xs">
            quayside login-link
          </Code>
          <Text size="sm" c="dimmed">
            {t.login.dataFolder}
          </Text>
        </Folded>
      </Stack>
    </Entrance>
  );
}
