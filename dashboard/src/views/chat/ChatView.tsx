import { ActionIcon, Button, Group as Row } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation, useSearchParams } from "wouter";
import { groupsQuery } from "../../api/queries";
import type { Group, Session } from "../../api/types";
import { Dialog } from "../../components/Dialog";
import { Empty } from "../../components/Empty";
import { GroupForm } from "../../components/GroupForm";
import { Icon } from "../../components/Icon";
import { Loaded } from "../../components/Loaded";
import { SplitPage } from "../../components/SplitPage";
import { paths } from "../../paths";
import { useText } from "../../text/language";
import { Conversation } from "./Conversation";

export function ChatView({ session }: { session: Session }) {
  return (
    <Loaded query={useQuery(groupsQuery)}>
      {(groups) => (
        <Chat session={session} groups={groups.filter(({ channel }) => channel === "chat")} />
      )}
    </Loaded>
  );
}

function Chat({ session, groups }: { session: Session; groups: Group[] }) {
  const t = useText();
  const [params] = useSearchParams();
  const [, navigate] = useLocation();
  const [editing, setEditing] = useState<Group | "new" | null>(null);
  const name = params.get("group");
  const current = name === null ? groups[0] : groups.find((group) => group.name === name);

  return (
    <SplitPage
      title={t.chat.title}
      listLabel={t.chat.groups}
      entries={groups.map((group) => ({
        href: paths.group(group.name),
        label: group.name,
        detail: group.customer ?? t.group.purposes[group.purpose],
        current: group === current,
      }))}
      action={
        <Row gap={0} wrap="nowrap">
          {current && (
            <ActionIcon
              variant="subtle"
              size="lg"
              aria-label={t.group.edit}
              title={t.group.edit}
              onClick={() => setEditing(current)}
            >
              <Icon name="edit" />
            </ActionIcon>
          )}
          <ActionIcon
            variant="subtle"
            size="lg"
            aria-label={t.group.add}
            title={t.group.add}
            onClick={() => setEditing("new")}
          >
            <Icon name="add" />
          </ActionIcon>
        </Row>
      }
    >
      {current ? (
        <Conversation key={current.name} session={session} group={current} />
      ) : (
        <Empty
          icon="chat"
          title={name === null ? t.chat.noGroups : t.chat.unknownGroup}
          hint={t.chat.noGroupsHint}
        >
          <Button onClick={() => setEditing("new")}>{t.group.add}</Button>
        </Empty>
      )}
      {editing && (
        <Dialog
          opened
          onClose={() => setEditing(null)}
          title={editing === "new" ? t.group.add : t.group.edit}
        >
          <GroupForm
            group={editing === "new" ? undefined : editing}
            groups={groups}
            onDone={(saved) => {
              setEditing(null);
              navigate(paths.group(saved.name));
            }}
          />
        </Dialog>
      )}
    </SplitPage>
  );
}
