import { Badge, Group, Loader } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { openTasksQuery } from "../../api/queries";
import type { ChatMessage, MessageState } from "../../api/types";
import { TextLink } from "../../components/TextLink";
import { paths } from "../../paths";
import { useText } from "../../text/language";

const COLORS: Record<MessageState, string> = {
  received: "gray",
  reading: "harbour",
  matched: "green",
  unmatched: "yellow",
  ignored: "gray",
};

/** What became of a message, and where to go from there. */
export function Outcome({ message }: { message: ChatMessage }) {
  const t = useText();
  const { data: tasks } = useQuery(openTasksQuery);
  const state = message.state ?? "received";
  const caseId = message.case_id;
  const task = tasks?.find((open) => open.type === "review_cont_seal" && open.case_id === caseId);

  return (
    <Group gap="xs" mt="xs" fz="xs">
      <Badge color={COLORS[state]} leftSection={state === "reading" && <Loader size={10} />}>
        {t.messageStates[state]}
      </Badge>
      {state === "unmatched" && <TextLink href={paths.unmatched}>{t.unmatched.assign}</TextLink>}
      {caseId !== null && <TextLink href={paths.case(caseId)}>{t.common.openCase}</TextLink>}
      {task && (
        <TextLink href={paths.task(task.id)} c="var(--mantine-color-yellow-light-color)">
          {t.chat.needsReview}
        </TextLink>
      )}
    </Group>
  );
}
