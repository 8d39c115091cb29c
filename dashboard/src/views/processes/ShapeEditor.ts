import type { Part, Shape } from "../../canvas/diagram";
import type { Modeler } from "./modeler";

type Values = Record<string, unknown>;

export const textAt = (part: Part | undefined, name: string) =>
  (part?.get(name) as string | undefined) ?? "";
export const partAt = (part: Part | undefined, name: string) => part?.get(name) as Part | undefined;
export const partsAt = (part: Part | undefined, name: string) =>
  (part?.get(name) as Part[] | undefined) ?? [];

export const extensionOf = (owner: Part | undefined, type: string) =>
  partsAt(partAt(owner, "extensionElements"), "values").find(({ $type }) => $type === type);

/** Changes what lies behind one shape, by commands that can be undone. */
export class ShapeEditor {
  constructor(
    readonly modeler: Modeler,
    readonly shape: Shape,
  ) {}

  create(type: string, parent: Part, values: Values = {}): Part {
    return Object.assign(this.modeler.get("bpmnFactory").create(type, values), { $parent: parent });
  }

  /** An empty text takes the attribute away. */
  set(part: Part, values: Values) {
    const changes = Object.fromEntries(
      Object.entries(values).map(([name, value]) => [name, value === "" ? undefined : value]),
    );
    const modeling = this.modeler.get("modeling");
    // Only this one redraws labels and keeps ids in step.
    if (part === this.shape.businessObject) modeling.updateProperties(this.shape, changes);
    else modeling.updateModdleProperties(this.shape, part, changes);
  }

  setExpression(owner: Part, name: string, body: string) {
    this.set(owner, { [name]: body && this.create("bpmn:FormalExpression", owner, { body }) });
  }

  /** Adds it if the owner has none. */
  extension(owner: Part, type: string): Part {
    const found = extensionOf(owner, type);
    if (found) return found;
    const list = partAt(owner, "extensionElements") ?? this.create("bpmn:ExtensionElements", owner);
    const added = this.create(type, list);
    this.set(owner, { extensionElements: list });
    this.set(list, { values: [...partsAt(list, "values"), added] });
    return added;
  }

  removeExtensions(owner: Part, types: string[]) {
    const list = partAt(owner, "extensionElements");
    if (list)
      this.set(list, {
        values: partsAt(list, "values").filter(({ $type }) => !types.includes($type)),
      });
  }

  /** The file's message, signal, error or escalation that has this name or code, added if new. */
  rootElement(type: string, member: string, value: string): Part {
    const definitions = this.modeler.getDefinitions() as Part;
    const roots = partsAt(definitions, "rootElements");
    const found = roots.find((root) => root.$type === type && textAt(root, member) === value);
    if (found) return found;
    const added = this.create(type, definitions, { name: value, [member]: value });
    this.set(definitions, { rootElements: [...roots, added] });
    return added;
  }
}
