"""Tasks, multi-instances, ad-hoc sub-processes and gateways, in dry runs."""

import pytest

from bpmn import (
    after,
    boundary,
    each,
    node,
    process,
    scope,
    script,
    simulate,
    tag,
    task,
    through,
    timer,
)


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
