"""Limits on files and on runaway models, with no server."""

import pytest

from bpmn import (
    call,
    catch,
    check,
    each,
    event,
    handler,
    model,
    nested,
    node,
    process,
    script,
    simulate,
    tag,
    task,
    through,
    throw,
    times,
)

GOOD = model(through(task("work")))
BAD_FILES = {
    "empty": ("", "not XML"),
    "cut short": (GOOD[:-30], "not XML"),
    "other XML": ("<html/>", "not BPMN 2.0"),
    "entity": ('<!DOCTYPE d [<!ENTITY a "b">]>' + GOOD, "entities are not allowed"),
    "large": (GOOD + " " * 5 * 2**20, "limit of 5 MB"),
    "deep": (nested(51), "limit of 50 levels"),
    "very deep": (nested(50_000), "limit of 50 levels"),
    "deep FEEL": (process(script("a", "x", "=" + "(" * 9000 + "1" + ")" * 9000)), "limit"),
    "deep JUEL": (process(script("a", "x", "${" + "!" * 9000 + "true}")), "limit"),
    "long sum": (process(script("a", "x", "=" + "1+" * 40_000 + "1")), "limit"),
}


@pytest.mark.parametrize(("source", "words"), BAD_FILES.values(), ids=BAD_FILES)
def test_bad_file_is_refused_with_its_cause(source, words):
    [said] = [said for _, severity, said in check(source) if severity == "error"]
    assert words in said


def test_file_at_the_limits_runs():
    text = nested(50)
    assert simulate(text.ljust(5 * 2**20)).completed("core") == [0]


RUNAWAYS = {
    "loop": (process("start -> xor_a -> xor_b -> xor_a"), "limit of 10,000 steps"),
    "forking loop": (process("start -> xor -> and -> xor", "and -> xor_b -> xor"), "10,000"),
    "loop marker": (
        through(
            node("task", "a", tag("standardLoopCharacteristics", tag("loopCondition", "true")))
        ),
        "limit of 10,000 steps",
    ),
    "recursion": (through(call("again", "main")), "limit of 200 deep"),
    "branching recursion": (through(call("again", "main", times(2))), "limit"),
    "messages": (
        process(
            handler(
                "echo",
                event("message", "m"),
                throw("again", event("message", "m")),
                "on_echo -> again",
                interrupts=False,
            ),
            throw("tell", event("message", "m")),
            catch("wait", event("signal", "never")),
            "start -> tell -> wait",
        ),
        "limit of 1,000 in a row",
    ),
    "count": (through(task("a", times(100_001))), "limit of 100,000"),
    "collection": (through(task("a", each("=for i in 0..100000 return 0"))), "limit of 100,000"),
    "variable": (
        process(script("a", "x", '=if x = null then "x" else x + x'), "start -> a -> xor -> a"),
        "limit of 1 MB",
    ),
    "function": (through(script("a", "x", "={f: function(n) f(n + 1), r: f(0)}.r")), "1,000 deep"),
    "iteration": (
        through(script("a", "x", "=count(for i in 1..1000000000 return i)")),
        "1,000,000 steps",
    ),
}


@pytest.mark.parametrize(("flow", "words"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_runaway_becomes_one_incident_that_names_the_limit(flow, words):
    run = simulate(flow)
    [(_, cause)] = run.incidents
    assert run.status == "incident"
    assert words in cause


def test_multi_instance_may_take_more_steps_than_a_loop():
    assert len(simulate(process(node("task", "a", times(10_001)))).completed("a")) == 10_001
