import { Badge, Button, Group, Paper, Stack, TextInput, Title } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { judgeContainer } from "../../numbers/container";
import { sizeTypeName } from "../../numbers/sizeType";
import { useText } from "../../text/language";
import { sourcesDisagree, type Box, type Field } from "./boxes";
import { MoveChoice } from "./MoveChoice";
import { NumberEditor } from "./NumberEditor";

interface Props {
  box: Box;
  position: number;
  caseId: number | null;
  /** The task's, which decides what an answer may do. */
  role: string;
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

export function BoxEditor({
  box,
  position,
  caseId,
  role,
  focus,
  moveNeeded,
  onChange,
  onRemove,
}: Props) {
  const t = useText();
  const [moveWanted, { open: wantMove }] = useDisclosure();
  const choosingMove =
    moveNeeded || moveWanted || !box.draft?.container.value || box.move !== undefined;
  const verdict = judgeContainer(box.container);
  // Approving confirms the seal too, even where the task was raised for the container.
  const sealSources = box.draft?.seal.sources ?? [];
  const sealDisputed = sourcesDisagree(sealSources);
  const size = box.draft?.size_type.value;

  return (
    <Paper component="section" aria-label={t.review.box(position)} p="sm">
      <Stack gap="sm">
        <Group gap="xs">
          <Title order={3}>{t.review.box(position)}</Title>
          {size && <Badge color="gray">{t.review.sizeRead(sizeTypeName(size))}</Badge>}
          {onRemove && (
            <Button variant="subtle" color="red" size="compact-xs" ml="auto" onClick={onRemove}>
              {t.review.removeBox}
            </Button>
          )}
        </Group>
        {caseId !== null && choosingMove && (
          <MoveChoice
            caseId={caseId}
            box={box}
            mayAdd={role === "customer_service" || role === "supervisor"}
            onChange={onChange}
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
          sources={sealSources}
          note={sealDisputed ? t.review.sealDisputed : t.review.sealHint}
          tone={sealDisputed ? "doubtful" : "plain"}
          autoFocus={focus === "seal"}
          onChange={(seal) => onChange({ ...box, seal })}
        />
        {role === "supervisor" && (
          <TextInput
            label={t.review.override}
            description={t.review.overrideHint}
            maxLength={500}
            value={box.overrideReason ?? ""}
            onChange={({ target }) => onChange({ ...box, overrideReason: target.value })}
          />
        )}
        {caseId !== null && !choosingMove && (
          <Button variant="subtle" size="compact-xs" ml="auto" onClick={wantMove}>
            {t.review.chooseMove}
          </Button>
        )}
      </Stack>
    </Paper>
  );
}
