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

const MARGIN = 24;

/** Shows all of it; or, if that would be too small to read, the place of the shape `focus`. */
export function fit(diagram: Diagram, focus?: string) {
  const canvas = diagram.get("canvas");
  canvas.resized();
  const { inner, outer } = canvas.viewbox();
  if (outer.width === 0 || inner.width === 0) return;
  const left = MARGIN + (canvas.getContainer().querySelector(".djs-palette")?.clientWidth ?? 0);
  const room = { width: outer.width - left - MARGIN, height: outer.height - 2 * MARGIN };
  const whole = Math.min(1, room.width / inner.width, room.height / inner.height);
  const shape = focus && whole < LEGIBLE ? diagram.get("elementRegistry").get(focus) : undefined;
  const scale = shape ? LEGIBLE : whole;
  const { x = 0, y = 0, width = 0, height = 0 } = shape ?? inner;
  // Around `middle`, but with no empty space while the drawing goes on at the other side.
  const start = (middle: number, size: number, first: number, length: number) =>
    size >= length
      ? first + (length - size) / 2
      : Math.max(first, Math.min(middle - size / 2, first + length - size));
  canvas.viewbox({
    x: start(x + width / 2, room.width / scale, inner.x, inner.width) - left / scale,
    y: start(y + height / 2, room.height / scale, inner.y, inner.height) - MARGIN / scale,
    width: outer.width / scale,
    height: outer.height / scale,
  });
}
