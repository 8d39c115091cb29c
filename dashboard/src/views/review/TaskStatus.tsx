import { Alert, Text } from "@mantine/core";
import { claimTask, delegateTask, unclaimTask } from "../../api/commands";
import { isAdmin } from "../../api/queries";
import { hasRole, useSession } from "../../api/rights";
import type { Task } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { Icon } from "../../components/Icon";
import { Time } from "../../components/Time";
import { useText } from "../../text/language";

/** Whose an open task is, when it is due, and why its last answer was refused. */
export function TaskStatus({ task: { role, assignee, due_at, asked, refusal } }: { task: Task }) {
  const t = useText();
  const session = useSession();
  const roleName = t.roles[role] ?? role;
  const isMine = assignee === session.user;
  const obstacle = hasRole(session, role)
    ? assignee !== null && !isMine && t.review.claimedBy(assignee)
    : t.review.notYourRole(roleName);
  return (
    <>
      <Text size="sm" c="dimmed" mt={-8}>
        {roleName}
        {due_at !== null && (
          <>
            {" · "}
            {t.review.due} <Time at={due_at} />
          </>
        )}
        {isMine && ` · ${t.review.claimedByYou}`}
        {asked && ` · ${t.review.askedHint}`}
      </Text>
      {obstacle && (
        <Alert role="status" color="gray" p="sm" icon={<Icon name="person" />}>
          {obstacle}
        </Alert>
      )}
      {refusal !== null && (
        <Alert color="red" p="sm" title={t.review.refused} icon={<Icon name="alert" />}>
          {refusal}
        </Alert>
      )}
    </>
  );
}

/** Only its assignee may answer a task, and only the admin may take it from them. */
export function ClaimButton({ task: { id, role, assignee } }: { task: Task }) {
  const t = useText();
  const session = useSession();
  const button = (label: string, command: () => Promise<unknown>) => (
    <CommandButton size="xs" ml="auto" flex="none" label={label} command={command} />
  );
  if (!hasRole(session, role)) return null;
  if (assignee === null) return button(t.review.claim, () => claimTask(id));
  if (assignee === session.user) return button(t.review.unclaim, () => unclaimTask(id));
  return isAdmin(session) && button(t.review.takeOver, () => delegateTask(id, session.user));
}
