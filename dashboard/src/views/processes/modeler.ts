import "bpmn-js/dist/assets/bpmn-font/css/bpmn.css";

import BpmnModeler from "bpmn-js/lib/Modeler";
import zeebe from "zeebe-bpmn-moddle/resources/zeebe.json";
import { DIAGRAM_OPTIONS, type Part, type Services, type Shape } from "../../canvas/diagram";

type Values = Record<string, unknown>;

interface ModelerServices extends Services {
  bpmnFactory: { create: (type: string, values?: Values) => Part };
  bpmnReplace: { replaceElement: (shape: Shape, target: { type: string }) => Shape };
  commandStack: {
    register: (command: string, handler: { preExecute: (work: () => void) => void }) => void;
    execute: (command: string, context: unknown) => void;
    undo: () => void;
    redo: () => void;
    canUndo: () => boolean;
    canRedo: () => boolean;
  };
  modeling: {
    updateProperties: (shape: Shape, values: Values) => void;
    updateModdleProperties: (shape: Shape, part: Part, values: Values) => void;
  };
  selection: { get: () => Shape[]; select: (shape: Shape | null) => void };
}

export type Modeler = BpmnModeler<ModelerServices>;

const attribute = (name: string, owner: string) => ({
  name: `With_${name}`,
  isAbstract: true,
  extends: [owner],
  properties: [{ name, isAttr: true, type: "String" }],
});

const quayside = {
  name: "Quayside",
  prefix: "quayside",
  uri: "urn:quayside:bpmn",
  // Or the elements that it extends would be written with a capital.
  xml: { tagAlias: "lowerCase" },
  types: [
    attribute("role", "bpmn:Process"),
    attribute("assignment", "bpmn:UserTask"),
    attribute("timeToLive", "bpmn:Message"),
  ],
};

/** `translate` gives bpmn-js's own English words in the user's language. */
export function makeModeler(container: HTMLElement, translate: (words: string) => string): Modeler {
  const fill = (words: string, values: Record<string, string> = {}) =>
    translate(words).replace(/{(\w+)}/g, (place, name: string) => values[name] ?? place);
  const modeler = new BpmnModeler<ModelerServices>({
    ...DIAGRAM_OPTIONS,
    container,
    moddleExtensions: { zeebe, quayside },
    additionalModules: [{ translate: ["value", fill] }],
  });
  modeler.get("commandStack").register("asOne", { preExecute: (work) => work() });
  return modeler;
}

/** What `work` changes is undone in one step. */
export const asOneStep = (modeler: Modeler, work: () => void) =>
  modeler.get("commandStack").execute("asOne", work);

export async function xmlOf(modeler: Modeler): Promise<string> {
  return (await modeler.saveXML({ format: true })).xml ?? "";
}

export const rootOf = (modeler: Modeler) =>
  modeler.get("canvas").getRootElement() as unknown as Shape;

/** Selects it and brings it into view. What is not drawn, such as the process, selects nothing. */
export function reveal(modeler: Modeler, id: string) {
  const shape = modeler.get("elementRegistry").get(id);
  if (shape?.parent) modeler.get("canvas").scrollToElement(id);
  modeler.get("selection").select(shape?.parent ? shape : null);
}
