import { Stack, Text } from "@mantine/core";
import type { Decision } from "../api/types";
import { useText } from "../text/language";
import { Folded } from "./Folded";

/** Why a message went where it did: what each clause was taken for, and by which rule. */
export function Decisions({ decisions }: { decisions: Decision[] }) {
  const t = useText();
  if (decisions.length === 0) return null;
  return (
    <Folded small label={t.decisions.title}>
      <Stack gap={6}>
        {decisions.map(({ intent, detail, clause, reason, rule }, i) => (
          <Text key={i} size="xs">
            <b>
              {t.intents[intent] ?? intent}
              {detail && `: ${t.facts[detail] ?? t.details[detail] ?? detail}`}
            </b>{" "}
            {clause && <q>{clause}</q>}
            <Text span inherit c="dimmed" display="block">
              {t.reasons[reason]}
              {rule && ` · ${t.decisions.origins[rule] ?? t.decisions.rule(rule)}`}
            </Text>
          </Text>
        ))}
      </Stack>
    </Folded>
  );
}
