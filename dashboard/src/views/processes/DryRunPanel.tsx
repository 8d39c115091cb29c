import {
  ActionIcon,
  Badge,
  Button,
  Code,
  Group,
  NativeSelect,
  Slider,
  Stack,
  Text,
} from "@mantine/core";
import { useReducedMotion } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import { dryRun, type DryRun } from "../../api/processes";
import type { Shape } from "../../canvas/diagram";
import { elementsOf } from "../../canvas/elements";
import { tokenMarks, useMarks, type Mark } from "../../canvas/marks";
import { ErrorAlert } from "../../components/ErrorAlert";
import { Folded } from "../../components/Folded";
import { choicesOf } from "../../components/form/draft";
import { Icon } from "../../components/Icon";
import { JsonEditor, parseObject } from "../../components/JsonEditor";
import { useStudioText } from "../../text/studio";
import { xmlOf, type Modeler } from "./modeler";
import { describeOffset, standingAfter, stepsOf } from "./playback";

const STEP_MS = 350;
const COLORS = { completed: "green", waiting: "yellow", incident: "red", endless: "red" };
/** The results that can be given to a task with one choice. */
const OUTCOMES = {
  completes: {},
  slow: { after: "PT4H" },
  never: { never: true },
  review: { error: "review" },
  fails: { failure: "failed" },
};

interface Props {
  modeler: Modeler;
  shape: Shape;
  scenario: string;
  onScenario: (scenario: string) => void;
}

export function DryRunPanel({ modeler, shape, scenario, onScenario }: Props) {
  const s = useStudioText().dryRun;
  const run = useMutation({
    mutationFn: async () => {
      const xml = await xmlOf(modeler);
      return { xml, result: await dryRun(xml, parseObject(scenario)) };
    },
  });
  const { reset } = run;
  // Its tokens would stand on a drawing that they never ran in.
  useEffect(() => {
    modeler.on("commandStack.changed", reset);
    return () => modeler.off("commandStack.changed", reset);
  }, [modeler, reset]);

  return (
    <Stack gap="sm">
      <Text size="xs" c="dimmed">
        {s.hint}
      </Text>
      {/(User|Service)Task$/.test(shape.type) && (
        <Outcome shape={shape} scenario={scenario} onScenario={onScenario} />
      )}
      <JsonEditor label={s.scenario} rows={4} value={scenario} onChange={onScenario} />
      <Button
        leftSection={<Icon name="play" size={14} />}
        loading={run.isPending}
        onClick={() => run.mutate()}
      >
        {s.run}
      </Button>
      <ErrorAlert error={run.error} />
      {run.data && <Playback key={run.submittedAt} modeler={modeler} {...run.data} />}
    </Stack>
  );
}

function Outcome({ shape, scenario, onScenario }: Omit<Props, "modeler">) {
  const s = useStudioText().dryRun;
  let parsed: { results?: Record<string, unknown> };
  try {
    parsed = parseObject(scenario);
  } catch {
    return null;
  }
  const given = JSON.stringify(parsed.results?.[shape.id] ?? {});
  const chosen = Object.entries(OUTCOMES).find(
    ([, result]) => JSON.stringify(result) === given,
  )?.[0];
  return (
    <NativeSelect
      label={shape.businessObject.name ?? shape.id}
      data={[...choicesOf(s.outcomes), ...(chosen ? [] : [{ value: "", label: s.asWritten }])]}
      value={chosen ?? ""}
      onChange={({ target }) => {
        const results = {
          ...parsed.results,
          [shape.id]: OUTCOMES[target.value as keyof typeof OUTCOMES],
        };
        onScenario(JSON.stringify({ ...parsed, results }, null, 2));
      }}
    />
  );
}

function Playback({ modeler, xml, result }: { modeler: Modeler; xml: string; result: DryRun }) {
  const { dryRun: s, canvas, records } = useStudioText();
  const steps = useMemo(() => stepsOf(result.trace), [result]);
  const elements = useMemo(() => elementsOf(xml), [xml]);
  const isStill = useReducedMotion(false, { getInitialValueInEffect: false });
  const [place, setPlace] = useState(isStill ? steps.length : 1);
  const [wantsPlay, setPlaying] = useState(!isStill);
  const playing = wantsPlay && place < steps.length;

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => setPlace(place + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, place]);

  const drawn = new Set(elements.filter(({ tag }) => tag === "process").map(({ id }) => id));
  const { reached, tokens, stuck } = standingAfter(steps.slice(0, place), drawn);
  const marks = [
    ...reached.map((element): Mark => ({ element, tone: "reached" })),
    ...tokenMarks(tokens, "token", canvas.token),
    ...tokenMarks(stuck, "error", canvas.incident),
  ];
  useMarks(modeler, marks, xml);

  function toggle() {
    if (place === steps.length) setPlace(1);
    setPlaying(!playing);
  }

  const step = steps[place - 1];
  const own =
    step && drawn.has(step.process) ? elements.find(({ id }) => id === step.element) : undefined;
  const name = own?.name ?? "";
  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap">
        <ActionIcon variant="default" aria-label={playing ? s.pause : s.play} onClick={toggle}>
          <Icon name={playing ? "pause" : "play"} size={14} />
        </ActionIcon>
        <Slider
          flex={1}
          thumbLabel={s.step}
          label={null}
          min={1}
          max={steps.length}
          value={place}
          onChange={(value) => {
            setPlaying(false);
            setPlace(value);
          }}
        />
        <Text size="xs" c="dimmed">
          {place}/{steps.length}
        </Text>
      </Group>
      {step && (
        <Text size="sm" mih={42}>
          {describeOffset(step.at_ms)} · <b>{name || step.element}</b> · {records[step.what]}
          {typeof step.detail === "string" && `: ${step.detail}`}
        </Text>
      )}
      <Group gap="xs">
        <Badge color={COLORS[result.status]}>{s.statuses[result.status]}</Badge>
        {result.cut && <Badge color="gray">{s.cut}</Badge>}
      </Group>
      <Folded label={s.variables}>
        <Code block>{JSON.stringify(result.variables ?? {}, null, 2)}</Code>
      </Folded>
    </Stack>
  );
}
