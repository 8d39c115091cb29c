"""The findings of `quayside check`, and the scenarios that `simulate` refuses."""

import pytest

from bpmn import (
    boundary,
    catch,
    check,
    end,
    event,
    line_of,
    model,
    node,
    on_file,
    process,
    script,
    sub,
    task,
    through,
    throw,
    timer,
    times,
    user_task,
)

ERRORS = {
    "has no role": ("main", through(task("it"), role=None)),
    "has several roles": ("main", through(task("it"), role="finance, supervisor")),
    "a workflow has exactly one": ("it", through(task("it", quayside_role="finance"))),
    "names no job type": ("it", through(node("serviceTask", "it"))),
    "has no script": ("it", through(node("scriptTask", "it"))),
    "names no process to call": ("it", through(node("callActivity", "it"))),
    "names no message": ("it", through(catch("it", event("message")))),
    "catches nothing": ("it", through(catch("it"))),
    "does not allow there": ("it", through(throw("it", timer("PT1M")))),
    "links to no catch event": ("it", process(throw("it", event("link", name="A")))),
    "must belong to a transaction": ("it", process(end("it", event("cancel")))),
    "is attached to no activity": ("it", process(boundary("it", "nothing", timer("PT1M")))),
    "cannot have an outgoing flow": ("it", through(end("it"))),
    "is no catch event": ("race", process("start -> race -> work")),
    "several plain start events": ("main", process("start_a -> end", "start_b -> end")),
    "no count and no collection": ("it", through(task("it", times("")))),
    "has a bad expression": ("it", through(script("it", "x", "=1 +"))),
    "is a Java method": ("xor-a", process("start -> xor -> [${box.weigh()}] a", "xor -> b")),
    "so it must interrupt": (
        "it",
        through(task("a"), boundary("it", "a", event("error"), interrupts=False)),
    ),
    "catches a cancellation": (
        "it",
        through(node("transaction", "a"), boundary("it", "a", event("cancel"), interrupts=False)),
    ),
    "cannot have a boundary event": (
        "it",
        process(task("it", isForCompensation="true"), boundary("a:b", "it", timer("PT1M"))),
    ),
    "catches the same thing twice": (
        "it",
        through(task("it"), *(boundary(id, "it", event("error", "flat")) for id in "ab")),
    ),
}
WARNINGS = {
    "has no default flow": ("xor", process("start -> xor -> [=x] a", "xor -> [=y] b")),
    "no gateway joins": ("and", process("start -> and -> a", "and -> b")),
    "is never reached": ("it", process(task("it"), "start -> end")),
    "has no due date and no timer": ("it", through(user_task("it"))),
}


@pytest.mark.parametrize("words", [*ERRORS, *WARNINGS])
def test_finding_names_its_element_and_line(words):
    element, flow = (ERRORS | WARNINGS)[words]
    text = model(flow)
    [(line, severity, said)] = [finding for finding in check(text) if words in finding[2]]
    assert severity == ("error" if words in ERRORS else "warning")
    assert line == line_of(text, f'id="{element}"')
    assert said.startswith(f"{element} ")


def test_bad_timer_is_refused_at_its_own_line():
    text = model(through(catch("it", timer("in an hour"))))
    [(line, severity, said)] = check(text)
    assert (line, severity) == (line_of(text, "<timerEventDefinition"), "error")
    assert said.startswith('it has a bad timer: "in an hour"')


def test_timer_around_a_human_task_counts_as_its_deadline():
    late = boundary("late", "inner", timer("PT1H"))
    assert check(through(sub("inner", user_task("review")), late)) == []


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ({"result": {}}, '"result" is none of'),
        ({"results": {"work": {"after": "soon"}}}, "must be a duration"),
        ({"time_zone": "Mars/Olympus"}, "no time zone Mars/Olympus"),
        ({"process": "other"}, "other"),
        ({"variables": {"note": "x" * 2**20}}, "limit of 1 MB"),
        ({"results": {"work": {"variables": {"note": "x" * 2**20}}}}, "limit of 1 MB"),
    ],
)
def test_bad_scenario_is_refused_with_its_cause(scenario, words):
    done = on_file("simulate", through(task("work")), scenario=scenario)
    assert done.returncode == 1
    assert words in done.stdout + done.stderr
