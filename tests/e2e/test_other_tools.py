"""Files written for Activiti, Flowable and Camunda, with no server."""

import re

import pytest

from bpmn import (
    DAY,
    HOUR,
    NEVER,
    SAIGON,
    after,
    boundary,
    check,
    compensate,
    end,
    event,
    model,
    node,
    process,
    simulate,
    sub,
    tag,
    task,
    through,
    throw,
    undo,
    user_task,
)

any_dialect = pytest.mark.parametrize("dialect", ["activiti", "flowable", "camunda"])


def foreign(dialect, *processes):
    """Writes the prefix `x:` as the dialect's."""
    return re.sub(r"\bx:", f"{dialect}:", model(*processes, dialect=dialect))


@any_dialect
@pytest.mark.parametrize(
    ("attributes", "job_type"),
    [
        ({"x_class": "com.example.Weigh"}, "com.example.Weigh"),
        ({"x_delegateExpression": "${weigher}"}, "weigher"),
        ({"x_expression": "#{scales.weigh(execution, 'kg')}"}, "scales.weigh"),
        ({"x_type": "external", "x_topic": "weigh"}, "weigh"),
        ({"x_type": "http"}, "connector.http"),
    ],
)
def test_java_and_http_tasks_become_jobs(dialect, attributes, job_type):
    flow = foreign(dialect, process(node("serviceTask", "work", **attributes), role=None))
    assert simulate(flow, results={job_type: after(3)}).ended == 3


@any_dialect
def test_foreign_multi_instance_counts_from_zero(dialect):
    loop = tag(
        "multiInstanceLoopCharacteristics",
        tag("completionCondition", "${nrOfCompletedInstances/nrOfInstances >= 0.6}"),
        isSequential=True,
        x_collection="${boxes}",
        x_elementVariable="box",
    )
    note = {"x_expression": "${log}/${loopCounter}${box}", "x_resultVariable": "log"}
    flow = foreign(dialect, process(node("serviceTask", "work", loop, **note)))
    run = simulate(flow, variables={"boxes": ["a", "b", "c"], "log": ""})
    assert run.variables["log"] == "/0a/1b"


@any_dialect
def test_foreign_call_passes_only_what_is_mapped(dialect):
    maps = [tag("x:in", source="a", target="given"), tag("x:out", source="sum", target="got")]
    parent = process(node("callActivity", "haul", *maps, calledElement="child"))
    add = node(
        "serviceTask", "add", x_expression="${b == null ? given + 1 : 0}", x_resultVariable="sum"
    )
    run = simulate(foreign(dialect, parent, process(add, id="child")), variables={"a": 1, "b": 5})
    assert run.variables == {"a": 1, "b": 5, "got": 2}


@any_dialect
def test_foreign_user_task_has_its_assignee_and_listener(dialect):
    listener = tag("x:taskListener", event="create", x_class="com.example.Tell")
    flow = foreign(dialect, process(user_task("review", listener, x_assignee="${clerk}")))
    run = simulate(flow, variables={"clerk": "desk-1"}, results={"com.example.Tell": after(2)})
    assert [line["detail"] for line in run.lines("task_assigned")] == ["desk-1"]
    assert run.ended == 2


def test_camunda_parameters_are_mappings():
    parameters = tag(
        "x:inputOutput",
        tag("x:inputParameter", "${kg / 1000}", name="tonnes"),
        tag("x:outputParameter", "${tonnes * rate}", name="price"),
    )
    flow = foreign("camunda", process(node("serviceTask", "quote", parameters, x_topic="quote")))
    run = simulate(flow, variables={"kg": 2500}, results={"quote": after(0, rate=4)})
    assert run.variables == {"kg": 2500, "price": 10}


def test_camunda_error_code_variable_gets_the_code():
    caught = boundary("failed", "work", event("error", x_errorCodeVariable="code"))
    flow = foreign("camunda", process(node("serviceTask", "work", x_topic="work"), caught))
    assert simulate(flow, results={"work": {"error": "flat"}}).variables == {"code": "flat"}


def test_flowable_terminate_all_ends_the_whole_instance():
    inner = sub("inner", end("stop", event("terminate", x_terminateAll=True)), "start_in -> stop")
    flow = process(inner, user_task("wait"), "start -> and -> inner -> wait", "and -> wait")
    assert simulate(foreign("flowable", flow), results={"wait": NEVER}).ended == 0


def test_quartz_cron_counts_sunday_as_one_and_may_have_an_end_date():
    def rings(text, **attributes):
        cycle = tag("timerEventDefinition", tag("timeCycle", text, **attributes))
        flow = process(user_task("wait"), boundary("ring", "wait", cycle, interrupts=False))
        run = simulate(foreign("flowable", flow), results={"wait": NEVER}, until="P3D", **SAIGON)
        return run.entered("ring")

    assert rings("0 0 8 ? * 1") == [DAY + HOUR]
    assert rings("R9/PT1H", x_endDate="2027-01-02T09:30:00+07:00") == [60, 120]
    assert rings("0 0 8 * * ?", x_endDate="2027-01-03T09:00:00+07:00") == [HOUR, DAY + HOUR]


@pytest.mark.parametrize(
    ("name", "element"),
    [
        ("skipExpression", user_task("it", x_skipExpression="${true}")),
        (
            "mapException",
            node("serviceTask", "it", tag("x:mapException", errorCode="e"), x_class="A"),
        ),
        ("terminateMultiInstance", end("it", event("terminate", x_terminateMultiInstance=True))),
        ("scope", throw("it", event("signal", "own"))),
    ],
)
def test_extension_that_is_not_run_is_reported(name, element):
    own = [node("signal", "own", name="own", x_scope="processInstance")] if name == "scope" else []
    findings = check(foreign("flowable", process(element, "start -> it"), *own))
    assert any(name in said for _, _, said in findings)


def test_loosely_written_file_runs():
    """No flow ids, a boundary event inside its host, and no isForCompensation."""
    compensable, _, association = undo("book")
    flow = process(
        node("serviceTask", "book", compensable, x_class="Book"),
        node("serviceTask", "undo_book", x_class="Unbook"),
        association,
        compensate(),
        "start -> book -> undo -> end",
    )
    for one in flow.iter("sequenceFlow"):
        del one.attrib["id"]
    assert simulate(foreign("activiti", flow)).jobs == ["book", "undo_book"]


def test_file_with_no_role_is_given_one():
    flow = through(task("work"), role=None)
    assert [severity for _, severity, _ in check(flow)] == ["error"]
    assert check(flow, "--role", "finance") == []
