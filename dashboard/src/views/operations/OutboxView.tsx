import { Badge, NativeSelect, Text } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { sendsQuery } from "../../api/operations";
import type { Send } from "../../api/types";
import { Empty } from "../../components/Empty";
import { choicesOf } from "../../components/form/draft";
import { Listed } from "../../components/Listed";
import { Page } from "../../components/Page";
import { Row } from "../../components/Section";
import { TextLink } from "../../components/TextLink";
import { Time } from "../../components/Time";
import { useParam } from "../../components/useParam";
import { paths } from "../../paths";
import { useFrameText } from "../../text/frame";
import { useOperationsText } from "../../text/operations";
import { SendActions, useAddressName } from "./SendActions";

const COLORS: Record<Send["state"], string> = {
  pending: "gray",
  sending: "gray",
  sent: "green",
  failed: "yellow",
  dead: "red",
  unknown: "red",
  watched: "gray",
};

export function OutboxView() {
  const s = useOperationsText().sends;
  const title = useFrameText().views.outbox;
  const nameOf = useAddressName();
  const [asked, setState] = useParam("state");
  const state = (Object.keys(COLORS) as Send["state"][]).find((one) => one === asked);
  const filter = (
    <NativeSelect
      aria-label={s.state}
      data={choicesOf({ "": s.all, ...s.states })}
      value={state ?? ""}
      onChange={({ target }) => setState(target.value)}
    />
  );
  return (
    <Page title={title} hint={s.hint} actions={filter}>
      <Listed
        query={useInfiniteQuery(sendsQuery(state))}
        empty={<Empty icon="send" title={s.empty} />}
      >
        {(send) => (
          <Row
            key={send.id}
            title={
              <>
                {nameOf(send)}
                <Badge color={COLORS[send.state]}>{s.states[send.state]}</Badge>
              </>
            }
            detail={
              <>
                <Text
                  size="sm"
                  c="var(--mantine-color-text)"
                  lineClamp={4}
                  style={{ whiteSpace: "pre-wrap" }}
                >
                  {send.text}
                </Text>
                <Time at={send.at} />
                {send.case_id !== null && (
                  <>
                    {" "}
                    · <TextLink href={paths.case(send.case_id)}>{send.reference}</TextLink>
                  </>
                )}
                {send.problem && ` · ${send.problem}`}
              </>
            }
          >
            {send.incident_id !== null && <SendActions send={send} incident={send.incident_id} />}
          </Row>
        )}
      </Listed>
    </Page>
  );
}
