import { Paper, Stack } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import type { Ref } from "react";
import { chatQuery } from "../../api/queries";
import type { Group } from "../../api/types";
import { Empty } from "../../components/Empty";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { MessageBody } from "../../components/MessageBody";
import { useText } from "../../text/language";
import classes from "./chat.module.css";
import { Outcome } from "./Outcome";

export function Messages({ group, ref }: { group: Group; ref: Ref<HTMLDivElement> }) {
  const t = useText();
  const query = useInfiniteQuery(chatQuery(group.name));
  return (
    <div ref={ref} role="log" aria-label={t.chat.messages} tabIndex={0} className={classes.history}>
      <Loaded query={query}>
        {(messages) =>
          messages.length === 0 ? (
            <Empty icon="chat" title={t.chat.empty} hint={t.chat.emptyHints[group.purpose]} />
          ) : (
            <Stack gap="xs">
              <LoadMore query={query} label={t.chat.older} />
              {messages.toReversed().map((message) => (
                <Paper
                  key={`${message.direction} ${message.id}`}
                  component="article"
                  className={classes.bubble}
                  mod={{ direction: message.direction }}
                >
                  <MessageBody message={message} />
                  {message.direction === "in" && <Outcome message={message} />}
                </Paper>
              ))}
            </Stack>
          )
        }
      </Loaded>
    </div>
  );
}
