import { Badge } from "@mantine/core";
import type { Definition, Instance } from "../../api/processes";
import { useStudioText } from "../../text/studio";

const COLORS = { active: "green", suspended: "yellow", completed: "gray", cancelled: "gray" };

export const isLive = ({ status }: Instance) => status === "active" || status === "suspended";
export const canMigrate = (instance: Instance) => instance.outdated && isLive(instance);

/** Such as "Export · SGN2001". */
export function titleOf(
  { id, process, reference, business_id }: Instance,
  definitions: Definition[],
) {
  const name = definitions.find((one) => one.process === process)?.name ?? "";
  return `${name || process} · ${reference ?? business_id ?? `#${id}`}`;
}

export function InstanceBadges({ instance }: { instance: Instance }) {
  const s = useStudioText().instances;
  return (
    <>
      {canMigrate(instance) && <Badge color="yellow">{s.outdated}</Badge>}
      <Badge color={COLORS[instance.status]}>{s.statuses[instance.status]}</Badge>
    </>
  );
}
