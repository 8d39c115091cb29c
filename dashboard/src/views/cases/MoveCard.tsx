import { Badge, Group, Paper, Stack, Title } from "@mantine/core";
import { moveBox } from "../../api/commands";
import type { CaseDetail, Move } from "../../api/types";
import { BookingButton } from "../../components/form/BookingButton";
import { minorButton } from "../../components/minorButton";
import { useMay } from "../../components/useMay";
import { describeMove } from "../../text/describe";
import type { Text } from "../../text/en";
import { useText } from "../../text/language";
import { EvidenceButton } from "./EvidenceButton";
import { FactList } from "./FactList";
import { TruckButton } from "./TruckButton";

interface Props {
  detail: CaseDetail;
  move: Move;
  position: number;
}

export function MoveCard({ detail, move, position }: Props) {
  const t = useText();
  const may = useMay();
  const { id, open, direction } = detail.case;
  const { container, seal, size_type, driver, stage } = move;
  return (
    <Paper component="section" aria-label={t.common.move(position)} p="sm">
      <Stack gap="xs">
        <Group gap={6}>
          <Title order={3} mr="auto">
            {describeMove(t, move, position)}
          </Title>
          {stage && <Badge>{t.facts[stage]}</Badge>}
          {/* An import's numbers are never told. */}
          {direction === "export" && (
            <Badge color={move.customer_told ? "green" : "gray"}>{reportOf(t, move)}</Badge>
          )}
        </Group>
        {detail.facts.some((fact) => fact.move_id === move.id) && (
          <FactList
            detail={detail}
            moveId={move.id}
            facts={{ ...move.facts, container, seal, size_type, driver }}
          />
        )}
        <Group gap={4} justify="end">
          {container !== null && <EvidenceButton {...minorButton} caseId={id} moveId={move.id} />}
          {open && may.assignTrucks && <TruckButton caseId={id} move={move} />}
          {open && may.rearrange && container !== null && (
            <BookingButton
              title={t.cases.moveBox}
              hint={t.cases.moveBoxHint(container)}
              button={minorButton}
              onChoose={(reference) => moveBox(id, move.id, reference)}
            />
          )}
        </Group>
      </Stack>
    </Paper>
  );
}

function reportOf(t: Text, move: Move): string {
  if (move.container === null) return t.cases.waitingForBox;
  if (move.seal === null) return t.cases.waitingForSeal;
  return move.customer_told ? t.cases.told : t.cases.notTold;
}
