import {
  Alert,
  Button,
  CloseButton,
  Fieldset,
  Group,
  NativeSelect,
  Stack,
  Text,
  Textarea,
  TextInput,
} from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useId, useState, type KeyboardEvent } from "react";
import { catalogQuery } from "../../api/documents";
import { definitionsQuery, type Finding } from "../../api/processes";
import type { Shape } from "../../canvas/diagram";
import { Loaded } from "../../components/Loaded";
import { useRoles } from "../../components/useRoles";
import { useText } from "../../text/language";
import { useStudioText } from "../../text/studio";
import { asOneStep, reveal, rootOf, type Modeler } from "./modeler";
import { propertiesOf, type Pair, type PairsProperty, type TextProperty } from "./properties";
import { ShapeEditor } from "./ShapeEditor";

const EXAMPLES: Partial<Record<TextProperty["name"], string>> = {
  due: "PT4H",
  script: "=weight + tare",
  condition: "=weight > 20000",
  correlationKey: "=case_id",
  timeToLive: "PT1H",
  timer: "PT30M, R/P1D, 0 8 * * *",
  code: "review",
  collection: "=moves",
  item: "move",
};

interface Props {
  modeler: Modeler;
  shape: Shape;
  findings: Finding[];
}

export function PropertiesPanel({ modeler, shape, findings }: Props) {
  const s = useStudioText().properties;
  const roles = useRoles().choices;
  const processes = useQuery(definitionsQuery).data?.map(({ process }) => process) ?? [];
  return (
    <Stack gap="sm">
      <ElementChoice modeler={modeler} shape={shape} />
      {findings
        .filter(({ element }) => element === shape.id)
        .map(({ severity, message }) => (
          <Alert key={message} role="status" p="xs" color={severity === "error" ? "red" : "yellow"}>
            {message}
          </Alert>
        ))}
      <Loaded query={useQuery(catalogQuery)}>
        {(catalog) => {
          const all = propertiesOf(
            new ShapeEditor(modeler, shape),
            { catalog, roles, processes },
            s,
          );
          if (all.length === 0)
            return (
              <Text size="sm" c="dimmed">
                {s.onlyDrawn}
              </Text>
            );
          return all.map((property) =>
            "pairs" in property ? (
              <Pairs
                key={shape.id + property.name}
                {...property}
                set={(pairs) => asOneStep(modeler, () => property.set(pairs))}
              />
            ) : (
              <Single
                key={shape.id + property.name}
                {...property}
                set={(value) => asOneStep(modeler, () => property.set(value))}
              />
            ),
          );
        }}
      </Loaded>
    </Stack>
  );
}

/** Reaches every element without a mouse. */
function ElementChoice({ modeler, shape }: Omit<Props, "findings">) {
  const s = useStudioText().properties;
  const root = rootOf(modeler);
  const nameOf = (one?: Shape): string =>
    one?.source
      ? `${nameOf(one.source)} → ${nameOf(one.target)}`
      : (one?.businessObject.name ?? one?.id ?? "");
  const shapes = modeler
    .get("elementRegistry")
    .getAll()
    .filter((one) => one.parent && !one.labelTarget);
  return (
    <NativeSelect
      label={s.element}
      data={[
        { value: root.id, label: s.whole },
        ...shapes.map((one) => ({ value: one.id, label: nameOf(one) })),
      ]}
      value={shape.id}
      onChange={({ target }) => reveal(modeler, target.value)}
    />
  );
}

/**
 * What is typed, and a way to hand it to the model. A change from elsewhere, as by an undo, replaces
 * it. The echo of its own does not, since typing may have gone on meanwhile.
 */
function useTyped<T>(value: T, set: (value: T) => void) {
  const known = JSON.stringify(value);
  const [typed, setTyped] = useState(value);
  const [seen, setSeen] = useState(known);
  const [latest, setLatest] = useState(known);
  if (seen !== known) {
    setSeen(known);
    setLatest(known);
    if (latest !== known) setTyped(value);
  }
  function save(wanted: T) {
    if (JSON.stringify(wanted) === latest) return;
    setLatest(JSON.stringify(wanted));
    set(wanted);
  }
  return [typed, setTyped, save] as const;
}

function Single({ name, value, set, choices, suggestions, fits }: TextProperty) {
  const s = useStudioText().properties;
  const list = useId();
  const [typed, setTyped, save] = useTyped(value, set);
  const words = { label: s.labels[name], placeholder: EXAMPLES[name] };
  if (choices)
    return (
      <NativeSelect
        label={words.label}
        data={choices}
        value={value}
        onChange={({ target }) => set(target.value)}
      />
    );

  const isFit = fits?.(typed.trim()) ?? true;
  const commit = () => isFit && typed !== value && save(typed.trim());
  const input = {
    ...words,
    value: typed,
    error: !isFit && s.badId,
    spellCheck: false,
    onChange: ({ target }: { target: { value: string } }) => setTyped(target.value),
    onBlur: commit,
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      commit();
    },
  };
  if (!suggestions) return <Textarea {...input} autosize />;
  return (
    <>
      <TextInput {...input} list={list} autoComplete="off" />
      <datalist id={list}>
        {suggestions.map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
    </>
  );
}

function Pairs({ name, pairs, set }: PairsProperty) {
  const t = useText();
  const s = useStudioText().properties;
  const [rows, setRows, save] = useTyped(pairs, set);
  const change = (i: number, row: Pair) =>
    setRows(rows.map((old, place) => (place === i ? row : old)));

  function commit(wanted: Pair[]) {
    setRows(wanted);
    save(wanted.filter((row) => row.some((cell) => cell !== "")));
  }

  return (
    <Fieldset
      variant="unstyled"
      legend={s.labels[name]}
      styles={{ legend: { marginBottom: 2, fontWeight: 500 } }}
    >
      <Stack gap={4} onBlur={() => commit(rows)}>
        {rows.map(([left, right], i) => (
          <Group key={i} gap={4} wrap="nowrap" align="start">
            <TextInput
              size="xs"
              flex={2}
              aria-label={s.variable}
              placeholder={s.variable}
              value={left}
              onChange={({ target }) => change(i, [target.value, right])}
            />
            <Textarea
              size="xs"
              flex={3}
              autosize
              spellCheck={false}
              aria-label={s.value}
              placeholder={name === "headers" ? s.value : "=…"}
              value={right}
              onChange={({ target }) => change(i, [left, target.value])}
            />
            <CloseButton
              aria-label={`${t.common.remove} ${left}`}
              onClick={() => commit(rows.filter((_, place) => place !== i))}
            />
          </Group>
        ))}
      </Stack>
      <Button
        variant="subtle"
        size="compact-xs"
        mt={2}
        onClick={() => setRows([...rows, ["", ""]])}
      >
        {t.form.addRow}
      </Button>
    </Fieldset>
  );
}
