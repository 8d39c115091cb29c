"""Work on user tasks over HTTP: claims, assignment, forms and listeners."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import harness
from bpmn import (
    APPROVAL,
    FORBIDDEN_JOB,
    each,
    listeners,
    model,
    node,
    straight,
    tag,
    times,
    user_task,
)
from harness import Server
from operating import Operator, detail


def test_a_task_is_claimed_delegated_and_given_back(admin):
    first, second = (admin.add_user(name, "finance") for name in ["clerk1", "clerk2"])
    outsider = admin.add_user("dispatcher", "fleet_dispatch")
    admin.run(APPROVAL)
    task = admin.await_task()
    for action in ["claim", "complete"]:
        assert "finance" in detail(outsider.act(task, action, 403))

    first.act(task, "claim")
    first.act(task, "claim")
    for action in ["claim", "unclaim", "complete"]:
        assert "clerk1" in detail(second.act(task, action, 409))
    second.act(task, "delegate", 409, to="clerk2")
    for nobody in ["dispatcher", "unknown", ""]:
        first.act(task, "delegate", 422, to=nobody)
    first.act(task, "delegate", to="clerk2")
    assert [one["id"] for one in admin.items("tasks", assignee="clerk2")] == [task["id"]]
    assert admin.items("tasks", assignee="clerk1") == admin.items("tasks", role="supervisor") == []

    second.act(task, "unclaim")
    assert admin.task(task)["assignee"] is None
    first.act(task, "complete")
    assert admin.task(task)["completed_by"] == "clerk1"
    assert "clerk1" in detail(second.act(task, "claim", 409))


def test_of_racing_claims_one_wins(admin):
    clerks = [admin.add_user(f"clerk{i}", "finance") for i in range(6)]
    admin.run(APPROVAL)
    task = admin.await_task()
    url = f"{admin.url}/api/v1/tasks/{task['id']}/claim"
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda clerk: clerk.session.post(url), clerks))
    for answer in answers:
        harness.check_against_openapi("POST", url.removeprefix(admin.url), answer)
    statuses = [answer.status_code for answer in answers]
    assert sorted(statuses) == [204] + [409] * 5
    assert admin.task(task)["assignee"] == f"clerk{statuses.index(204)}"


def test_a_task_has_its_name_assignee_and_due_date(admin):
    assigned = tag("zeebe:assignmentDefinition", assignee="=owner")
    due = tag("zeebe:taskSchedule", dueDate="2099-01-01T08:00:00+07:00")
    flow = straight(user_task("approve", assigned, due, name="Duyệt chi"))
    assert admin.deploy(flow)["findings"] == []
    instance = admin.start(owner="clerk")
    task = admin.await_task()
    assert (task["name"], task["assignee"], task["instance_id"]) == ("Duyệt chi", "clerk", instance)
    assert (task["message"], task["case_id"], task["form"]) == (None, None, None)
    assert datetime.fromisoformat(task["due_at"]) == datetime(2099, 1, 1, 1, tzinfo=UTC)


def test_tasks_go_to_the_least_loaded_member_of_the_role(admin):
    def loads():
        return [len(admin.items("tasks", assignee=name, state="open")) for name in names]

    names = ["clerk1", "clerk2", "clerk3"]
    busy, *_ = [admin.add_user(name, "finance") for name in names]
    admin.add_user("dispatcher", "fleet_dispatch")
    admin.run(straight(user_task("file", times(2)), id="filing"))
    for task in admin.items("tasks"):
        busy.act(task, "claim")
    spread = user_task("approve", times("count"), quayside_assignment="least-loaded")
    admin.run(straight(spread), count=4)
    assert loads() == [2, 2, 2]
    for task in admin.items("tasks", assignee="clerk1"):
        busy.act(task, "complete")
    admin.start(count=2)
    assert loads() == [2, 2, 2]


def test_form_properties_are_a_checked_form(admin):
    currencies = [node("activiti:value", id) for id in ["VND", "USD"]]
    fields = [
        node("activiti:formProperty", "amount", name="Amount", type="long", required=True),
        node("activiti:formProperty", "urgent", type="boolean"),
        node("activiti:formProperty", "order", writable=False),
        node("activiti:formProperty", "currency", *currencies, type="enum"),
    ]
    instance = admin.run(model(straight(user_task("approve", *fields)), dialect="activiti"))
    task = admin.await_task()
    assert task["form"]["required"] == ["amount"]
    assert task["form"]["properties"]["amount"] == {"type": "integer", "description": "Amount"}
    for answer, culprit in [
        ({}, "amount"),
        ({"amount": "5"}, "amount"),
        ({"amount": 5.5}, "amount"),
        ({"amount": 5, "urgent": "yes"}, "urgent"),
        ({"amount": 5, "currency": "EUR"}, "currency"),
        ({"amount": 5, "order": "PO-2"}, "order"),
    ]:
        assert culprit in detail(admin.act(task, "complete", 422, **answer))
    admin.act(task, "complete", amount=5, currency="VND")
    assert admin.await_end(instance) == {"amount": 5, "currency": "VND"}


def test_a_complete_listener_may_refuse_an_answer(admin):
    listener = listeners("task", completing=FORBIDDEN_JOB)
    instance = admin.run(straight(user_task("approve", listener)))
    task = admin.await_task()
    admin.act(task, "complete", amount=900, excuse="rush")
    incident = admin.await_incident()
    assert FORBIDDEN_JOB in incident["cause"]
    assert "listener" in detail(admin.act(task, "complete", 409, amount=1))
    admin.settle(incident, "resolve", denied=True, reason="Over budget")
    refused = admin.task(task)
    assert (refused["state"], refused["refusal"]) == ("open", "Over budget")
    assert admin.show(instance)["variables"] == {}

    admin.act(task, "complete", amount=90)
    admin.settle(admin.await_incident(), "resolve")
    assert admin.await_end(instance) == {"amount": 90}
    assert (admin.task(task)["state"], admin.task(task)["refusal"]) == ("completed", None)


def test_a_task_shows_what_it_waits_for_while_its_listener_runs(admin):
    listener = listeners("task", creating=FORBIDDEN_JOB)
    instance = admin.run(straight(user_task("approve", listener)))
    incident = admin.await_incident()
    assert "incident" in [one["waiting_for"] for one in admin.show(instance)["tokens"]]
    assert admin.items("tasks") == []
    admin.settle(incident, "resolve")
    assert admin.await_task()["type"] == "approve"


def test_a_models_own_variables_are_not_taken_for_a_reviews(admin):
    admin.run(APPROVAL, draft=True, doubts="none", report={"message": "hello"})
    task = admin.await_task()
    assert (task["draft"], task["doubts"], task["message"]) == ([], [], None)


def test_a_multi_instance_of_user_tasks_survives_a_kill(tmp_path):
    loop = each("=boxes", outputCollection="weights", outputElement="=weight")

    def weigh(tasks):
        for task in tasks:
            admin.act(task, "complete", weight=task["variables"]["item"] * 10)

    with Server(tmp_path) as server:
        admin = Operator(server.url, server.api.token)
        instance = admin.run(straight(user_task("weigh", loop)), boxes=[1, 2, 3, 4, 5, 6])
        tasks = admin.items("tasks")
        weigh(tasks[::2])
        server.kill()
        server.start()
        admin = Operator(server.url, server.api.token)
        assert admin.items("tasks", state="open") == tasks[1::2]
        admin.act(tasks[0], "complete", 409, weight=0)
        weigh(tasks[1::2])
        assert admin.await_end(instance)["weights"] == [10, 20, 30, 40, 50, 60]
