import { useEffect } from "react";
import type { Diagram, Shape } from "./diagram";

export interface Mark {
  element: string;
  tone: "reached" | "token" | "error" | "warning" | "added" | "changed" | "removed";
  /** A sign or a count on its corner, and the words for it. */
  badge?: { text: string; title: string };
}

/** Keeps the marks on the shapes. `drawn` must change whenever the shapes are drawn anew. */
export function useMarks(diagram: Diagram | undefined, marks: Mark[], drawn: unknown) {
  // By value, so that a refresh which brings nothing new does not redraw.
  const wanted = JSON.stringify(marks);
  useEffect(() => {
    if (!diagram) return;
    const [canvas, overlays] = [diagram.get("canvas"), diagram.get("overlays")];
    const registry = diagram.get("elementRegistry");
    const isDrawn = ({ element }: Mark) => registry.get(element)?.parent !== undefined;
    const given = JSON.parse(wanted) as Mark[];
    const all = [...given, ...pathTo(given, registry.get.bind(registry))].filter(isDrawn);
    for (const { element, tone, badge } of all) {
      canvas.addMarker(element, `mark-${tone}`);
      if (!badge) continue;
      const html = Object.assign(document.createElement("div"), {
        className: `badge badge-${tone}`,
        textContent: badge.text,
        title: badge.title,
      });
      html.dataset.badgeOf = element;
      const position = tone === "token" ? { bottom: 11, left: -9 } : { top: -11, right: 11 };
      overlays.add(element, "badge", { html, position, scale: { min: 0.8, max: 1.2 } });
    }
    return () => {
      overlays.remove({ type: "badge" });
      for (const { element, tone } of all.filter(isDrawn))
        canvas.removeMarker(element, `mark-${tone}`);
    };
  }, [diagram, wanted, drawn]);
}

/** What a token must have passed: where it reached an element that has one way in, that way. */
function pathTo(marks: Mark[], shapeOf: (id: string) => Shape | undefined): Mark[] {
  const reached = new Set(
    marks.filter(({ tone }) => tone === "reached").map(({ element }) => element),
  );
  // The loop also visits what it adds.
  for (const id of reached) {
    const [flow, ...others] =
      shapeOf(id)?.incoming?.filter(({ type }) => type === "bpmn:SequenceFlow") ?? [];
    if (flow?.source && others.length === 0) reached.add(flow.id).add(flow.source.id);
  }
  return [...reached].map((element) => ({ element, tone: "reached" }));
}

/** A badge on each element, with the number of its tokens. */
export function tokenMarks(elements: string[], tone: "token" | "error", title: string): Mark[] {
  const counts = new Map<string, number>();
  for (const element of elements) counts.set(element, (counts.get(element) ?? 0) + 1);
  return [...counts].map(([element, count]) => ({
    element,
    tone,
    badge: { text: String(count), title },
  }));
}
