import { Anchor, Badge, Stack, Text } from "@mantine/core";
import type { Finding } from "../../api/processes";
import { Empty } from "../../components/Empty";
import { useStudioText } from "../../text/studio";
import { reveal, type Modeler } from "./modeler";

export function FindingsPanel({ modeler, findings }: { modeler: Modeler; findings: Finding[] }) {
  const s = useStudioText().findings;
  if (findings.length === 0) return <Empty icon="check" title={s.none} />;
  return (
    <Stack gap="sm">
      {findings.map(({ severity, element, message }, i) => (
        <div key={i}>
          <Badge color={severity === "error" ? "red" : "yellow"}>{s[severity]}</Badge>
          {element ? (
            <Anchor
              component="button"
              display="block"
              ta="left"
              size="sm"
              onClick={() => reveal(modeler, element)}
            >
              {message}
            </Anchor>
          ) : (
            <Text size="sm">{message}</Text>
          )}
        </div>
      ))}
    </Stack>
  );
}
