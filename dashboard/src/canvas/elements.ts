// A BPMN file as the engine sees it: its elements and their settings, without the drawing.

const MODEL = "http://www.omg.org/spec/BPMN/20100524/MODEL";
const RUNS =
  /^(process|subProcess|adHocSubProcess|transaction|callActivity|task|sequenceFlow|\w+(Task|Event|Gateway))$/;

export interface FileElement {
  id: string;
  name: string;
  /** Such as "userTask". */
  tag: string;
  /** By path, such as "taskDefinition.type". */
  settings: Map<string, string>;
}

const runs = (node: Element) => node.namespaceURI === MODEL && RUNS.test(node.localName);

export function elementsOf(xml: string): FileElement[] {
  if (xml === "") return [];
  const file = new DOMParser().parseFromString(xml, "application/xml");
  const roots = new Map([...file.documentElement.children].map((root) => [root.id, root]));
  return [...file.getElementsByTagNameNS(MODEL, "*")].filter(runs).map((node) => {
    const settings = new Map([["type", node.localName]]);
    if (node.parentElement && runs(node.parentElement)) settings.set("in", node.parentElement.id);
    addSettings(node, "", settings, roots);
    return { id: node.id, name: node.getAttribute("name") ?? "", tag: node.localName, settings };
  });
}

// A tool writes these out or leaves them away as it likes.
const DEFAULTS = new Set([
  "cancelActivity=true",
  "isInterrupting=true",
  "isSequential=false",
  "triggeredByEvent=false",
  "isForCompensation=false",
]);

function addSettings(
  node: Element,
  path: string,
  settings: Map<string, string>,
  roots: Map<string, Element>,
) {
  const add = (name: string, value: string) => {
    const before = settings.get(name);
    settings.set(name, before ? `${before}, ${value}` : value);
  };
  for (const { localName, name, value } of node.attributes) {
    if (/^(id$|xmlns|xsi:)/.test(name) || DEFAULTS.has(`${name}=${value}`)) continue;
    // A message, signal or error stands apart in the file, and counts where it is used.
    const root = /^(message|signal|error|escalation)Ref$/.test(name) && roots.get(value);
    if (root) addSettings(root, `${root.localName}.`, settings, new Map());
    else add(path + localName, value);
  }
  if (
    path &&
    node.children.length === 0 &&
    (node.textContent.trim() || node.localName.endsWith("Definition"))
  )
    add(path.slice(0, -1), node.textContent.trim() || "✓");
  for (const child of node.children) {
    if (runs(child) || ["incoming", "outgoing"].includes(child.localName)) continue;
    const step = child.localName === "extensionElements" ? "" : `${child.localName}.`;
    addSettings(child, path + step, settings, roots);
  }
}

/** An element need not list its flows, but the layout follows only those that are listed. */
export function withFlowsListed(xml: string): string {
  const file = new DOMParser().parseFromString(xml, "application/xml");
  for (const flow of [...file.getElementsByTagNameNS(MODEL, "sequenceFlow")]) {
    for (const [end, list] of Object.entries({ sourceRef: "outgoing", targetRef: "incoming" })) {
      const node = file.getElementById(flow.getAttribute(end) ?? "");
      if (
        !node ||
        [...node.children].some(
          (one) => one.localName === list && one.textContent.trim() === flow.id,
        )
      )
        continue;
      node.appendChild(file.createElementNS(MODEL, list)).textContent = flow.id;
    }
  }
  return new XMLSerializer().serializeToString(file);
}

export interface Change {
  element: FileElement;
  kind: "added" | "changed" | "removed";
  settings: { name: string; before?: string; after?: string }[];
}

export function changesBetween(before: string, after: string): Change[] {
  const old = new Map(elementsOf(before).map((element) => [element.id, element]));
  const changes = elementsOf(after).flatMap((element): Change[] => {
    const was = old.get(element.id)?.settings;
    old.delete(element.id);
    if (!was) return [{ element, kind: "added", settings: [] }];
    const settings = [...new Set([...was.keys(), ...element.settings.keys()])]
      .map((name) => ({ name, before: was.get(name), after: element.settings.get(name) }))
      .filter((setting) => setting.before !== setting.after);
    return settings.length > 0 ? [{ element, kind: "changed", settings }] : [];
  });
  return [
    ...changes,
    ...[...old.values()].map((element): Change => ({ element, kind: "removed", settings: [] })),
  ];
}
