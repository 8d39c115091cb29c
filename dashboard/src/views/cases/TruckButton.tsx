import type { ButtonProps } from "@mantine/core";
import { assignTruck } from "../../api/commands";
import type { Move, TruckAssignment } from "../../api/types";
import type { Field } from "../../components/form/draft";
import { FormButton } from "../../components/form/FormDialog";
import { minorButton } from "../../components/minorButton";
import { useText } from "../../text/language";

const TRUCK: Omit<Field, "label">[] = [
  { name: "driver", suggest: "driver" },
  { name: "plate" },
  { name: "trailer" },
  { name: "planned", kind: "moment" },
];

interface Props {
  caseId: number;
  move: Move;
  label?: string;
  button?: ButtonProps & { "aria-label"?: string };
}

export function TruckButton({ caseId, move, label, button }: Props) {
  const t = useText();
  return (
    <FormButton<TruckAssignment>
      title={t.cases.assignTruck}
      hint={t.cases.assignTruckHint}
      label={label}
      button={{ ...minorButton, ...button }}
      fields={TRUCK.map((field) => ({ ...field, label: t.facts[field.name] ?? field.name }))}
      known={move.facts}
      onSubmit={(truck) => assignTruck(caseId, move.id, truck)}
    />
  );
}
