import { Button, Menu, Paper, Switch, Text } from "@mantine/core";
import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { pauseQuery } from "../../api/queries";
import { putPause, channelsQuery, channelEventsQuery } from "../../api/settings";
import { Folded } from "../../components/Folded";
import { Icon } from "../../components/Icon";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { Row, Rows, Section } from "../../components/Section";
import { Time } from "../../components/Time";
import { TypedText } from "../../components/TypedText";
import { useNotify } from "../../components/useNotify";
import { useSettingsText } from "../../text/settings";
import { ChannelCard } from "./ChannelCard";
import { ChannelDialog, type Setup } from "./ChannelDialog";

export function Channels() {
  const s = useSettingsText().channels;
  const [adding, setAdding] = useState<Setup>();
  const add = (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <Button rightSection={<Icon name="more" size={16} />}>{s.add}</Button>
      </Menu.Target>
      <Menu.Dropdown>
        {(Object.keys(s.kinds) as Setup[]).map((setup) => (
          <Menu.Item key={setup} onClick={() => setAdding(setup)}>
            {s.kinds[setup]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <>
      <Section title={s.title} action={add}>
        <Pause />
        <Loaded query={useQuery(channelsQuery)}>
          {(channels) =>
            channels.length === 0 ? (
              <Text size="sm" c="dimmed">
                {s.empty}
              </Text>
            ) : (
              channels.map((channel) => <ChannelCard key={channel.name} channel={channel} />)
            )
          }
        </Loaded>
      </Section>
      <Events />
      {adding && <ChannelDialog setup={adding} onClose={() => setAdding(undefined)} />}
    </>
  );
}

function Pause() {
  const s = useSettingsText().channels;
  const { data } = useQuery(pauseQuery);
  const save = useMutation({
    mutationFn: putPause,
    onError: useNotify().failed,
    scope: { id: "pause" },
  });
  return (
    <Paper p="sm">
      <Switch
        color="red"
        label={s.pause}
        description={s.pauseHint}
        disabled={!data}
        checked={save.isPending ? save.variables : !!data?.paused}
        onChange={({ target }) => save.mutate(target.checked)}
      />
    </Paper>
  );
}

function Events() {
  const s = useSettingsText().channels;
  const query = useInfiniteQuery(channelEventsQuery);
  if (!query.data?.length) return null;
  return (
    <Section title={s.events}>
      <Rows>
        {query.data.map(({ id, channel, group, kind, problem, body, at }) => (
          <Row
            key={id}
            title={`${s.eventKinds[kind]} · ${group ?? channel}`}
            detail={
              <>
                <Time at={at} /> · {problem}
                {body && (
                  <Folded label={s.eventBody}>
                    <TypedText>{body}</TypedText>
                  </Folded>
                )}
              </>
            }
          />
        ))}
      </Rows>
      <LoadMore query={query} />
    </Section>
  );
}
