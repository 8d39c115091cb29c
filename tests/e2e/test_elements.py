"""BPMN's elements, other tools' files, the checker and the limits, with no server."""

import re

import pytest

from bpmn import (
    NEVER,
    after,
    at,
    boundary,
    call,
    catch,
    check,
    condition,
    each,
    end,
    event,
    handler,
    mapping,
    message,
    model,
    node,
    on_file,
    process,
    scope,
    script,
    simulate,
    sub,
    tag,
    task,
    throw,
    timer,
    times,
    undo,
)

HOUR = 60
DAY = 24 * HOUR


def through(element, *parts, **options):
    """A process that goes through the element, and then the task `next`."""
    return process(element, *parts, f"start -> {element.get('id')} -> next -> end", **options)


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


# Events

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


# Errors and escalations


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


@either_way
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


# Timers

# A Saturday. Berlin's clocks go forward in the night after SPRING, and back after AUTUMN.
SAIGON = {"start": "2027-01-02T07:00:00+07:00", "time_zone": "Asia/Ho_Chi_Minh"}
SPRING = {"start": "2027-03-27T12:00:00+01:00", "time_zone": "Europe/Berlin"}
AUTUMN = {"start": "2027-10-30T12:00:00+02:00", "time_zone": "Europe/Berlin"}


@pytest.mark.parametrize(
    ("kind", "text", "clock", "rings"),
    [
        ("timeDuration", "PT1H30M", SAIGON, [90]),
        ("timeDuration", "PT0S", SAIGON, [0]),
        ("timeDuration", "-PT5M", SAIGON, [0]),
        ("timeDuration", '=duration("PT10M") * 3', SAIGON, [30]),
        ("timeDuration", "P1D", SPRING, [23 * HOUR]),
        ("timeDuration", "P1D", AUTUMN, [25 * HOUR]),
        ("timeDuration", "PT24H", SPRING, [24 * HOUR]),
        ("timeDate", "2027-01-02T01:00:00Z", SAIGON, [HOUR]),
        ("timeDate", "2027-01-02T09:00:00", SAIGON, [2 * HOUR]),
        ("timeDate", "2027-01-02T09:00:00+01:00[Europe/Berlin]", SAIGON, [8 * HOUR]),
        ("timeDate", "2020-01-01T00:00:00Z", SAIGON, [0]),
        ("timeDate", '=now() + duration("PT2H")', SAIGON, [2 * HOUR]),
        ("timeCycle", "R3/PT10M", SAIGON, [10, 20, 30]),
        ("timeCycle", "R/P1D", SPRING, [23 * HOUR, 47 * HOUR, 71 * HOUR]),
        ("timeCycle", "R2/2027-01-02T08:00:00+07:00/PT15M", SAIGON, [60, 75]),
        ("timeCycle", "R/PT1H/2027-01-02T09:30:00+07:00", SAIGON, [60, 120]),
        ("timeCycle", "0 0 8 * * MON-FRI", SAIGON, [2 * DAY + HOUR]),
        ("timeCycle", "30 7 * * 0", SAIGON, [DAY + 30]),
        # A skipped 02:30 rings at 03:30, and a repeated one rings once.
        ("timeCycle", "0 30 2 * * *", SPRING, [14.5 * HOUR, 37.5 * HOUR, 61.5 * HOUR]),
        ("timeCycle", "0 30 2 * * *", AUTUMN, [14.5 * HOUR, 39.5 * HOUR, 63.5 * HOUR]),
    ],
)
def test_timer_rings_in_three_days(kind, text, clock, rings):
    flow = through(task("work"), boundary("ring", "work", timer(text, kind), interrupts=False))
    run = simulate(flow, results={"work": NEVER}, until="P3D", **clock)
    assert (run.entered("ring"), run.incidents) == (rings, [])


def test_monthly_cycle_returns_to_its_day_after_a_short_month():
    ring = boundary("ring", "work", timer("R2/P1M", "timeCycle"), interrupts=False)
    run = simulate(
        through(task("work"), ring), results={"work": NEVER}, start="2027-01-31T12:00:00Z"
    )
    assert run.entered("ring") == [28 * DAY, 59 * DAY]


