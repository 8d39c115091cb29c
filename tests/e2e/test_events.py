"""Each trigger of catching and throwing events, in dry runs."""

import pytest

from bpmn import (
    NEVER,
    after,
    at,
    boundary,
    catch,
    condition,
    end,
    event,
    handler,
    mapping,
    message,
    model,
    node,
    process,
    simulate,
    sub,
    task,
    through,
    throw,
    timer,
)

# Each trigger, with the events that set it off at minute 5.
TRIGGERS = {
    "message": (event("message", "go"), [at(2, message="other"), at(5, message="go")]),
    "signal": (event("signal", "go"), [at(2, signal="other"), at(5, signal="go")]),
    "timer": (timer("PT5M"), []),
    "conditional": (condition("=t > 8"), [at(2, variables={"t": 8}), at(5, variables={"t": 9})]),
}
any_trigger = pytest.mark.parametrize(("trigger", "events"), TRIGGERS.values(), ids=TRIGGERS)
either_way = pytest.mark.parametrize("interrupts", [True, False])


@any_trigger
def test_catch_event_waits_for_its_trigger(trigger, events):
    assert simulate(through(catch("wait", trigger)), events=events).entered("next") == [5]


@any_trigger
@either_way
def test_boundary_event(trigger, events, interrupts):
    caught = boundary("caught", "work", trigger, interrupts=interrupts)
    flow = through(task("work"), caught, "caught -> react")
    run = simulate(flow, results={"work": after(9)}, events=events)
    assert run.entered("react") == [5]
    assert (run.terminated("work"), run.entered("next")) == (([5], []) if interrupts else ([], [9]))


@any_trigger
@either_way
def test_event_sub_process_holds_its_scope_open(trigger, events, interrupts):
    flow = through(task("work"), handler("it", trigger, "on_it -> react", interrupts=interrupts))
    run = simulate(flow, results={"work": after(9), "react": after(20)}, events=events)
    assert (run.terminated("work"), run.entered("next")) == (([5], []) if interrupts else ([], [9]))
    assert run.ended == 25


@any_trigger
def test_event_gateway_takes_the_first_trigger_only(trigger, events):
    flow = process(
        catch("first", trigger),
        catch("later", timer("PT6M")),
        "start -> race -> later -> lose",
        "race -> first -> win",
    )
    run = simulate(flow, results={"win": after(9)}, events=events)
    assert (run.jobs, run.ended) == (["win"], 14)


@pytest.mark.parametrize("kind", TRIGGERS)
def test_process_may_start_with_a_trigger(kind):
    flow = process(node("startEvent", "begin", TRIGGERS[kind][0]), "begin -> work")
    run = simulate(flow, variables={"t": 9})
    assert (run.jobs, run.status) == (["work"], "completed")


def test_boundary_event_goes_with_its_activity():
    flow = through(task("work"), boundary("late", "work", timer("PT5M")), "late -> react")
    assert simulate(flow, results={"next": after(9)}).jobs == ["work", "next"]


def test_condition_fires_each_time_that_it_comes_to_hold():
    warm = boundary("warm", "work", condition("=t > 8"), interrupts=False)
    events = [at(minute, variables={"t": t}) for minute, t in enumerate([10, 11, 3, 12], 1)]
    run = simulate(
        through(task("work"), warm), variables={"t": 9}, results={"work": after(9)}, events=events
    )
    assert run.entered("warm") == [0, 4]


@pytest.mark.parametrize(("needs_all", "minute"), [(False, 2), (True, 5)])
def test_multiple_event_needs_one_trigger_or_all(needs_all, minute):
    wait = catch("wait", event("message", "go"), timer("PT5M"), parallelMultiple=needs_all)
    assert simulate(through(wait), events=[at(2, message="go")]).entered("next") == [minute]


@pytest.mark.parametrize("kind", ["message", "signal"])
@pytest.mark.parametrize("thrower", [throw, end])
def test_what_one_branch_throws_another_catches_with_its_variables(kind, thrower):
    flow = process(
        thrower("tell", event(kind, "go"), mapping({"gate": "=4"})),
        catch("hear", event(kind, "go")),
        "start -> and -> work -> tell",
        "and -> hear",
    )
    run = simulate(flow, results={"work": after(3)})
    assert (run.ended, run.variables) == (3, {"gate": 4})


def test_multiple_end_event_throws_each_trigger():
    tell = end("tell", event("message", "a"), event("signal", "b"))
    run = simulate(process(tell, "start -> tell"))
    assert [line["detail"]["name"] for line in run.lines("published")] == ["a", "b"]


@pytest.mark.parametrize(("kind", "caught"), [("signal", 2), ("message", 1)])
def test_a_signal_reaches_every_catcher_and_a_message_one(kind, caught):
    waits = [catch(id, event(kind, "go")) for id in "ab"]
    flow = process(*waits, "start -> and -> a -> next", "and -> b -> next")
    assert simulate(flow, events=[at(1, **{kind: "go"})]).jobs == ["next"] * caught


def test_message_needs_the_key_that_held_on_entry():
    flow = model(through(node("receiveTask", "wait", messageRef="go")), message("go", "=move"))
    events = [
        at(1, variables={"move": 8}),
        at(2, message="go", correlation_key=8),
        at(3, message="go", correlation_key="7"),
    ]
    assert simulate(flow, variables={"move": 7}, events=events).entered("next") == [3]


def test_the_oldest_living_message_is_taken_first():
    events = [
        at(minute, message="go", time_to_live=life, variables={"sent": minute})
        for minute, life in enumerate(["PT0S", "PT1M", "PT1H", "PT1H"], 1)
    ]
    flow = process(catch("wait", event("message", "go")), "start -> work -> wait")
    assert simulate(flow, results={"work": after(9)}, events=events).variables == {"sent": 3}


def test_send_task_buffers_its_message_for_a_later_receive_task():
    flow = process(
        node("sendTask", "send", messageRef="go"),
        node("receiveTask", "receive", messageRef="go"),
        "start -> send -> work -> receive",
    )
    kept = message("go", "=1", quayside_timeToLive="PT10M")
    assert simulate(model(flow, kept), results={"work": after(9)}).ended == 9
    assert simulate(model(flow, kept), results={"work": after(11)}).waiting == ["receive"]


def test_link_is_a_path_that_an_inclusive_join_waits_for():
    flow = process(
        throw("jump", event("link", name="A")),
        catch("land", event("link", name="A")),
        "start -> and -> slow -> jump",
        "and -> or_join -> next",
        "land -> or_join",
    )
    assert simulate(flow, results={"slow": after(5)}).entered("next") == [5]


def test_terminate_ends_only_its_own_scope_which_completes():
    inner = sub("inner", end("stop", event("terminate")), "and_in -> a -> stop", "and_in -> b")
    flow = process(inner, "start -> and -> inner -> next", "and -> c")
    run = simulate(flow, results={"a": after(2), "b": NEVER, "c": after(9)})
    assert run.terminated("b") == run.entered("next") == [2]
    assert run.ended == 9
