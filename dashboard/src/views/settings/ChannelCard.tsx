import { Badge, Button, Group, Image, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { qrQuery, removeChannel, startLogin } from "../../api/settings";
import type { Channel } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { CopyButton } from "../../components/CopyButton";
import { ErrorAlert } from "../../components/ErrorAlert";
import { minorButton } from "../../components/minorButton";
import { Row, Rows } from "../../components/Section";
import { Time } from "../../components/Time";
import { TypedText } from "../../components/TypedText";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";
import { ChannelDialog } from "./ChannelDialog";

const COLORS: Record<Channel["state"], string> = {
  starting: "gray",
  ok: "green",
  failing: "yellow",
  dead: "red",
};

export function ChannelCard({ channel }: { channel: Channel }) {
  const t = useText();
  const s = useSettingsText().channels;
  const [editing, setEditing] = useState(false);
  const { name, kind, state, problem, webhook_url, alive_at, needs_login, gaps } = channel;
  return (
    <Paper component="article" p="sm">
      <Stack gap="xs">
        <Group gap="2px 8px">
          <Title order={3}>{name}</Title>
          <Badge color={COLORS[state]}>{s.states[state]}</Badge>
          <Text size="xs" c="dimmed">
            {s.kinds[kind]}
            {alive_at && (
              <>
                {" "}
                · {s.alive} <Time at={alive_at} />
              </>
            )}
          </Text>
        </Group>
        <TypedText>{problem}</TypedText>
        {needs_login && <Login channel={name} />}
        {webhook_url && (
          <Group gap="xs" wrap="nowrap">
            <TextInput size="xs" flex={1} readOnly label={s.webhook} value={webhook_url} />
            <CopyButton {...minorButton} mt="auto" text={webhook_url} />
          </Group>
        )}
        {gaps.length > 0 && (
          <Rows>
            {gaps.map(({ from, to, cause, recovered }, i) => (
              <Row
                key={i}
                title={
                  <span>
                    {s.gap}: <Time at={from} /> – <Time at={to} />
                  </span>
                }
                detail={cause}
              >
                <Badge color={recovered ? "green" : "yellow"}>
                  {recovered ? s.recovered : s.notRecovered}
                </Badge>
              </Row>
            ))}
          </Rows>
        )}
        <Group gap={4} justify="end">
          <Button {...minorButton} onClick={() => setEditing(true)}>
            {s.credentials}
          </Button>
          <CommandButton
            {...minorButton}
            color="red"
            label={t.common.remove}
            confirm={{ question: `${t.common.remove} ${name}?`, consequence: s.removeHint }}
            command={() => removeChannel(name)}
          />
        </Group>
      </Stack>
      {editing && <ChannelDialog setup={kind} name={name} onClose={() => setEditing(false)} />}
    </Paper>
  );
}

function Login({ channel }: { channel: string }) {
  const s = useSettingsText().channels;
  const { data: qr, error } = useQuery(qrQuery(channel));
  return (
    <Stack gap="xs" align="start">
      <Text size="sm" fw={600}>
        {qr ? s.scan : s.needsLogin}
      </Text>
      {/* A scanner needs the white margin, in dark colours too. */}
      {qr && <Image src={qr} alt={s.qr} w={240} p="md" bg="white" />}
      <ErrorAlert error={error} />
      <CommandButton label={s.newQr} command={() => startLogin(channel)} />
    </Stack>
  );
}