# Activities and gateways


def test_manual_and_plain_tasks_pass_through():
    run = simulate(process(node("manualTask", "a"), node("task", "b"), "start -> a -> b -> end"))
    assert (run.completed("a"), run.completed("b"), run.jobs) == ([0], [0], [])


def test_sequential_multi_instance_counts_from_one_and_stops_when_told():
    enough = tag("completionCondition", "=numberOfCompletedInstances / numberOfInstances >= 0.6")
    loop = each(
        "=[5, 6, 7, 8, 9]",
        enough,
        sequential=True,
        outputCollection="seen",
        outputElement="=[loopCounter, item]",
    )
    run = simulate(through(task("work", loop)), results={"work": after(2)})
    assert run.entered("work") == [0, 2, 4]
    assert run.variables == {"seen": [[1, 5], [2, 6], [3, 7], None, None]}


def test_non_interrupting_boundary_of_a_multi_instance_fires_once_and_sees_no_item():
    nudge = boundary("nudge", "work", timer("PT1M"), interrupts=False)
    flow = through(
        task("work", each("=[1, 2]")), nudge, script("look", "seen", "=[item]"), "nudge -> look"
    )
    run = simulate(flow, results={"work": after(5)})
    assert (run.entered("look"), run.completed("work")) == ([1], [5, 5])
    assert run.variables == {"seen": [None]}


@pytest.mark.parametrize(("heavy", "taken"), [(True, "weigh"), (False, "wave_on")])
def test_task_takes_its_conditional_or_else_its_default_flow(heavy, taken):
    flow = process("start -> work -> [=heavy] weigh", "work -> [else] wave_on")
    assert simulate(flow, variables={"heavy": heavy}).jobs == ["work", taken]


@pytest.mark.parametrize("gateway", ["xor", "or"])
def test_gateway_with_no_open_flow_is_an_incident(gateway):
    run = simulate(process(f"start -> {gateway} -> [=unknown] a", f"{gateway} -> [=false] b"))
    assert run.incidents == [(gateway, "No condition holds, and there is no default flow.")]


def test_complex_gateway_fires_on_two_of_three_and_absorbs_the_third():
    join = node("complexGateway", "join", tag("activationCondition", "activationCount >= 2"))
    flow = process(join, "start -> and", "join -> next", *(f"and -> {id} -> join" for id in "abc"))
    run = simulate(flow, results={"a": after(9), "b": after(1), "c": after(4)})
    assert (run.entered("next"), run.ended) == ([4], 9)


@pytest.mark.parametrize(
    ("parts", "attributes", "completed", "ended"),
    [
        ([], {}, {"a": 1, "b": 2, "c": 4}, 4),
        ([], {"ordering": "Sequential"}, {"a": 1, "b": 3, "c": 7}, 7),
        ([tag("zeebe:adHoc", activeElementsCollection='=["b"]')], {}, {"b": 2}, 2),
        ([tag("completionCondition", "=found")], {}, {"a": 1, "b": 2}, 2),
        (
            [tag("completionCondition", "=found")],
            {"cancelRemainingInstances": False},
            {"a": 1, "b": 2, "c": 4},
            4,
        ),
    ],
    ids=["all", "in turn", "chosen", "until found", "found but not cancelled"],
)
def test_ad_hoc_sub_process(parts, attributes, completed, ended):
    search = scope("adHocSubProcess", "search", *map(task, "abc"), *parts, **attributes)
    results = {"a": after(1), "b": after(2, found=True), "c": after(4)}
    run = simulate(through(search), results=results)
    assert {id: minute for id in "abc" for minute in run.completed(id)} == completed
    assert run.entered("next") == [ended]


# Compensation


def compensate(id="undo", **attributes):
    return throw(id, event("compensate", **attributes))


def undone(run):
    return [job.removeprefix("undo_") for job in run.jobs if job.startswith("undo_")]


