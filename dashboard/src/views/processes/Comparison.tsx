import { Badge, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { useMemo } from "react";
import { changesBetween, type Change } from "../../canvas/elements";
import type { Mark } from "../../canvas/marks";
import { Viewer } from "../../canvas/Viewer";
import { Row, Rows } from "../../components/Section";
import { useStudioText } from "../../text/studio";

const COLORS = { added: "green", changed: "yellow", removed: "red" };
const SIGNS = { added: "+", changed: "~", removed: "−" };

interface Side {
  label: string;
  xml: string;
}

/** Two files side by side, with what would run differently. Moving a shape is no change. */
export function Comparison({ before, after }: { before: Side; after: Side }) {
  const s = useStudioText().versions;
  const changes = useMemo(() => changesBetween(before.xml, after.xml), [before.xml, after.xml]);
  const drawing = ({ label, xml }: Side, absent: Change["kind"]) => {
    const marks = changes
      .filter(({ kind }) => kind !== absent)
      .map(({ element: { id, tag }, kind }): Mark => ({
        element: id,
        tone: kind,
        badge: tag === "sequenceFlow" ? undefined : { text: SIGNS[kind], title: s.kinds[kind] },
      }));
    return (
      <div>
        <Text size="sm" fw={600} mb={4}>
          {label}
        </Text>
        <Paper h="min(340px, 32dvh)" style={{ overflow: "hidden" }}>
          <Viewer
            label={label}
            xml={xml}
            marks={marks}
            focus={marks.find(({ badge }) => badge)?.element}
          />
        </Paper>
      </div>
    );
  };
  return (
    <Stack>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {drawing(before, "added")}
        {drawing(after, "removed")}
      </SimpleGrid>
      <Changes changes={changes} />
    </Stack>
  );
}

export function Changes({ changes }: { changes: Change[] }) {
  const s = useStudioText().versions;
  if (changes.length === 0)
    return (
      <Text size="sm" c="dimmed">
        {s.same}
      </Text>
    );
  const titleOf = ({ id, name, tag, settings }: Change["element"]) =>
    name ||
    (tag === "sequenceFlow"
      ? [settings.get("sourceRef"), settings.get("targetRef")].join(" → ")
      : id);
  return (
    <Rows>
      {changes.map(({ element, kind, settings }) => (
        <Row
          key={element.id}
          title={titleOf(element)}
          detail={settings.map(({ name, before, after }) => (
            <div key={name}>
              {name}: {before && <del>{before}</del>} {after && <ins>{after}</ins>}
            </div>
          ))}
        >
          <Badge color={COLORS[kind]}>{s.kinds[kind]}</Badge>
        </Row>
      ))}
    </Rows>
  );
}
