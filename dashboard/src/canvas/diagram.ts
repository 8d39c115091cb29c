// What the viewer and the modeler share of bpmn-js.
import "bpmn-js/dist/assets/diagram-js.css";
import "bpmn-js/dist/assets/bpmn-js.css";
import "./canvas.css";

import type BaseViewer from "bpmn-js/lib/BaseViewer";
import type Canvas from "diagram-js/lib/core/Canvas";
import type Overlays from "diagram-js/lib/features/overlays/Overlays";
import { withFlowsListed } from "./elements";

/** A part of the model. bpmn-js leaves these untyped. */
export interface Part {
  $type: string;
  $parent?: Part;
  $instanceOf: (type: string) => boolean;
  get: (name: string) => unknown;
  id?: string;
  name?: string;
}

/** A part as it is drawn. */
export interface Shape {
  id: string;
  type: string;
  businessObject: Part;
  incoming?: Shape[];
  outgoing?: Shape[];
  source?: Shape;
  target?: Shape;
  parent?: Shape;
  labelTarget?: Shape;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
}

export interface Services {
  canvas: Canvas;
  overlays: Overlays;
  elementRegistry: { get: (id: string) => Shape | undefined; getAll: () => Shape[] };
}

export type Diagram = BaseViewer<Services>;

const FONT = { fontFamily: "system-ui, sans-serif" };

export const DIAGRAM_OPTIONS = {
  bpmnRenderer: { defaultFillColor: "var(--bio-surface)", defaultStrokeColor: "var(--bio-text)" },
  textRenderer: { defaultStyle: FONT, externalStyle: FONT },
};

/** A file that was written by hand may have no drawing. */
export async function withDrawing(xml: string): Promise<string> {
  if (/[<:]BPMNShape\b/.test(xml)) return xml;
  return (await import("bpmn-auto-layout")).layoutProcess(withFlowsListed(xml));
}

/** Labels are hard to read below this. */
const LEGIBLE = 0.6;

/** Shows all of it; or, if that would be too small to read, the place of the shape `focus`. */
export function fit(diagram: Diagram, focus?: string) {
  const canvas = diagram.get("canvas");
  canvas.resized();
  const { inner, outer } = canvas.viewbox();
  if (outer.width === 0 || inner.width === 0) return;
  const margin = Math.min(110, outer.width / 20);
  const whole = Math.min(
    1,
    (outer.width - 2 * margin) / inner.width,
    (outer.height - 48) / inner.height,
  );
  const shape = focus && whole < LEGIBLE ? diagram.get("elementRegistry").get(focus) : undefined;
  const scale = shape ? LEGIBLE : whole;
  const { x = 0, y = 0, width = 0, height = 0 } = shape ?? inner;
  const view = { width: outer.width / scale, height: outer.height / scale };
  const centre = { x: x + width / 2, y: y + height / 2 };
  // No more empty space on a side than the drawing leaves.
  const start = (middle: number, size: number, first: number, length: number) =>
    size >= length + 80
      ? first + (length - size) / 2
      : Math.max(first - 40, Math.min(middle - size / 2, first + length + 40 - size));
  canvas.viewbox({
    ...view,
    x: start(centre.x, view.width, inner.x, inner.width),
    y: start(centre.y, view.height, inner.y, inner.height),
  });
}
