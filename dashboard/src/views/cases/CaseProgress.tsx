import { Text } from "@mantine/core";
import type { Case } from "../../api/types";
import { Bar } from "../../components/charts/Bar";
import { useText } from "../../text/language";
import classes from "./cases.module.css";

/** An export counts its numbers, which the customer waits for. An import has them from the start. */
export function CaseProgress({ booking: { moves, direction } }: { booking: Case }) {
  const t = useText();
  const isExport = direction === "export";
  const begun = moves.filter((move) => (isExport ? move.container : move.stage) !== null).length;
  const done = moves.filter((move) =>
    isExport ? move.customer_told : move.stage === "returned",
  ).length;
  return (
    <div className={classes.progress}>
      <Bar
        parts={[
          ["green", done],
          ["blue", begun - done],
          ["grey", moves.length - begun],
        ]}
      />
      <Text size="xs" c="dimmed" mt={4}>
        {t.cases.progress[direction](begun, done, moves.length)}
      </Text>
    </div>
  );
}
