import { NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { caseQuery } from "../../api/queries";
import type { Move } from "../../api/types";
import { Loaded } from "../../components/Loaded";
import { normalize } from "../../numbers/normalize";
import { sizeTypeName } from "../../numbers/sizeType";
import { useText } from "../../text/language";
import type { Box } from "./boxes";

interface Props {
  caseId: number;
  box: Box;
  onChange: (move: Move | undefined) => void;
}

export function MoveChoice({ caseId, box, onChange }: Props) {
  const t = useText();

  function effectOn({ container }: Move) {
    if (container === null) return t.review.freeMove;
    return container === normalize(box.container)
      ? t.review.sameMove
      : t.review.replaces(container);
  }

  return (
    <Loaded query={useQuery(caseQuery(caseId))}>
      {(detail) => (
        <NativeSelect
          label={t.review.move}
          value={box.move?.id ?? ""}
          onChange={({ target }) =>
            onChange(detail.case.moves.find(({ id }) => id === Number(target.value)))
          }
        >
          <option value="">{t.review.anyMove}</option>
          {detail.case.moves.map((move, i) => (
            <option key={move.id} value={move.id}>
              {t.common.move(i + 1)} · {sizeTypeName(move.booked_type)} · {effectOn(move)}
            </option>
          ))}
        </NativeSelect>
      )}
    </Loaded>
  );
}
