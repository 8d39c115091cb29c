"""Builds small BPMN models, and runs them through `quayside check` and `quayside simulate`.

A scope's parts are elements and paths, as in "start -> xor -> [late] call -> end". `[else]` marks
the default flow. An id that no part declares is what its first word says (see IMPLIED), or else a
service task of that job type.
"""

import json
import re
import tempfile
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

from harness import command

NAMESPACES = {
    "zeebe": "http://camunda.org/schema/zeebe/1.0",
    "camunda": "http://camunda.org/schema/1.0/bpmn",
    "activiti": "http://activiti.org/bpmn",
    "flowable": "http://flowable.org/bpmn",
}
IMPLIED = {
    "start": "startEvent",
    "end": "endEvent",
    "and": "parallelGateway",
    "xor": "exclusiveGateway",
    "or": "inclusiveGateway",
    "race": "eventBasedGateway",
}
NEVER = {"never": True}
HOUR = 60
DAY = 24 * HOUR
# A scenario's clock, on a Saturday.
SAIGON = {"start": "2027-01-02T07:00:00+07:00", "time_zone": "Asia/Ho_Chi_Minh"}


def tag(kind, *inner, **attributes):
    """`a_b=` is the attribute a:b. Children with a prefix go under extensionElements."""
    written = {
        name.replace("_", ":"): value if isinstance(value, str) else json.dumps(value)
        for name, value in attributes.items()
    }
    element = ElementTree.Element(kind, written)
    extensions = ElementTree.Element("extensionElements")
    for part in inner:
        if isinstance(part, str):
            element.text = part
        else:
            (extensions if ":" in part.tag and ":" not in kind else element).append(part)
    if len(extensions):
        element.insert(0, extensions)
    return element


def node(kind, id, *inner, **attributes):
    return tag(kind, *inner, id=id, **attributes)


def scope(kind, id, *parts, **attributes):
    inner = [part for part in parts if not isinstance(part, str)]
    nodes = {part.get("id"): part for part in inner}
    flows = []
    for path in (part for part in parts if isinstance(part, str)):
        steps = [re.fullmatch(r"(?:\[(.*)\] )?(\w+)", step).groups() for step in path.split(" -> ")]
        for _, name in steps:
            if name not in nodes:
                implied = IMPLIED.get(name.split("_")[0])
                nodes[name] = node(implied, name) if implied else task(name)
                inner.append(nodes[name])
        for (_, source), (condition, target) in pairwise(steps):
            flow = node("sequenceFlow", f"{source}-{target}", sourceRef=source, targetRef=target)
            if condition == "else":
                nodes[source].set("default", flow.get("id"))
            elif condition:
                flow.append(tag("conditionExpression", condition))
            flows.append(flow)
    return node(kind, id, *inner, *flows, **attributes)


def process(*parts, id="main", role="fleet_dispatch"):
    owner = {"quayside_role": role} if role else {}
    return scope("process", id, *parts, isExecutable=True, **owner)


def through(element, *parts, **options):
    """A process that goes through the element, and then the task `next`."""
    return process(element, *parts, f"start -> {element.get('id')} -> next -> end", **options)


def order(*parts, id="order", role="finance"):
    """A process with the id and role that the tests over HTTP expect."""
    return process(*parts, id=id, role=role)


def straight(*elements, **options):
    """An `order` that goes through the elements in turn."""
    path = " -> ".join(["start", *(one.get("id") for one in elements), "end"])
    return order(*elements, path, **options)


def model(*roots, dialect="zeebe"):
    definitions = tag(
        "definitions",
        *roots,
        xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL",
        xmlns_quayside="urn:quayside:bpmn",
        **{f"xmlns_{dialect}": NAMESPACES[dialect]},
    )
    ElementTree.indent(definitions)
    return ElementTree.tostring(definitions, "unicode")


def text_of(source):
    """`source` is a file's text or a lone process."""
    return source if isinstance(source, str) else model(source)


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def sub(id, *parts, **attributes):
    return scope("subProcess", id, *parts, **attributes)


def handler(id, trigger, *parts, interrupts=True):
    """An event sub-process, whose start event is `on_ID`."""
    start = node("startEvent", f"on_{id}", trigger, isInterrupting=interrupts)
    return sub(id, start, *parts, triggeredByEvent=True)


def task(id, *inner, job=None, **attributes):
    definition = tag("zeebe:taskDefinition", type=job or id)
    return node("serviceTask", id, definition, *inner, **attributes)


# Finance may not write in a chat, so this job becomes an incident in an `order`.
FORBIDDEN_JOB = "tell_customer"


def failing_task(id):
    return task(id, job=FORBIDDEN_JOB)


def user_task(id, *inner, **attributes):
    return node("userTask", id, *inner, **attributes)


def script(id, variable, expression, *inner):
    body = tag("zeebe:script", expression=expression, resultVariable=variable)
    return node("scriptTask", id, body, *inner)


def call(id, called, *inner, **options):
    return node("callActivity", id, tag("zeebe:calledElement", processId=called, **options), *inner)


def catch(id, *inner, **attributes):
    return node("intermediateCatchEvent", id, *inner, **attributes)


def throw(id, *inner):
    return node("intermediateThrowEvent", id, *inner)


