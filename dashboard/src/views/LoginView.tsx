import { Alert, Center, Code, Paper, Stack, Text, Title } from "@mantine/core";
import { useSearchParams } from "wouter";
import { LanguageSwitch } from "../components/LanguageSwitch";
import { useViewTitle } from "../components/useViewTitle";
import { useText } from "../text/language";

export function LoginView() {
  const t = useText();
  const [params] = useSearchParams();
  useViewTitle(t.login.title);
  return (
    <Center component="main" mih="100dvh" p="md">
      <Paper p="xl" maw={440}>
        <Stack>
          <img src="/logo.svg" alt="" width={44} height={44} />
          <Title order={1}>{t.login.title}</Title>
          {params.get("login") === "expired" && <Alert color="yellow">{t.login.expired}</Alert>}
          <Text size="sm">{t.login.how}</Text>
          <Code block fz="sm">
            quayside login-link
          </Code>
          <Text size="sm" c="dimmed">
            {t.login.dataFolder}
          </Text>
          <LanguageSwitch />
        </Stack>
      </Paper>
    </Center>
  );
}
