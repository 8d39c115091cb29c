"""Deploying over HTTP: versions, findings, migration and the history."""

from xml.etree.ElementTree import canonicalize

import pytest

import harness
from bpmn import (
    APPROVAL,
    boundary,
    event,
    failing_task,
    kept_message,
    line_of,
    model,
    node,
    order,
    process,
    script,
    straight,
    sub,
    task,
    timer,
    times,
    user_task,
)
from operating import at_once, detail


def test_versions_are_immutable_and_an_instance_keeps_its_own(admin):
    first, second = (
        model(straight(user_task("approve"), user_task(id))) for id in ["pay", "audit"]
    )
    assert admin.deploy(first)["processes"] == [{"process": "order", "version": 1, "new": True}]
    assert admin.deploy(first)["processes"] == [{"process": "order", "version": 1, "new": False}]
    old = admin.start()
    assert admin.deploy(second)["processes"] == [{"process": "order", "version": 2, "new": True}]
    new = admin.start()
    for approval in admin.items("tasks"):
        admin.act(approval, "complete")
    assert (admin.places(old), admin.places(new)) == (["pay"], ["audit"])
    assert [admin.show(one)["instance"]["version"] for one in (old, new)] == [1, 2]

    versions = admin.items("processes", process="order")
    assert [(one["version"], one["deployed_by"]) for one in versions] == [
        (2, "admin"),
        (1, "admin"),
    ]
    stored = admin.call("GET", "processes/order/1").text
    assert canonicalize(stored, strip_text=True) == canonicalize(first, strip_text=True)
    admin.call("GET", "processes/order/3", 404)


def test_an_instance_keeps_the_version_of_a_process_that_it_calls_later(admin):
    admin.deploy(straight(user_task("old"), id="billing"))
    call = node("callActivity", "bill", calledElement="billing")
    instance = admin.run(straight(user_task("approve"), call))
    admin.deploy(straight(user_task("new"), id="billing"))
    admin.act(admin.await_task(), "complete")
    assert admin.await_task()["type"] == "old"
    assert admin.await_task()["instance_id"] == instance


LOOSE_FLOW = node("sequenceFlow", "start_nowhere", sourceRef="start", targetRef="nowhere")


@pytest.mark.parametrize(
    ("flow", "culprit", "words"),
    [
        (straight(node("serviceTask", "charge")), "charge", "job type"),
        (straight(script("add", "sum", "=1 +")), "add", ""),
        (order("start -> end", LOOSE_FLOW), "start_nowhere", "nowhere"),
        (straight(user_task("approve"), role=None), "order", "no role"),
        (straight(user_task("approve"), role="finance supervisor"), "order", "exactly one"),
        (straight(user_task("pay", quayside_role="supervisor")), "pay", "exactly one"),
    ],
    ids=["no job type", "bad expression", "loose flow", "no role", "two roles", "a second role"],
)
def test_a_refusal_names_the_element_and_its_line(admin, flow, culprit, words):
    xml = model(flow)
    [error] = [one for one in admin.deploy(xml, 422)["findings"] if one["severity"] == "error"]
    assert (error["element"], error["line"]) == (culprit, line_of(xml, f'id="{culprit}"'))
    assert words in error["message"]
    assert admin.items("processes", process="order") == []


def test_warnings_do_not_stop_a_deployment(admin):
    flow = order(
        user_task("approve"),
        node("task", "island"),
        "start -> and -> approve -> end",
        "and -> xor -> [=urgent] end",
    )
    xml = model(flow)
    findings = admin.deploy(xml)["findings"]
    assert {(one["severity"], one["element"], one["line"]) for one in findings} == {
        ("warning", id, line_of(xml, f'id="{id}"')) for id in ["and", "approve", "xor", "island"]
    }


def test_a_file_from_another_tool_gets_its_role_at_deployment(admin):
    xml = model(straight(user_task("approve"), role=None))
    xml = xml.replace(' xmlns:quayside="urn:quayside:bpmn"', "")
    assert "pilots" in admin.deploy(xml, 422, role="pilots")["detail"]
    admin.deploy(xml, role="documentation")
    admin.start()
    assert admin.await_task()["role"] == "documentation"
    assert 'role="documentation"' in admin.call("GET", "processes/order/1").text


def test_a_file_that_is_refused_deploys_none_of_its_processes(admin):
    broken = process(node("serviceTask", "charge"), id="broken", role=None)
    admin.deploy(model(broken, straight()), 422)
    assert admin.items("processes", process="order") == []


def test_racing_deployments_get_a_version_each(admin):
    files = iter([straight(user_task(f"step{i}")) for i in range(6)])
    answers = at_once(admin, 6, lambda api: api.deploy(next(files)))
    assert sorted(one["processes"][0]["version"] for one in answers) == [1, 2, 3, 4, 5, 6]


