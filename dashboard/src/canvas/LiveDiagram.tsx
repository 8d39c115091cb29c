import { Badge, Group, NativeSelect, Paper, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import {
  enteredQuery,
  fileQuery,
  instanceQuery,
  type EnteredProcess,
  type Token,
} from "../api/processes";
import { Loaded } from "../components/Loaded";
import { useStudioText } from "../text/studio";
import { tokenMarks, type Mark } from "./marks";
import { Viewer } from "./Viewer";

export function LiveDiagram({ instanceId }: { instanceId: number }) {
  const entered = useQuery(enteredQuery(instanceId));
  return (
    <Loaded query={useQuery(instanceQuery(instanceId))}>
      {({ instance, tokens }) => (
        <Loaded query={entered}>
          {(processes) => (
            <Processes root={instance.process} processes={processes} tokens={tokens} />
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

interface Props {
  root: string;
  processes: EnteredProcess[];
  tokens: Token[];
}

function Processes({ root, processes, tokens }: Props) {
  const s = useStudioText().canvas;
  const [chosen, choose] = useState(root);
  const shown = processes.find(({ process }) => process === chosen) ?? processes[0];
  if (!shown) return null;

  const parents = new Set(tokens.map(({ parent }) => parent));
  const waitingIn = (id: string) =>
    tokens.filter(({ key, process }) => process === id && !parents.has(key));
  const choices = [...processes]
    .sort((one, other) => Number(other.process === root) - Number(one.process === root))
    .map(({ process, name }) => {
      const count = waitingIn(process).length;
      return { value: process, label: (name || process) + (count ? ` (${count})` : "") };
    });
  const incidents = tokens.filter(({ waiting_for }) => waiting_for === "incident").length;

  function enterCall(element: string) {
    const calls = tokens.filter((one) => one.process === shown?.process && one.element === element);
    const called = tokens.find(
      ({ parent, process }) =>
        process !== shown?.process && calls.some(({ key }) => key === parent),
    );
    if (called) choose(called.process);
  }

  return (
    <Paper style={{ overflow: "hidden" }}>
      <Group p="xs" gap="xs" style={{ borderBottom: "var(--line)" }}>
        <NativeSelect
          size="xs"
          aria-label={s.process}
          data={choices}
          value={shown.process}
          onChange={({ target }) => choose(target.value)}
        />
        <Badge color="gray">{s.version(shown.version)}</Badge>
        {incidents > 0 && <Badge color="red">{s.incidents(incidents)}</Badge>}
        <Text size="xs" c="dimmed" ml="auto">
          {s.legend}
        </Text>
      </Group>
      <div style={{ display: "flex", height: "min(440px, 55dvh)" }}>
        <Drawing key={shown.process} shown={shown} tokens={tokens} onClick={enterCall} />
      </div>
    </Paper>
  );
}

function Drawing({
  shown,
  tokens,
  onClick,
}: {
  shown: EnteredProcess;
  tokens: Token[];
  onClick: (element: string) => void;
}) {
  const s = useStudioText().canvas;
  const byKey = new Map(tokens.map((token) => [token.key, token]));
  // An incident in a called workflow shows on the call too.
  const stuck = new Set<number>();
  for (const token of tokens.filter(({ waiting_for }) => waiting_for === "incident")) {
    for (let at: Token | undefined = token; at; at = byKey.get(at.parent)) stuck.add(at.key);
  }
  // A sub-process or a loop holds a token for each of those inside it.
  const holders = new Set(
    tokens.filter(({ process }) => process === shown.process).map(({ parent }) => parent),
  );
  const here = tokens.filter(({ key, process }) => process === shown.process && !holders.has(key));
  const elementsOf = (isStuck: boolean) =>
    here.filter(({ key }) => stuck.has(key) === isStuck).map(({ element }) => element);
  const marks: Mark[] = [
    ...[...shown.reached, ...here.map(({ element }) => element)].map((element): Mark => ({
      element,
      tone: "reached",
    })),
    ...tokenMarks(elementsOf(false), "token", s.token),
    ...tokenMarks(elementsOf(true), "error", s.incident),
  ];
  return (
    <Loaded query={useQuery(fileQuery(shown.process, shown.version))}>
      {(xml) => (
        <Viewer
          label={s.diagram(shown.name || shown.process)}
          xml={xml}
          marks={marks}
          focus={elementsOf(true)[0] ?? elementsOf(false).at(-1)}
          onClick={onClick}
        />
      )}
    </Loaded>
  );
}
