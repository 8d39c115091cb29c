import { Badge, Group, Paper, Stack, Title } from "@mantine/core";
import { assignTruck, moveBox } from "../../api/commands";
import type { CaseDetail, Move, TruckAssignment } from "../../api/types";
import { BookingButton } from "../../components/form/BookingButton";
import type { Field } from "../../components/form/draft";
import { FormButton } from "../../components/form/FormDialog";
import { minorButton } from "../../components/minorButton";
import { describeMove } from "../../text/describe";
import type { Text } from "../../text/en";
import { useText } from "../../text/language";
import { FactList } from "./FactList";

interface Props {
  detail: CaseDetail;
  move: Move;
  position: number;
}

const TRUCK: Omit<Field, "label">[] = [
  { name: "driver", suggest: "driver" },
  { name: "plate" },
  { name: "trailer" },
  { name: "planned", kind: "moment" },
];

export function MoveCard({ detail, move, position }: Props) {
  const t = useText();
  const { id, open } = detail.case;
  const { container, seal, size_type, driver, stage } = move;
  return (
    <Paper component="section" aria-label={t.common.move(position)} p="sm">
      <Stack gap="xs">
        <Group gap={6}>
          <Title order={3} mr="auto">
            {describeMove(t, move, position)}
          </Title>
          {stage && <Badge>{t.facts[stage]}</Badge>}
          <Badge color={move.customer_told ? "green" : "gray"}>{reportOf(t, move)}</Badge>
        </Group>
        {detail.facts.some((fact) => fact.move_id === move.id) && (
          <FactList
            detail={detail}
            moveId={move.id}
            facts={{ ...move.facts, container, seal, size_type, driver }}
          />
        )}
        {open && (
          <Group gap={4} justify="end">
            <FormButton<TruckAssignment>
              title={t.cases.assignTruck}
              hint={t.cases.assignTruckHint}
              button={minorButton}
              fields={TRUCK.map((field) => ({
                ...field,
                label: t.facts[field.name] ?? field.name,
              }))}
              known={move.facts}
              onSubmit={(truck) => assignTruck(id, move.id, truck)}
            />
            {container !== null && (
              <BookingButton
                title={t.cases.moveBox}
                hint={t.cases.moveBoxHint(container)}
                button={minorButton}
                onChoose={(reference) => moveBox(id, move.id, reference)}
              />
            )}
          </Group>
        )}
      </Stack>
    </Paper>
  );
}

function reportOf(t: Text, move: Move): string {
  if (move.container === null) return t.cases.waitingForBox;
  if (move.seal === null) return t.cases.waitingForSeal;
  return move.customer_told ? t.cases.told : t.cases.notTold;
}
