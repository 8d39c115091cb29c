import { NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { caseQuery } from "../../api/queries";
import type { Move } from "../../api/types";
import { Loaded } from "../../components/Loaded";
import { normalize } from "../../numbers/normalize";
import { describeMove } from "../../text/describe";
import { useText } from "../../text/language";
import { withMove, type Box } from "./boxes";

interface Props {
  caseId: number;
  box: Box;
  mayAdd: boolean;
  onChange: (box: Box) => void;
}

export function MoveChoice({ caseId, box, mayAdd, onChange }: Props) {
  const t = useText();

  function effectOn({ container }: Move) {
    if (container === null) return t.review.freeMove;
    if (box.container === "") return t.review.sealOf(container);
    return container === normalize(box.container)
      ? t.review.sameMove
      : t.review.replaces(container);
  }

  return (
    <Loaded query={useQuery(caseQuery(caseId))}>
      {(detail) => (
        <NativeSelect
          label={t.review.move}
          value={box.addsMove ? "new" : (box.move?.id ?? "")}
          onChange={({ target }) =>
            onChange(
              withMove(
                box,
                target.value === "new"
                  ? "new"
                  : detail.case.moves.find(({ id }) => id === Number(target.value)),
              ),
            )
          }
        >
          <option value="">{t.review.anyMove}</option>
          {detail.case.moves.map((move, i) => (
            <option key={move.id} value={move.id}>
              {describeMove(t, move, i + 1)} · {effectOn(move)}
            </option>
          ))}
          {mayAdd && <option value="new">{t.review.addMove}</option>}
        </NativeSelect>
      )}
    </Loaded>
  );
}
