import { Drawer, Stack } from "@mantine/core";
import { useSearchParams } from "wouter";
import type { CaseDetail } from "../../api/types";
import { useText } from "../../text/language";
import { FactCard } from "./FactCard";
import { historyOf } from "./history";

/** The evidence and history of the value that the URL names. */
export function EvidenceDrawer({ detail }: { detail: CaseDetail }) {
  const t = useText();
  const [params, setParams] = useSearchParams();
  const name = params.get("fact") ?? "";
  const history = historyOf(detail.facts, Number(params.get("move")), name);
  if (history.length === 0) return null;

  return (
    <Drawer
      opened
      position="right"
      title={<b>{`${t.evidence.title}: ${t.facts[name] ?? name}`}</b>}
      closeButtonProps={{ "aria-label": t.common.close }}
      onClose={() => setParams({}, { replace: true })}
    >
      <Stack>
        {history.map((fact) => (
          <FactCard key={fact.id} fact={fact} messages={detail.messages} />
        ))}
      </Stack>
    </Drawer>
  );
}
