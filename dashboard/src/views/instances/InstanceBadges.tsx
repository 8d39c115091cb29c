import { Badge } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import type { Definition, Instance } from "../../api/processes";
import { incidentsQuery } from "../../api/queries";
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
  const { instances: s, canvas } = useStudioText();
  const { data: incidents } = useInfiniteQuery({ ...incidentsQuery, refetchOnMount: false });
  const isStuck = incidents?.some(({ instance_id }) => instance_id === instance.id);
  return (
    <>
      {isStuck && <Badge color="red">{canvas.incident}</Badge>}
      {canMigrate(instance) && <Badge color="yellow">{s.outdated}</Badge>}
      <Badge color={COLORS[instance.status]}>{s.statuses[instance.status]}</Badge>
    </>
  );
}
