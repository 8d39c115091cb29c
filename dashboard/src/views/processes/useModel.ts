import { useDebouncedValue, useForceUpdate } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, useState } from "react";
import { checkQuery, type Finding } from "../../api/processes";
import { elementsOf } from "../../canvas/elements";
import { useStudioText } from "../../text/studio";
import { rootOf, xmlOf, type Modeler } from "./modeler";

/** What is on the canvas now: the file, the selected shape, and what is wrong with it. */
export function useModel(modeler: Modeler, unread: string[], onEdit: (xml: string) => void) {
  const s = useStudioText().findings;
  const redraw = useForceUpdate();
  const [xml, setXml] = useState("");
  const edited = useRef(onEdit);
  useEffect(() => {
    edited.current = onEdit;
  });

  useEffect(() => {
    const changed = () =>
      void xmlOf(modeler).then((saved) => {
        setXml(saved);
        edited.current(saved);
      });
    void xmlOf(modeler).then(setXml);
    modeler.on("commandStack.changed", changed);
    modeler.on(["selection.changed", "root.set"], redraw);
    return () => {
      modeler.off("commandStack.changed", changed);
      modeler.off(["selection.changed", "root.set"], redraw);
    };
  }, [modeler, redraw]);

  const [settled] = useDebouncedValue(xml, 250, { leading: true });
  const check = useQuery({ ...checkQuery(settled), enabled: settled !== "" });

  // The engine runs what is in the file, so nothing may be there that cannot be seen.
  const undrawn = useMemo(
    () =>
      elementsOf(xml).filter(
        ({ id, tag }) => tag !== "process" && !modeler.get("elementRegistry").get(id),
      ),
    [modeler, xml],
  );
  const findings: Finding[] = [
    ...undrawn.map(({ id }) => ({
      severity: "error" as const,
      line: 0,
      element: "",
      message: s.undrawn(id),
    })),
    ...unread.map((words) => ({
      severity: "warning" as const,
      line: 0,
      element: "",
      message: s.unread(words),
    })),
    ...(check.data ?? []),
  ].sort((one, other) => one.severity.localeCompare(other.severity));

  const [selected] = modeler.get("selection").get();
  const shape = selected?.labelTarget ?? selected ?? rootOf(modeler);
  return { xml, shape, findings, check };
}
