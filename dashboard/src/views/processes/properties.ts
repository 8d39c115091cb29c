// What can be set on each kind of element, and where the engine reads it: see docs/modelling.md.
import type { Catalog } from "../../api/documents";
import type { Part } from "../../canvas/diagram";
import type { Choice } from "../../components/form/draft";
import type { StudioText } from "../../text/studio.en";
import { extensionOf, partAt, partsAt, ShapeEditor, textAt } from "./ShapeEditor";

export type Pair = [string, string];
type Name = keyof StudioText["properties"]["labels"];

export interface TextProperty {
  name: Name;
  value: string;
  set: (value: string) => void;
  choices?: (Choice | { group: string; items: Choice[] })[];
  suggestions?: string[];
  fits?: (value: string) => boolean;
}

export interface PairsProperty {
  name: Name;
  pairs: Pair[];
  set: (pairs: Pair[]) => void;
}

export type Property = TextProperty | PairsProperty;

export interface Tenant {
  catalog: Catalog;
  roles: Choice[];
  processes: string[];
}

export function propertiesOf(
  editor: ShapeEditor,
  tenant: Tenant,
  words: StudioText["properties"],
): Property[] {
  const own = editor.shape.businessObject;
  const is = (type: string) => own.$instanceOf(`bpmn:${type}`);
  const at = new Places(editor);
  const process = is("Process") ? own : partAt(is("Participant") ? own : undefined, "processRef");
  if (process) {
    const choices = [{ value: "", label: words.noRole }, ...tenant.roles];
    return [
      at.attribute("name", process, "name"),
      { ...at.attribute("role", process, "quayside:role"), choices },
    ];
  }
  if (!is("FlowNode") && !is("SequenceFlow")) return [];

  const all: Property[] = [at.attribute("name", own, "name")];
  if (["bpmn:Task", "bpmn:UserTask", "bpmn:ServiceTask"].includes(own.$type))
    all.push(work(editor, tenant.catalog, words));
  // The type of a job for outside workers need not be in the catalog.
  if (is("ServiceTask") || is("BusinessRuleTask"))
    all.push(at.extension("jobType", own, "zeebe:TaskDefinition", "type"));
  if (is("UserTask")) {
    const choices = [
      { value: "", label: words.claimed },
      { value: "least-loaded", label: words.leastLoaded },
    ];
    all.push(
      at.extension("due", own, "zeebe:TaskSchedule", "dueDate"),
      { ...at.attribute("assignment", own, "quayside:assignment"), choices },
      at.extension("assignee", own, "zeebe:AssignmentDefinition", "assignee"),
    );
  }
  if (is("ScriptTask")) {
    all.push(
      at.extension("script", own, "zeebe:Script", "expression"),
      at.extension("result", own, "zeebe:Script", "resultVariable"),
    );
  }
  if (is("CallActivity"))
    all.push({
      ...at.extension("called", own, "zeebe:CalledElement", "processId"),
      suggestions: tenant.processes,
    });
  if (is("SendTask") || is("ReceiveTask")) all.push(...at.message(own));
  if (is("Event"))
    all.push(
      ...partsAt(own, "eventDefinitions")
        .slice(0, 1)
        .flatMap((one) => at.trigger(one)),
    );
  if (is("SequenceFlow")) all.push(at.expression("condition", own, "conditionExpression"));
  if (is("ComplexGateway")) all.push(at.expression("condition", own, "activationCondition"));
  if (is("AdHocSubProcess")) all.push(at.expression("completion", own, "completionCondition"));
  if (is("Activity")) all.push(...at.loop(partAt(own, "loopCharacteristics")));
  if (is("Activity") || is("Event")) {
    all.push(
      at.pairs("inputs", own, [
        "zeebe:IoMapping",
        "inputParameters",
        "zeebe:Input",
        "target",
        "source",
      ]),
      at.pairs("outputs", own, [
        "zeebe:IoMapping",
        "outputParameters",
        "zeebe:Output",
        "target",
        "source",
      ]),
    );
  }
  if (is("ServiceTask"))
    all.push(
      at.pairs("headers", own, ["zeebe:TaskHeaders", "values", "zeebe:Header", "key", "value"]),
    );
  const isFree = (id: string) => id === own.id || !editor.modeler.get("elementRegistry").get(id);
  return [
    ...all,
    { ...at.attribute("id", own, "id"), fits: (id) => /^[A-Za-z_][\w.-]*$/.test(id) && isFree(id) },
  ];
}

/** A user task that the catalog does not have. No type can be written so. */
const PERSON = " person";

