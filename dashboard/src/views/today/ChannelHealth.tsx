import { Badge } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { channelsQuery } from "../../api/settings";
import type { Channel } from "../../api/types";
import { Loaded } from "../../components/Loaded";
import { Row, Section } from "../../components/Section";
import { Age } from "../../components/Time";
import { useDeskText } from "../../text/desk";
import { Shortlist } from "./Shortlist";

const COLORS: Record<Channel["state"], string> = {
  starting: "gray",
  ok: "green",
  failing: "yellow",
  dead: "red",
};

export function ChannelHealth() {
  const d = useDeskText().today;
  return (
    <Section title={d.channels}>
      <Loaded query={useQuery(channelsQuery)}>
        {(channels) => (
          <Shortlist count={channels.length} empty={d.builtInOnly}>
            {channels.map(({ name, state, problem, alive_at, needs_login }) => (
              <Row
                key={name}
                title={name}
                detail={
                  problem ??
                  (alive_at && (
                    <>
                      {d.lastHeard} <Age at={alive_at} />
                    </>
                  ))
                }
              >
                <Badge color={needs_login ? "red" : COLORS[state]}>
                  {needs_login ? d.needsLogin : d.channelStates[state]}
                </Badge>
              </Row>
            ))}
          </Shortlist>
        )}
      </Loaded>
    </Section>
  );
}