def test_compensation_reverses_the_order_of_completion_and_is_waited_for():
    flow = process(
        *undo("a"),
        *undo("b"),
        compensate(),
        "start -> and -> a -> and_join -> undo -> next",
        "and -> b -> and_join",
    )
    results = {"a": after(5), "b": after(1), "undo_a": after(2), "undo_b": after(3)}
    run = simulate(flow, results=results)
    assert [run.entered(id) for id in ("undo_a", "undo_b", "next")] == [[5], [7], [10]]


def test_compensation_descends_into_completed_sub_processes_only():
    flow = process(
        sub("done", *undo("a"), "start_done -> a"),
        sub("active", *undo("b"), "b -> slow"),
        sub("stopped", *undo("c"), "c -> slow_too"),
        boundary("stop", "stopped", timer("PT1M")),
        call("called", "child"),
        compensate(),
        "start -> and -> done -> called -> stopped",
        "stop -> undo",
        "and -> active",
    )
    child = process(*undo("d"), task("d"), id="child")
    run = simulate(model(flow, child), results={"slow": after(9), "slow_too": NEVER})
    assert {"a", "b", "c", "d"} <= set(run.jobs)
    assert (undone(run), run.ended) == (["a"], 9)


def test_compensation_never_goes_upward():
    inner = sub("inner", *undo("b"), end("undo", event("compensate")), "b -> undo")
    assert undone(simulate(process(inner, *undo("a"), "start -> a -> inner"))) == ["b"]


def test_compensation_may_pick_one_activity_and_undoes_nothing_twice():
    throws = [compensate("first", activityRef="a"), compensate("rest")]
    flow = process(*undo("a"), *undo("b"), *throws, "start -> a -> b -> first -> rest")
    assert undone(simulate(flow)) == ["a", "b"]


def test_event_sub_process_compensates_its_scope_but_not_the_task_that_failed():
    rescue = handler("rescue", event("error"), compensate(), "on_rescue -> undo")
    flow = process(rescue, *undo("a"), *undo("b"), "start -> a -> b")
    assert undone(simulate(flow, results={"b": {"error": "flat"}})) == ["a"]


def test_each_iteration_is_compensated_with_its_own_variables():
    compensable, _, association = undo("work")
    flow = process(
        task("work", each("=[1, 2, 3]", sequential=True)),
        compensable,
        association,
        script("undo_work", "log", "=append(log, item)"),
        compensate(),
        "start -> work -> undo",
    )
    assert simulate(flow, variables={"log": []}).variables == {"log": [3, 2, 1]}


def test_compensation_event_sub_process_replaces_the_descent():
    own = handler("own", event("compensate"), "on_own -> undo_all")
    inner = sub("inner", own, *undo("a"), "start_inner -> a")
    assert undone(simulate(process(inner, compensate(), "start -> inner -> undo"))) == ["all"]


def test_interrupting_a_compensation_ends_its_handler():
    inner = sub("inner", *undo("a"), *undo("b"), compensate(), "a -> b -> undo")
    flow = through(inner, boundary("late", "inner", timer("PT5M")))
    run = simulate(flow, results={"undo_b": NEVER})
    assert (undone(run), run.terminated("undo_b"), run.ended) == (["b"], [5], 5)


def test_error_out_of_a_transaction_compensates_nothing():
    deal = scope("transaction", "deal", *undo("a"), "a -> b")
    flow = through(deal, boundary("failed", "deal", event("error")), "failed -> react")
    assert simulate(flow, results={"b": {"error": "flat"}}).jobs == ["a", "b", "react"]


# Variables


def test_write_goes_to_the_nearest_scope_with_the_name_or_else_the_process():
    look = script("look", "seen", "=[x, y]")
    inner = sub("inner", mapping({"x": "=0"}), look, "work -> look")
    run = simulate(through(inner), variables={"x": 1, "y": 1}, results={"work": after(0, x=2, y=2)})
    assert run.variables == {"x": 1, "y": 2, "seen": [2, 2]}


def test_inputs_run_in_order_and_replace_an_outer_object():
    inputs = mapping({"a": "=1", "b": "=a + 1", "c": "=missing", "d": "text", "box.seal": "=b"})
    look = script("look", "seen", "=[a, b, c, d, box]", inputs)
    run = simulate(through(look), variables={"box": {"size": 40}})
    assert run.variables == {"box": {"size": 40}, "seen": [1, 2, None, "text", {"seal": 2}]}


