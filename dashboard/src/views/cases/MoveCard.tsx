import { Badge, Group, Paper, SimpleGrid, Text, Title } from "@mantine/core";
import type { CaseDetail, Move } from "../../api/types";
import { TextLink } from "../../components/TextLink";
import { sizeTypeName } from "../../numbers/sizeType";
import { paths } from "../../paths";
import type { Text as Words } from "../../text/en";
import { useText } from "../../text/language";
import { historyOf } from "./history";

interface Props {
  detail: CaseDetail;
  move: Move;
  position: number;
}

export function MoveCard({ detail, move, position }: Props) {
  const t = useText();
  const values = [
    { name: "container", value: move.container, number: true },
    { name: "seal", value: move.seal, number: true },
    { name: "size_type", value: move.size_type && sizeTypeName(move.size_type) },
    { name: "driver", value: move.driver },
  ];

  return (
    <Paper component="section" aria-label={t.common.move(position)} p="sm">
      <Group justify="space-between" gap="xs">
        <Title order={3}>
          {t.common.move(position)} · {sizeTypeName(move.booked_type)}
        </Title>
        <Badge color={move.customer_told ? "green" : "gray"}>{stageOf(t, move)}</Badge>
      </Group>
      {detail.facts.some((fact) => fact.move_id === move.id) && (
        <SimpleGrid component="dl" cols={2} spacing="xs" mt="xs" mb={0}>
          {values.map(({ name, value, number }) => {
            const shown = value ?? t.cases.notYet;
            return (
              <div key={name}>
                <Text component="dt" size="xs" c="dimmed">
                  {t.facts[name]}
                </Text>
                <Text
                  component="dd"
                  ff={number && value ? "monospace" : undefined}
                  c={value ? undefined : "dimmed"}
                >
                  {historyOf(detail.facts, move.id, name).length > 0 ? (
                    <TextLink
                      href={paths.evidence(detail.case.id, move.id, name)}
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
      )}
    </Paper>
  );
}

function stageOf(t: Words, move: Move): string {
  if (move.container === null) return t.cases.waitingForBox;
  if (move.seal === null) return t.cases.waitingForSeal;
  return move.customer_told ? t.cases.told : t.cases.notTold;
}
