"""What compensation undoes and in which order, in dry runs."""

from bpmn import (
    NEVER,
    after,
    boundary,
    call,
    compensate,
    each,
    end,
    event,
    handler,
    model,
    process,
    scope,
    script,
    simulate,
    sub,
    task,
    through,
    timer,
    undo,
)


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
