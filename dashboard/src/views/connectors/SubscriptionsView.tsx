import { Badge, Code, Group, Stack, Text } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import {
  deadLettersQuery,
  replayEvents,
  retryDeadLetters,
  type Connector,
  type ConnectorKind,
} from "../../api/connectors";
import { CommandButton } from "../../components/CommandButton";
import { Empty } from "../../components/Empty";
import { Folded } from "../../components/Folded";
import { FormButton } from "../../components/form/FormDialog";
import { Listed } from "../../components/Listed";
import { minorButton } from "../../components/minorButton";
import { Page } from "../../components/Page";
import { Row } from "../../components/Section";
import { Age, Time } from "../../components/Time";
import { useConnectorsText } from "../../text/connectors";
import { useFrameText } from "../../text/frame";
import { ConnectorCard } from "./ConnectorCard";
import { AddConnector, ConnectorList } from "./ConnectorList";

const KINDS: ConnectorKind[] = ["webhook", "nats", "pull"];

export function SubscriptionsView() {
  const s = useConnectorsText().subscriptions;
  return (
    <Page
      title={useFrameText().views.subscriptions}
      hint={s.hint}
      actions={<AddConnector label={s.add} kinds={KINDS} />}
    >
      <ConnectorList kinds={KINDS} card={Card} empty={<Empty icon="signal" title={s.empty} />} />
    </Page>
  );
}

function Card({ connector }: { connector: Connector }) {
  const s = useConnectorsText().subscriptions;
  const { name, feed } = connector;
  const replay = (
    <FormButton<{ from: string }>
      title={s.replay}
      hint={s.replayHint}
      button={minorButton}
      submitLabel={s.replay}
      fields={[{ name: "from", label: s.from, kind: "moment", required: true }]}
      onSubmit={(body) => replayEvents(name, body)}
    />
  );
  return (
    <ConnectorCard connector={connector} actions={replay}>
      {feed && (
        <Group gap="xs">
          <Badge color={feed.lag > 0 ? "yellow" : "green"}>
            {feed.lag > 0 ? s.lag(feed.lag) : s.current}
          </Badge>
          {feed.oldest_at && (
            <Text size="xs" c="dimmed">
              {s.oldest}: <Age at={feed.oldest_at} />
            </Text>
          )}
          {feed.dead_letters > 0 && <Badge color="red">{s.deadLetters(feed.dead_letters)}</Badge>}
        </Group>
      )}
      {!!feed?.dead_letters && <DeadLetters connector={name} />}
    </ConnectorCard>
  );
}

function DeadLetters({ connector }: { connector: string }) {
  const s = useConnectorsText().subscriptions;
  return (
    <Stack gap="xs">
      <Listed query={useInfiniteQuery(deadLettersQuery(connector))} empty="">
        {({ id, event, problem }) => (
          <Row
            key={id}
            title={event.type}
            detail={
              <>
                <Time at={event.time} /> · {problem}
                <Folded label={event.id}>
                  <Code>{JSON.stringify(event.data)}</Code>
                </Folded>
              </>
            }
          />
        )}
      </Listed>
      <CommandButton
        size="xs"
        mr="auto"
        label={s.retry}
        command={() => retryDeadLetters(connector)}
      />
    </Stack>
  );
}