/** Choosing from the catalog also makes the task the kind that runs it. */
function work(
  editor: ShapeEditor,
  catalog: Catalog,
  words: StudioText["properties"],
): TextProperty {
  const own = editor.shape.businessObject;
  const form = textAt(extensionOf(own, "zeebe:FormDefinition"), "externalReference");
  const value =
    own.$type === "bpmn:UserTask"
      ? form || (catalog.tasks[own.id ?? ""] ? (own.id ?? "") : PERSON)
      : textAt(extensionOf(own, "zeebe:TaskDefinition"), "type");

  let process = own;
  while (process.$parent && process.$type !== "bpmn:Process") process = process.$parent;
  const granted = catalog.roles[textAt(process, "quayside:role")]?.capabilities ?? [];
  const groupOf = (type: string) => {
    const task = catalog.tasks[type];
    if (task?.capabilities?.some((one) => !granted.includes(one))) return words.beyondRole;
    if (!task || task.executor === "worker") return words.byWorker;
    return task.executor === "human" ? words.byPerson : words.byMachine;
  };
  const types = [...new Set([...Object.keys(catalog.tasks), value])]
    .filter((type) => type && type !== PERSON)
    .sort();
  const groups = [words.byPerson, words.byMachine, words.byWorker, words.beyondRole]
    .map((group) => ({
      group,
      items: types
        .filter((type) => groupOf(type) === group)
        .map((type) => ({ value: type, label: type })),
    }))
    .filter(({ items }) => items.length > 0);

  function set(type: string) {
    const isHuman = type === PERSON || catalog.tasks[type]?.executor === "human";
    const kind = isHuman ? "bpmn:UserTask" : type ? "bpmn:ServiceTask" : "bpmn:Task";
    const { modeler } = editor;
    const shape =
      kind === own.$type
        ? editor.shape
        : modeler.get("bpmnReplace").replaceElement(editor.shape, { type: kind });
    const [changed, part] = [new ShapeEditor(modeler, shape), shape.businessObject];
    changed.removeExtensions(part, ["zeebe:TaskDefinition", "zeebe:FormDefinition"]);
    if (!type || type === PERSON) return;
    if (isHuman)
      changed.set(changed.extension(part, "zeebe:FormDefinition"), { externalReference: type });
    else changed.set(changed.extension(part, "zeebe:TaskDefinition"), { type });
    if (!part.name) changed.set(part, { name: type.replaceAll("_", " ") });
  }

  return {
    name: "work",
    value,
    set,
    choices: [
      { value: "", label: words.nothing },
      { value: PERSON, label: words.person },
      ...groups,
    ],
  };
}

/** Each gives the property that stands at one kind of place in the file. */
class Places {
  constructor(private readonly editor: ShapeEditor) {}

  attribute(name: Name, part: Part, member: string): TextProperty {
    return {
      name,
      value: textAt(part, member),
      set: (value) => this.editor.set(part, { [member]: value }),
    };
  }

  extension(name: Name, owner: Part, type: string, member: string): TextProperty {
    const value = textAt(extensionOf(owner, type), member);
    return {
      name,
      value,
      set: (typed) => this.editor.set(this.editor.extension(owner, type), { [member]: typed }),
    };
  }

  expression(name: Name, owner: Part, member: string): TextProperty {
    const value = textAt(partAt(owner, member), "body");
    return { name, value, set: (body) => this.editor.setExpression(owner, member, body) };
  }

  reference(name: Name, owner: Part, link: string, type: string, member: string): TextProperty {
    const value = textAt(partAt(owner, link), member);
    const set = (typed: string) =>
      this.editor.set(owner, { [link]: typed && this.editor.rootElement(type, member, typed) });
    return { name, value, set };
  }

  pairs(
    name: Name,
    owner: Part,
    [type, list, item, left, right]: [string, string, string, string, string],
  ): PairsProperty {
    const pairs = partsAt(extensionOf(owner, type), list).map((one): Pair => [
      textAt(one, left),
      textAt(one, right),
    ]);
    const set = (typed: Pair[]) => {
      const holder = this.editor.extension(owner, type);
      this.editor.set(holder, {
        [list]: typed.map(([one, other]) =>
          this.editor.create(item, holder, { [left]: one, [right]: other }),
        ),
      });
    };
    return { name, pairs, set };
  }

  message(owner: Part): Property[] {
    const message = partAt(owner, "messageRef");
    const name = this.reference("message", owner, "messageRef", "bpmn:Message", "name");
    if (!message) return [name];
    return [
      name,
      this.extension("correlationKey", message, "zeebe:Subscription", "correlationKey"),
      this.attribute("timeToLive", message, "quayside:timeToLive"),
    ];
  }

  timer(definition: Part): TextProperty {
    const members = ["timeDuration", "timeDate", "timeCycle"];
    const value = members.map((member) => textAt(partAt(definition, member), "body")).join("");
    // Quayside goes by the text; other tools go by the member that it stands in.
    const set = (text: string) => {
      const wanted = text.startsWith("P")
        ? "timeDuration"
        : /^(=|\d{4}-)/.test(text)
          ? "timeDate"
          : "timeCycle";
      for (const member of members)
        this.editor.setExpression(definition, member, member === wanted ? text : "");
    };
    return { name: "timer", value, set };
  }

  trigger(definition: Part): Property[] {
    switch (definition.$type) {
      case "bpmn:MessageEventDefinition":
        return this.message(definition);
      case "bpmn:TimerEventDefinition":
        return [this.timer(definition)];
      case "bpmn:ConditionalEventDefinition":
        return [this.expression("condition", definition, "condition")];
      case "bpmn:SignalEventDefinition":
        return [this.reference("signal", definition, "signalRef", "bpmn:Signal", "name")];
      case "bpmn:ErrorEventDefinition":
        return [this.reference("code", definition, "errorRef", "bpmn:Error", "errorCode")];
      case "bpmn:EscalationEventDefinition":
        return [
          this.reference("code", definition, "escalationRef", "bpmn:Escalation", "escalationCode"),
        ];
      case "bpmn:LinkEventDefinition":
        return [this.attribute("link", definition, "name")];
      default:
        return [];
    }
  }

  loop(loop: Part | undefined): Property[] {
    if (!loop) return [];
    if (loop.$type === "bpmn:StandardLoopCharacteristics")
      return [this.expression("repeatWhile", loop, "loopCondition")];
    const member = (name: Name, attribute: string) =>
      this.extension(name, loop, "zeebe:LoopCharacteristics", attribute);
    return [
      member("collection", "inputCollection"),
      member("item", "inputElement"),
      member("outputCollection", "outputCollection"),
      member("outputItem", "outputElement"),
      this.expression("completion", loop, "completionCondition"),
    ];
  }
}
