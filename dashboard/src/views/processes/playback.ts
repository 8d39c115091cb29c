import type { TraceLine } from "../../api/processes";

const MOVES = new Set<TraceLine["what"]>([
  "entered",
  "completed",
  "terminated",
  "merged",
  "incident_raised",
]);

/** The lines of a trace at which something is seen to move. */
export const stepsOf = (trace: TraceLine[]) =>
  trace.filter(
    ({ what, auxiliary }) => MOVES.has(what) && (!auxiliary || what === "incident_raised"),
  );

/** The elements of the processes `drawn`, as they stand after these steps. */
export function standingAfter(steps: TraceLine[], drawn: Set<string>) {
  const reached = new Set<string>();
  const tokens = new Map<number, string>();
  const stuck = new Map<number, string>();
  for (const { what, key, element, process } of steps) {
    if (!drawn.has(process)) continue;
    tokens.delete(key);
    stuck.delete(key);
    if (what === "incident_raised") stuck.set(key, element);
    if (what !== "entered") continue;
    tokens.set(key, element);
    reached.add(element);
  }
  return { reached: [...reached], tokens: [...tokens.values()], stuck: [...stuck.values()] };
}

/** Such as "+26:05:00". */
export function describeOffset(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const two = (part: number) => String(Math.floor(part)).padStart(2, "0");
  return `+${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
}
