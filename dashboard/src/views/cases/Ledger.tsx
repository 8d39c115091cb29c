import { Text } from "@mantine/core";
import type { CaseDetail } from "../../api/types";
import { Album } from "../../components/photos/Album";
import { Row, Rows, Section } from "../../components/Section";
import { Time } from "../../components/Time";
import { formatMoney } from "../../numbers/money";
import { useText } from "../../text/language";

/** A case's money, for those who may see it. */
export function Ledger({ detail }: { detail: CaseDetail }) {
  const t = useText();
  if (!detail.ledger?.length) return null;
  return (
    <Section title={t.ledger.title}>
      <Rows>
        {detail.ledger.map(({ id, kind, name, amount, move_id, approver, at, sources }) => {
          const container = detail.case.moves.find((move) => move.id === move_id)?.container;
          const parts = new Set([t.details[name] ?? name, container, approver].filter(Boolean));
          return (
            <Row
              key={id}
              title={t.ledger.kinds[kind]}
              detail={
                <>
                  {[...parts, ""].join(" · ")}
                  <Time at={at} />
                </>
              }
            >
              <Album
                photos={sources.flatMap(({ photo }) =>
                  photo ? { hash: photo, name, problem: null } : [],
                )}
              />
              <Text size="sm" fw={600} c={kind === "claimed" ? "dimmed" : undefined}>
                {formatMoney(t.locale, amount)}
              </Text>
            </Row>
          );
        })}
      </Rows>
    </Section>
  );
}