def end(id, *inner):
    return node("endEvent", id, *inner)


def boundary(id, host, *inner, interrupts=True):
    return node("boundaryEvent", id, *inner, attachedToRef=host, cancelActivity=interrupts)


def event(kind, reference=None, **attributes):
    named = {f"{kind}Ref": reference} if reference else {}
    return tag(f"{kind}EventDefinition", **named, **attributes)


def timer(text, kind="timeDuration"):
    return tag("timerEventDefinition", tag(kind, text))


def condition(text):
    return tag("conditionalEventDefinition", tag("condition", text))


def message(name, key, **attributes):
    return node(
        "message", name, tag("zeebe:subscription", correlationKey=key), name=name, **attributes
    )


def kept_message(name):
    """It is buffered for an hour, and its correlation key is the variable `key`."""
    return message(name, "=key", quayside_timeToLive="PT1H")


def listeners(kind, **types):
    each_one = [tag(f"zeebe:{kind}Listener", eventType=on, type=job) for on, job in types.items()]
    return tag(f"zeebe:{kind}Listeners", *each_one)


def compensate(id="undo", **attributes):
    return throw(id, event("compensate", **attributes))


def undo(host):
    """The parts that make the task `undo_HOST` compensate for HOST."""
    return [
        boundary(f"{host}_undone", host, event("compensate")),
        task(f"undo_{host}", isForCompensation=True),
        tag("association", sourceRef=f"{host}_undone", targetRef=f"undo_{host}"),
    ]


def mapping(inputs=None, outputs=None):
    """Each is {target: source}."""
    ways = {"zeebe:input": inputs or {}, "zeebe:output": outputs or {}}
    pairs = [tag(way, source=s, target=t) for way in ways for t, s in ways[way].items()]
    return tag("zeebe:ioMapping", *pairs)


def each(collection, *inner, sequential=False, **options):
    """A multi-instance, whose iterations each have an `item`."""
    loop = tag(
        "zeebe:loopCharacteristics", inputCollection=collection, inputElement="item", **options
    )
    return tag("multiInstanceLoopCharacteristics", loop, *inner, isSequential=sequential)


def times(count, *inner, sequential=False):
    cardinality = tag("loopCardinality", str(count))
    return tag("multiInstanceLoopCharacteristics", cardinality, *inner, isSequential=sequential)


def nested(depth, **options):
    """A file with the task `core` that deep. Spliced as text, because ElementTree recurses."""
    opening = "".join(f'<subProcess id="s{i}">' for i in range(depth))
    inner = opening + '<task id="core"/>' + "</subProcess>" * depth
    return model(process(node("task", "here"), **options)).replace('<task id="here" />', inner)


def awaits_payment(id="order"):
    return model(straight(catch("wait", event("message", "paid")), id=id), kept_message("paid"))


APPROVAL = model(straight(user_task("approve")))


def after(minutes, **variables):
    """A task's result."""
    return {"after": f"PT{minutes}M", "variables": variables}


def at(minute, **happening):
    """A scenario's event."""
    return {"at": f"PT{minute}M", **happening}


class Run:
    """A dry run's outcome. Times are minutes from its start."""

    def __init__(self, printed):
        self.status = printed["status"]
        self.variables = printed["variables"]
        self.waiting = printed["waiting"]
        self.trace = printed["trace"]

    def lines(self, what):
        return [line for line in self.trace if line["what"] == what]

    def times(self, what, element):
        """Leaves out the lines of a loop around the element, and of its listeners."""
        lines = [line for line in self.lines(what) if not line["auxiliary"]]
        return [line["at_ms"] / 60_000 for line in lines if line["element"] == element]

    def entered(self, element):
        return self.times("entered", element)

    def completed(self, element):
        return self.times("completed", element)

    def terminated(self, element):
        return self.times("terminated", element)

    @property
    def jobs(self):
        return [line["element"] for line in self.lines("job_ready")]

    @property
    def incidents(self):
        return [(line["element"], line["detail"]) for line in self.lines("incident_raised")]

    @property
    def ended(self):
        """When the instance completed, or None."""
        return self.lines("ended")[0]["at_ms"] / 60_000 if self.status == "completed" else None


def on_file(verb, source, *options, scenario=None):
    """`source` is a path, a file's text or a lone process."""
    with tempfile.TemporaryDirectory() as folder:
        file = source
        if not isinstance(source, Path):
            file = Path(folder, "model.bpmn")
            file.write_text(text_of(source))
        if scenario is not None:
            Path(folder, "scenario.json").write_text(json.dumps(scenario))
            options += ("--scenario", Path(folder, "scenario.json"))
        return command(verb, file, *options, check=False)


def simulate(source, **scenario):
    done = on_file("simulate", source, "--json", scenario=scenario)
    assert done.stdout, done.stderr
    return Run(json.loads(done.stdout))


def check(source, *options):
    """The findings, as (line, severity, text)."""
    done = on_file("check", source, *options)
    found = re.findall(r"^.*?:(\d+): (error|warning): (.*)$", done.stdout, re.MULTILINE)
    assert done.returncode == any(severity == "error" for _, severity, _ in found), done.stderr
    return [(int(line), severity, text) for line, severity, text in found]
