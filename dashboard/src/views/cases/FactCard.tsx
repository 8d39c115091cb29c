import { Badge, Group, Paper, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Fact, Message } from "../../api/types";
import { MarkedNumber } from "../../components/MarkedNumber";
import { MessageBody } from "../../components/MessageBody";
import { ZoomedPhoto } from "../../components/photos/ZoomedPhoto";
import { Time } from "../../components/Time";
import { describeFact, describeSource } from "../../text/describe";
import { useText } from "../../text/language";

export function FactCard({ fact, messages }: { fact: Fact; messages: Message[] }) {
  const t = useText();
  const value = describeFact(t, fact.name, fact.value);
  const cited = messages.filter(({ id }) => fact.sources.some(({ message }) => message === id));
  return (
    <Paper component="article" p="sm">
      <Group justify="space-between" gap="xs">
        <Text
          ff="monospace"
          fz="lg"
          fw={600}
          miw={0}
          td={fact.superseded ? "line-through" : undefined}
        >
          {value || t.evidence.withdrawn}
        </Text>
        <Badge color={fact.superseded ? "gray" : "green"}>
          {fact.superseded ? t.evidence.superseded : t.evidence.current}
        </Badge>
      </Group>
      <Stack component="dl" gap="xs" mt="xs" mb={0}>
        {fact.sources.length > 0 && (
          <Detail label={t.evidence.sources}>
            {fact.sources.map((source, i) => (
              <Stack key={i} gap={4} mt={4}>
                {source.photo && (
                  <ZoomedPhoto hash={source.photo} region={source.region} title={source.value} />
                )}
                <Group justify="space-between" gap="xs">
                  <MarkedNumber value={describeFact(t, fact.name, source.value)} against={value} />
                  <Text size="xs" c="dimmed">
                    {describeSource(t, source)}
                  </Text>
                </Group>
                {source.override_reason && (
                  <Text size="xs">
                    {t.review.override}: {source.override_reason}
                  </Text>
                )}
              </Stack>
            ))}
          </Detail>
        )}
        {cited.length > 0 && (
          <Detail label={t.evidence.message}>
            {cited.map((message) => (
              <MessageBody key={message.id} message={message} />
            ))}
          </Detail>
        )}
        {fact.checks.length > 0 && (
          <Detail label={t.evidence.checks}>
            <Group gap={4} mt={4}>
              {fact.checks.map((check) => (
                <Badge key={check} color="green">
                  {t.evidence.checkNames[check] ?? check}
                </Badge>
              ))}
            </Group>
          </Detail>
        )}
        <Detail label={t.evidence.approver}>{fact.approver ?? t.evidence.automatic}</Detail>
        <Detail label={t.evidence.producer}>
          {t.evidence.producers[fact.producer] ?? t.review.types[fact.producer] ?? fact.producer} ·{" "}
          <Time at={fact.at} />
        </Detail>
      </Stack>
    </Paper>
  );
}

function Detail({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div>
      <Text component="dt" size="xs" c="dimmed">
        {label}
      </Text>
      <Text component="dd" size="sm">
        {children}
      </Text>
    </div>
  );
}
