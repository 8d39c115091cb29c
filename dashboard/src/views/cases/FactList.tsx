import { SimpleGrid, Text } from "@mantine/core";
import type { CaseDetail } from "../../api/types";
import { TextLink } from "../../components/TextLink";
import { paths } from "../../paths";
import { describeFact } from "../../text/describe";
import { useText } from "../../text/language";
import { historyOf } from "./history";

interface Props {
  detail: CaseDetail;
  /** 0 for the whole case. */
  moveId: number;
  /** Null for one that is still awaited. */
  facts: Record<string, string | null>;
}

const NUMBERS = ["container", "seal", "bill_seal"];

/** Current values, each leading to its evidence. They keep the order of their names in `t.facts`. */
export function FactList({ detail, moveId, facts }: Props) {
  const t = useText();
  const names = [...new Set([...Object.keys(t.facts), ...Object.keys(facts)])].filter(
    (name) => name in facts,
  );
  if (names.length === 0) return null;
  return (
    <SimpleGrid component="dl" type="container" cols={{ base: 2, "640px": 4 }} spacing="xs" m={0}>
      {names.map((name) => {
        const value = facts[name];
        const shown = value ? describeFact(t, name, value) : t.cases.notYet;
        return (
          <div key={name}>
            <Text component="dt" size="xs" c="dimmed">
              {t.facts[name] ?? name}
            </Text>
            <Text
              component="dd"
              size={NUMBERS.includes(name) ? "md" : "sm"}
              ff={NUMBERS.includes(name) && value ? "monospace" : undefined}
              c={value ? undefined : "dimmed"}
            >
              {historyOf(detail.facts, moveId, name).length > 0 ? (
                <TextLink
                  href={paths.evidence(detail.case.id, moveId, name)}
                  aria-label={t.evidence.open(shown)}
                >
                  {shown}
                </TextLink>
              ) : (
                shown
              )}
            </Text>
          </div>
        );
      })}
    </SimpleGrid>
  );
}
