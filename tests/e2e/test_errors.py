"""Who catches an error or an escalation, in dry runs."""

import pytest

from bpmn import (
    after,
    boundary,
    call,
    end,
    event,
    handler,
    model,
    process,
    simulate,
    sub,
    task,
    through,
    throw,
)


@pytest.mark.parametrize(("code", "catcher"), [("flat", "exact"), ("other", "any")])
def test_exact_error_code_beats_the_catch_all(code, catcher):
    flow = through(
        task("work"),
        boundary("any", "work", event("error")),
        boundary("exact", "work", event("error", "flat")),
    )
    run = simulate(flow, results={"work": {"error": code, "variables": {"km": 12}}})
    assert [id for id in ("any", "exact", "next") if run.entered(id)] == [catcher]
    assert run.variables == {"km": 12}


def test_the_nearest_scope_catches_an_error():
    inner = sub("inner", task("work"), handler("near", event("error"), "on_near -> mend"))
    flow = through(inner, boundary("far", "inner", event("error", "flat")), "far -> tow")
    assert simulate(flow, results={"work": {"error": "flat"}}).jobs == ["work", "mend", "next"]


def test_error_leaves_a_called_process_without_its_variables():
    child = process(end("fail", event("error", "flat")), "work -> fail", id="child")
    caught = boundary("far", "haul", event("error", "flat"))
    parent = through(call("haul", "child"), caught, "far -> tow")
    run = simulate(model(parent, child), results={"work": after(1, km=12)})
    assert (run.jobs, run.variables) == (["work", "tow"], {})


@pytest.mark.parametrize("result", [{"error": "flat"}, {"failure": "flat"}])
def test_uncaught_error_or_failure_is_an_incident_at_its_task(result):
    run = simulate(through(task("work")), results={"work": result})
    [(element, cause)] = run.incidents
    assert (run.status, element, run.jobs) == ("incident", "work", ["work"])
    assert "flat" in cause


@pytest.mark.parametrize("interrupts", [True, False])
@pytest.mark.parametrize("catcher", ["boundary", "event sub-process"])
def test_escalation_crosses_a_call_and_stops_it_only_if_caught_so(interrupts, catcher):
    late = event("escalation", "late")
    parts = [handler("it", late, "on_it -> react", interrupts=interrupts)]
    if catcher == "boundary":
        parts = [boundary("it", "haul", late, interrupts=interrupts), "it -> react"]
    child = process(throw("warn", late), "start -> warn -> drive", id="child")
    run = simulate(model(through(call("haul", "child"), *parts), child))
    assert sorted(run.jobs) == (["react"] if interrupts else ["drive", "next", "react"])


def test_uncaught_escalation_is_no_incident():
    run = simulate(through(sub("inner", end("warn", event("escalation", "late")), "work -> warn")))
    assert (run.completed("warn"), run.jobs, run.status) == ([0], ["work", "next"], "completed")