def test_with_an_output_mapping_only_what_is_mapped_leaves():
    work = task("work", mapping(outputs={"tonnes": "=kg / 1000"}))
    run = simulate(through(work), results={"work": after(0, kg=21500, noise=1)})
    assert run.variables == {"tonnes": 21.5}


def test_event_sub_process_sees_its_scopes_locals_and_a_boundary_path_does_not():
    inside = handler(
        "it", timer("PT1M"), script("a", "inside", "=x"), "on_it -> a", interrupts=False
    )
    flow = through(
        sub("inner", mapping({"x": "=7"}), task("work"), inside),
        boundary("late", "inner", timer("PT2M")),
        script("b", "outside", "=x"),
        "late -> b",
    )
    assert simulate(flow, results={"work": NEVER}).variables == {"inside": 7, "outside": None}


@pytest.mark.parametrize(
    ("maps", "options", "gained"),
    [
        (mapping(), {}, {"seen": [1, None]}),
        (mapping({"y": "=2"}), {"propagateAllParentVariables": False}, {"seen": [None, 2]}),
        (mapping(), {"propagateAllChildVariables": False}, {}),
        (mapping(outputs={"first": "=seen[1]"}), {}, {"first": 1}),
    ],
)
def test_what_a_call_passes_in_and_out(maps, options, gained):
    child = process(script("look", "seen", "=[x, y]"), id="child")
    flow = model(through(call("haul", "child", maps, **options)), child)
    assert simulate(flow, variables={"x": 1}).variables == {"x": 1, **gained}


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("=0.1 + 0.2 = 0.3", True),
        ("=sum(boxes[tonnes > 20].tonnes)", 28.5),
        ("=boxes[1].size", 40),
        ("=for box in boxes return box.size / 20", [2, 1]),
        ("=some box in boxes satisfies box.tonnes in [10..20]", True),
        ('=date(cut_off) - duration("P2D")', "2027-02-27"),
        ('=date("2027-03-04") - date(cut_off)', "P3D"),
        ('=matches("QSDU4829138", "^[A-Z]{4}[0-9]{7}$")', True),
        (r'=matches("aa", "(a)\\1")', None),
        ('=[missing.name, 1 + "a", 1 / 0]', [None, None, None]),
        ("${boxes[0].size}", 40),
        ("${boxes.size() > 1 && missing == null ? 'many' : 'one'}", "many"),
        ("#{not empty boxes and boxes[1].tonnes le 12}", True),
        ("${7 / 2 + 7 % 2}", 4.5),
        ("${execution.getVariable('cut_off').startsWith('2027')}", True),
        ("Due ${cut_off}: ${boxes.size()} boxes", "Due 2027-03-01: 2 boxes"),
        ("Seal: ${missing}", "Seal: "),
    ],
)
def test_expression(expression, value):
    boxes = [{"size": 40, "tonnes": 28.5}, {"size": 20, "tonnes": 12}]
    flow = process(script("work", "value", expression))
    run = simulate(flow, variables={"boxes": boxes, "cut_off": "2027-03-01"})
    assert run.variables["value"] == value


# Listeners and human tasks


def listeners(kind, **types):
    each_one = [tag(f"zeebe:{kind}Listener", eventType=on, type=job) for on, job in types.items()]
    return tag(f"zeebe:{kind}Listeners", *each_one)


def test_execution_listeners_run_before_and_after_the_work():
    work = script("work", "seen", "=rate", listeners("execution", start="before", end="behind"))
    run = simulate(through(work), results={"before": after(1, rate=3), "behind": after(2, ok=True)})
    assert (run.entered("next"), run.variables) == ([3], {"seen": 3, "ok": True})


