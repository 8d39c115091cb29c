import { Badge, Button, Paper, Stack, Text } from "@mantine/core";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { putGroup } from "../../api/commands";
import { groupsQuery } from "../../api/queries";
import { unboundGroupsQuery, watchedSendsQuery, unbindGroup } from "../../api/settings";
import type { Group as BoundGroup } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { Dialog } from "../../components/Dialog";
import { GroupForm } from "../../components/GroupForm";
import { Listed } from "../../components/Listed";
import { Loaded } from "../../components/Loaded";
import { LoadMore } from "../../components/LoadMore";
import { minorButton } from "../../components/minorButton";
import { Row, Rows, Section } from "../../components/Section";
import { Time } from "../../components/Time";
import { TypedText } from "../../components/TypedText";
import { useText } from "../../text/language";
import { useSettingsText } from "../../text/settings";
import { AddGroup } from "./AddGroup";

/** A real group has strangers in it, so its senders are not drivers until someone says so. */
const UNBOUND = {
  purpose: "drivers",
  customer: null,
  language: "vi",
  anyone_drives: false,
  live: false,
} as const;

export function Groups() {
  const s = useSettingsText();
  const unbound = useInfiniteQuery(unboundGroupsQuery);
  const [editing, setEditing] = useState<BoundGroup>();
  return (
    <>
      {!!unbound.data?.length && (
        <Section title={s.groups.unbound} hint={s.groups.unboundHint}>
          <Rows>
            {unbound.data.map(({ name, title, channel, at }) => (
              <Row
                key={name}
                title={title || name}
                detail={
                  <>
                    {name} · <Time at={at} />
                  </>
                }
              >
                <Button
                  size="compact-sm"
                  onClick={() => setEditing({ ...UNBOUND, name, channel, title: title || name })}
                >
                  {s.groups.bind}
                </Button>
              </Row>
            ))}
          </Rows>
          <LoadMore query={unbound} />
        </Section>
      )}
      <Section
        title={s.groups.bound}
        hint={s.groups.boundHint}
        action={<AddGroup label={s.groups.add} />}
      >
        <Listed query={useQuery(groupsQuery)} empty={s.groups.empty}>
          {(group) => <GroupRow key={group.name} group={group} onEdit={() => setEditing(group)} />}
        </Listed>
      </Section>
      {editing && (
        <Dialog opened onClose={() => setEditing(undefined)} title={editing.title}>
          <GroupForm group={editing} groups={[]} onDone={() => setEditing(undefined)} />
        </Dialog>
      )}
    </>
  );
}

function GroupRow({ group, onEdit }: { group: BoundGroup; onEdit: () => void }) {
  const t = useText();
  const { groups: s, edit } = useSettingsText();
  const [looking, setLooking] = useState(false);
  const { name, title, purpose, customer, language, anyone_drives, live } = group;
  const toggle = () => putGroup(name, { purpose, customer, language, anyone_drives, live: !live });
  return (
    <Row
      title={
        <>
          {title}
          <Badge color={live ? "green" : "yellow"}>{live ? s.live : s.watched}</Badge>
        </>
      }
      detail={[customer ?? t.group.purposes[purpose], name !== title && name]
        .filter(Boolean)
        .join(" · ")}
    >
      {!live && (
        <Button {...minorButton} onClick={() => setLooking(true)}>
          {s.heldBack}
        </Button>
      )}
      <CommandButton
        {...minorButton}
        label={live ? s.watch : s.goLive}
        confirm={
          live ? undefined : { question: `${s.goLive}: ${title}?`, consequence: s.goLiveHint }
        }
        command={toggle}
      />
      <Button {...minorButton} onClick={onEdit}>
        {edit}
      </Button>
      <CommandButton
        {...minorButton}
        color="red"
        label={s.unbind}
        confirm={{ question: `${s.unbind}: ${title}?`, consequence: s.unbindHint }}
        command={() => unbindGroup(name)}
      />
      {looking && (
        <Dialog opened onClose={() => setLooking(false)} title={s.heldBack}>
          <HeldBack group={name} />
        </Dialog>
      )}
    </Row>
  );
}

function HeldBack({ group }: { group: string }) {
  const s = useSettingsText().groups;
  const query = useInfiniteQuery(watchedSendsQuery(group));
  return (
    <Stack gap="xs">
      <Loaded query={query}>
        {(sends) =>
          sends.length === 0 ? (
            <Text size="sm">{s.nothingHeld}</Text>
          ) : (
            sends.map(({ id, text, at }) => (
              <Paper key={id} p="xs">
                <Text size="xs" c="dimmed">
                  <Time at={at} />
                </Text>
                <TypedText>{text}</TypedText>
              </Paper>
            ))
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Stack>
  );
}
