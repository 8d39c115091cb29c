import { Badge, Button, Group, Paper, Stack, Title } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { judgeContainer } from "../../numbers/container";
import { sizeTypeName } from "../../numbers/sizeType";
import { useText } from "../../text/language";
import type { Box, Field } from "./boxes";
import { MoveChoice } from "./MoveChoice";
import { NumberEditor } from "./NumberEditor";

interface Props {
  box: Box;
  position: number;
  caseId: number | null;
  focus?: Field;
  moveNeeded: boolean;
  onChange: (box: Box) => void;
  onRemove?: () => void;
}

const TONES = {
  empty: "plain",
  incomplete: "plain",
  malformed: "bad",
  wrong_digit: "bad",
  valid: "good",
} as const;

export function BoxEditor({ box, position, caseId, focus, moveNeeded, onChange, onRemove }: Props) {
  const t = useText();
  const [moveWanted, { open: wantMove }] = useDisclosure();
  const choosingMove = moveNeeded || moveWanted || box.moveId !== undefined;
  const verdict = judgeContainer(box.container);
  const size = box.draft?.size_type.value;

  return (
    <Paper component="section" aria-label={t.review.box(position)} p="sm">
      <Stack gap="sm">
        <Group gap="xs">
          <Title order={3}>{t.review.box(position)}</Title>
          {size && <Badge color="gray">{t.review.sizeRead(sizeTypeName(size))}</Badge>}
          <Group gap={4} ml="auto">
            {caseId !== null && !choosingMove && (
              <Button variant="subtle" size="compact-xs" onClick={wantMove}>
                {t.review.chooseMove}
              </Button>
            )}
            {onRemove && (
              <Button variant="subtle" color="red" size="compact-xs" onClick={onRemove}>
                {t.review.removeBox}
              </Button>
            )}
          </Group>
        </Group>
        {caseId !== null && choosingMove && (
          <MoveChoice
            caseId={caseId}
            box={box}
            onChange={(moveId) => onChange({ ...box, moveId })}
          />
        )}
        <NumberEditor
          label={t.common.container}
          required
          value={box.container}
          sources={box.draft?.container.sources ?? []}
          note={t.review.verdicts[verdict]}
          tone={TONES[verdict]}
          autoFocus={focus === "container"}
          onChange={(container) => onChange({ ...box, container })}
        />
        <NumberEditor
          label={t.common.seal}
          value={box.seal}
          sources={box.draft?.seal.sources ?? []}
          note={t.review.sealHint}
          tone="plain"
          autoFocus={focus === "seal"}
          onChange={(seal) => onChange({ ...box, seal })}
        />
      </Stack>
    </Paper>
  );
}
