import { useQuery } from "@tanstack/react-query";
import { resolveIncident, retryIncident } from "../../api/operations";
import { groupsQuery } from "../../api/queries";
import type { Send } from "../../api/types";
import { CommandButton } from "../../components/CommandButton";
import { useText } from "../../text/language";
import { useOperationsText } from "../../text/operations";

/** Where a send goes, as people know it. */
export function useAddressName() {
  const t = useText();
  const { data: groups } = useQuery(groupsQuery);
  return ({ address, destination }: Send) =>
    groups?.find(({ name }) => name === address)?.title ??
    (destination === "sheet" ? t.sheet.title : `${destination} ${address}`);
}

/** Settles the incident of a send that failed for good, or whose receipt is unknown. */
export function SendActions({ send, incident }: { send: Send; incident: number }) {
  const t = useText();
  const { sends: s, incidents } = useOperationsText();
  const retry = { size: "xs", done: incidents.retried, command: () => retryIncident(incident) };
  const resolve = { size: "xs", command: () => resolveIncident(incident) };
  return send.state === "unknown" ? (
    <>
      <CommandButton {...resolve} label={s.arrived} />
      <CommandButton
        {...retry}
        label={s.sendAgain}
        confirm={{ question: `${s.sendAgain}?`, consequence: s.sendAgainHint }}
      />
    </>
  ) : (
    <>
      <CommandButton
        {...resolve}
        label={s.giveUp}
        confirm={{ question: `${s.giveUp}?`, consequence: s.giveUpHint }}
      />
      <CommandButton {...retry} label={t.common.retry} />
    </>
  );
}