DEADLINE = (
    user_task("approve"),
    boundary("late", "approve", timer("P1D")),
    "start -> approve -> end",
    "late -> end_late",
)


def withdrawable(host, *parts):
    withdrawal = boundary("gone", host, event("message", "withdrawn"))
    return model(order(*parts, withdrawal, "gone -> end_gone"), kept_message("withdrawn"))


def test_a_migration_is_previewed_and_then_made(admin):
    instance = admin.run(order(*DEADLINE), key="A")
    approval = admin.await_task()
    new = user_task("check"), user_task("pay"), "start -> check -> pay -> end"
    admin.deploy(withdrawable("check", *new))
    before = admin.show(instance)

    mapping = {"approve": "check"}
    plan = admin.operate(instance, "migrate", 200, mapping=mapping, dry_run=True).json()
    assert ("approve", "check") in [(one["from"], one["to"]) for one in plan["moves"]]
    assert [one["event"] for one in plan["closed"]] == ["late"]
    assert [(one["name"], one["correlation_key"]) for one in plan["opened"]] == [("withdrawn", "A")]
    assert admin.show(instance) == before
    assert admin.records(instance, "migrated") == []

    assert admin.operate(instance, "migrate", 200, mapping=mapping).json() == plan
    assert admin.show(instance)["instance"]["version"] == 2
    assert admin.subscriptions(instance) == plan["opened"]
    admin.act(approval, "complete")
    assert admin.places(instance) == ["pay"]


def test_a_migration_keeps_a_running_timer_and_opens_new_subscriptions(admin):
    instance = admin.run(order(*DEADLINE), key="A")
    [running] = admin.subscriptions(instance)
    admin.deploy(withdrawable("approve", *DEADLINE))
    admin.operate(instance, "migrate", 200)
    assert running in admin.subscriptions(instance)
    admin.publish("withdrawn", "A")
    admin.await_end(instance)


@pytest.mark.parametrize(
    ("successor", "mapping", "words"),
    [
        (user_task("check"), {}, "approve"),
        (user_task("check"), {"approve": "missing"}, "missing"),
        (user_task("approve"), {"aprove": "approve"}, "aprove"),
        (task("approve"), {}, "another kind"),
        (user_task("approve", times(2)), {}, "another kind"),
        (sub("inner", user_task("approve")), {}, "another scope"),
    ],
    ids=["unmapped", "unknown target", "unknown source", "kind", "loop", "scope"],
)
def test_a_migration_that_does_not_fit_changes_nothing(admin, successor, mapping, words):
    instance = admin.run(APPROVAL)
    admin.deploy(straight(successor, user_task("pay")))
    before = admin.show(instance)
    for dry_run in [True, False]:
        refusal = admin.operate(instance, "migrate", 422, mapping=mapping, dry_run=dry_run)
        assert words in detail(refusal)
    assert admin.show(instance) == before


def test_a_migrated_task_belongs_to_the_new_versions_role_or_stays_behind(admin):
    instance = admin.run(APPROVAL)
    admin.deploy(straight(user_task("approve"), role="supervisor"))
    path = f"{admin.url}/api/v1/instances/{instance}/migrate"
    answer = admin.session.post(path, json={})
    harness.check_against_openapi("POST", path.removeprefix(admin.url), answer)
    assert (answer.status_code, admin.await_task()["role"]) in [
        (200, "supervisor"),
        (422, "finance"),
    ]


def test_history_says_who_did_what(admin):
    clerk = admin.add_user("clerk", "finance")
    instance = admin.run(straight(user_task("approve"), failing_task("charge"), user_task("file")))
    admin.operate(instance, "suspend")
    admin.operate(instance, "variables", variables={"amount": 5})
    admin.operate(instance, "resume")
    admin.operate(instance, "migrate", 200)
    approval = admin.await_task()
    admin.act(approval, "delegate", to="clerk")
    for action in ["unclaim", "claim", "complete"]:
        clerk.act(approval, action)
    clerk.settle(admin.await_incident(), "retry")
    admin.settle(admin.await_incident(), "resolve")
    admin.operate(instance, "cancel")

    audit = [one["detail"] for one in admin.records(instance, "operated")]
    assert [f"{one['user']} {one['action']}" for one in audit] == [
        "admin start",
        "admin suspend",
        "admin set_variables",
        "admin resume",
        "admin migrate",
        "admin delegate",
        "clerk unclaim",
        "clerk claim",
        "clerk complete",
        "clerk retry",
        "admin resolve",
        "admin cancel",
    ]
    assert audit[2]["variables"] == {"amount": 5}
    entered = [one["element"] for one in admin.records(instance, "entered")]
    assert entered == ["order", "start", "approve", "charge", "file"]

    path = f"instances/{instance}/history"
    page = admin.call("GET", path, params={"limit": 3}).json()
    assert page["items"] + admin.items(path, after=page["next"]) == admin.items(path)
