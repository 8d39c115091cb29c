"""Listeners, and a user task's assignee and due date, in dry runs."""

import pytest

from bpmn import NEVER, after, boundary, listeners, script, simulate, tag, through, timer, user_task


def test_execution_listeners_run_before_and_after_the_work():
    work = script("work", "seen", "=rate", listeners("execution", start="before", end="behind"))
    run = simulate(through(work), results={"before": after(1, rate=3), "behind": after(2, ok=True)})
    assert (run.entered("next"), run.variables) == ([3], {"seen": 3, "ok": True})


def test_task_listeners_run_on_creation_assignment_and_completion():
    review = user_task(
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
    review = user_task("review", assigned, listeners("task", assigning="tell"))
    assert simulate(through(review)).status == "completed"


def test_complete_listener_may_refuse_and_the_answer_is_dropped():
    review = user_task("review", listeners("task", completing="vet"))
    results = {
        "review": [after(1, first=True), after(1, second=True)],
        "vet": [after(0, denied=True, reason="No seal"), {}],
    }
    run = simulate(through(review), results=results)
    assert [line["detail"] for line in run.lines("task_refused")] == ["No seal"]
    assert (run.ended, run.variables) == (2, {"second": True})


def test_cancel_listener_runs_when_its_task_is_interrupted():
    review = user_task("review", listeners("task", canceling="withdraw"))
    flow = through(review, boundary("late", "review", timer("PT5M")))
    run = simulate(flow, results={"review": NEVER})
    assert [(line["element"], line["at_ms"]) for line in run.lines("job_ready")] == [
        ("review", 300_000)
    ]
    assert run.status == "completed"


@pytest.mark.parametrize("due", ["PT2H", "1970-01-01T09:00:00+07:00", '=now() + @"PT2H"'])
def test_due_date_is_a_duration_a_date_or_an_expression(due):
    review = user_task("review", tag("zeebe:taskSchedule", dueDate=due))
    run = simulate(through(review), start="1970-01-01T00:00:00Z")
    assert [line["detail"] for line in run.lines("task_opened")] == [{"due": 7_200_000}]
