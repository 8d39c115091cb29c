import { Badge, Group, Text, ThemeIcon, Timeline } from "@mantine/core";
import type { ReactNode } from "react";
import type { CaseDetail, Message, Send, Task } from "../../api/types";
import { Decisions } from "../../components/Decisions";
import { Icon, type IconName } from "../../components/Icon";
import { MessageBody } from "../../components/MessageBody";
import { TextLink } from "../../components/TextLink";
import { Time } from "../../components/Time";
import { TypedText } from "../../components/TypedText";
import { paths } from "../../paths";
import { describeDoubt, describeTask } from "../../text/describe";
import { useText } from "../../text/language";
import { timelineOf, type TimelineEntry } from "./history";

const ICONS: Record<TimelineEntry["kind"], IconName> = {
  message: "chat",
  task: "review",
  send: "send",
};

const SEND_COLORS: Record<Send["state"], string> = {
  pending: "gray",
  sending: "gray",
  watched: "gray",
  sent: "green",
  failed: "yellow",
  dead: "red",
  unknown: "yellow",
};

export function CaseTimeline({ detail }: { detail: CaseDetail }) {
  const t = useText();
  return (
    <Timeline bulletSize={26} lineWidth={2}>
      <Timeline.Item bullet={<Bullet icon="box" />}>
        <Heading at={detail.case.opened_at}>{t.timeline.opened}</Heading>
      </Timeline.Item>
      {timelineOf(detail).map(({ kind, item }) => (
        <Timeline.Item key={`${kind} ${item.id}`} mt="md" bullet={<Bullet icon={ICONS[kind]} />}>
          {kind === "message" && <MessageEntry message={item} />}
          {kind === "task" && <TaskEntry task={item} />}
          {kind === "send" && <SendEntry send={item} />}
        </Timeline.Item>
      ))}
    </Timeline>
  );
}

function MessageEntry({ message }: { message: Message }) {
  const t = useText();
  return (
    <>
      <MessageBody message={message} />
      {message.reason && message.decisions.length === 0 && (
        <Text size="xs" c="dimmed" mt={4}>
          {t.reasons[message.reason]}
        </Text>
      )}
      <Decisions decisions={message.decisions} />
    </>
  );
}

function TaskEntry({ task }: { task: Task }) {
  const t = useText();
  const name = describeTask(t, task);
  const open = task.state === "open";
  return (
    <>
      <Heading at={task.at}>
        {open ? <TextLink href={paths.task(task.id)}>{name}</TextLink> : name}
        <Badge color={open ? "yellow" : "gray"}>
          {t.review.states[task.state]}{" "}
          {task.completed_by && t.timeline.completedBy(task.completed_by)}
        </Badge>
      </Heading>
      <TypedText>{task.doubts.map((doubt) => describeDoubt(t, doubt)).join("\n")}</TypedText>
    </>
  );
}

function SendEntry({ send }: { send: Send }) {
  const t = useText();
  return (
    <>
      <Heading at={send.at}>
        {send.destination === "sheet"
          ? t.timeline.sentToSheet
          : t.timeline.sentToGroup(send.address)}
        <Badge color={SEND_COLORS[send.state]}>{t.timeline.sendStates[send.state]}</Badge>
      </Heading>
      <TypedText>{send.text}</TypedText>
      {send.problem && (
        <Text size="xs" c="var(--mantine-color-error)">
          {send.problem}
        </Text>
      )}
    </>
  );
}

function Heading({ at, children }: { at: string; children: ReactNode }) {
  return (
    <Group gap="2px 8px" fz="sm" fw={600} mb={2}>
      {children}
      <Text span size="xs" c="dimmed">
        <Time at={at} />
      </Text>
    </Group>
  );
}

function Bullet({ icon }: { icon: IconName }) {
  return (
    <ThemeIcon variant="default" size={26} radius="xl">
      <Icon name={icon} size={14} />
    </ThemeIcon>
  );
}