def test_task_listeners_run_on_creation_assignment_and_completion():
    review = node(
        "userTask",
        "review",
        tag("zeebe:assignmentDefinition", assignee="=clerk"),
        listeners("task", creating="created", assigning="assigned", completing="completed"),
    )
    results = {"created": after(1), "assigned": after(2), "review": after(4), "completed": after(8)}
    run = simulate(through(review), variables={"clerk": "desk-1"}, results=results)
    assert [line["at_ms"] / 60_000 for line in run.lines("job_ready")] == [0, 1, 5, 13]
    assert [line["detail"] for line in run.lines("task_assigned")] == ["desk-1"]


def test_answer_during_an_assignment_listener_is_not_lost_in_a_dry_run():
    assigned = tag("zeebe:assignmentDefinition", assignee="desk-1")
    review = node("userTask", "review", assigned, listeners("task", assigning="tell"))
    assert simulate(through(review)).status == "completed"


def test_complete_listener_may_refuse_and_the_answer_is_dropped():
    review = node("userTask", "review", listeners("task", completing="vet"))
    results = {
        "review": [after(1, first=True), after(1, second=True)],
        "vet": [after(0, denied=True, reason="No seal"), {}],
    }
    run = simulate(through(review), results=results)
    assert [line["detail"] for line in run.lines("task_refused")] == ["No seal"]
    assert (run.ended, run.variables) == (2, {"second": True})


def test_cancel_listener_runs_when_its_task_is_interrupted():
    review = node("userTask", "review", listeners("task", canceling="withdraw"))
    flow = through(review, boundary("late", "review", timer("PT5M")))
    run = simulate(flow, results={"review": NEVER})
    assert [(line["element"], line["at_ms"]) for line in run.lines("job_ready")] == [
        ("review", 300_000)
    ]
    assert run.status == "completed"


@pytest.mark.parametrize("due", ["PT2H", "1970-01-01T09:00:00+07:00", '=now() + @"PT2H"'])
def test_due_date_is_a_duration_a_date_or_an_expression(due):
    review = node("userTask", "review", tag("zeebe:taskSchedule", dueDate=due))
    run = simulate(through(review), start="1970-01-01T00:00:00Z")
    assert [line["detail"] for line in run.lines("task_opened")] == [{"due": 7_200_000}]


# Files from other tools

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
    flow = foreign(dialect, process(node("userTask", "review", listener, x_assignee="${clerk}")))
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
    flow = process(inner, node("userTask", "wait"), "start -> and -> inner -> wait", "and -> wait")
    assert simulate(foreign("flowable", flow), results={"wait": NEVER}).ended == 0


def test_quartz_cron_counts_sunday_as_one_and_may_have_an_end_date():
    def rings(text, **attributes):
        cycle = tag("timerEventDefinition", tag("timeCycle", text, **attributes))
        flow = process(node("userTask", "wait"), boundary("ring", "wait", cycle, interrupts=False))
        run = simulate(foreign("flowable", flow), results={"wait": NEVER}, until="P3D", **SAIGON)
        return run.entered("ring")

    assert rings("0 0 8 ? * 1") == [DAY + HOUR]
    assert rings("R9/PT1H", x_endDate="2027-01-02T09:30:00+07:00") == [60, 120]
    assert rings("0 0 8 * * ?", x_endDate="2027-01-03T09:00:00+07:00") == [HOUR, DAY + HOUR]


@pytest.mark.parametrize(
    ("name", "element"),
    [
        ("skipExpression", node("userTask", "it", x_skipExpression="${true}")),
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


# The checker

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
    "catches the same thing twice": (
        "it",
        through(task("it"), *(boundary(id, "it", event("error", "flat")) for id in "ab")),
    ),
}
WARNINGS = {
    "has no default flow": ("xor", process("start -> xor -> [=x] a", "xor -> [=y] b")),
    "no gateway joins": ("and", process("start -> and -> a", "and -> b")),
    "is never reached": ("it", process(task("it"), "start -> end")),
    "has no due date and no timer": ("it", through(node("userTask", "it"))),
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
    assert check(through(sub("inner", node("userTask", "review")), late)) == []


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


# Limits


def nested(depth):
    opening = "".join(f'<subProcess id="s{i}">' for i in range(depth))
    inner = opening + '<task id="core"/>' + "</subProcess>" * depth
    return model(process(node("task", "here"))).replace('<task id="here" />', inner)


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
