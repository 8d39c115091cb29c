import { Progress, Text } from "@mantine/core";
import type { Move } from "../../api/types";
import { useText } from "../../text/language";
import classes from "./cases.module.css";

export function CaseProgress({ moves }: { moves: Move[] }) {
  const t = useText();
  const picked = moves.filter((move) => move.container !== null).length;
  const told = moves.filter((move) => move.customer_told).length;
  const percent = (count: number) => (100 * count) / Math.max(moves.length, 1);
  return (
    <div className={classes.progress}>
      <Progress.Root size="sm" aria-hidden>
        <Progress.Section value={percent(told)} color="green.8" />
        <Progress.Section value={percent(picked - told)} color="harbour.4" />
      </Progress.Root>
      <Text size="xs" c="dimmed" mt={4}>
        {t.cases.progress(picked, told, moves.length)}
      </Text>
    </div>
  );
}
