"""Limits over HTTP: bad files and calls, runaway models, and fairness between instances."""

import re

import pytest

from bpmn import (
    APPROVAL,
    awaits_payment,
    catch,
    nested,
    node,
    order,
    script,
    straight,
    timer,
    times,
    user_task,
)
from harness import eventually
from operating import detail

BAD_FILES = {
    "empty": ("", "XML"),
    "cut short": (APPROVAL[:-20], "XML"),
    "not BPMN": ("<html/>", "BPMN"),
    "entity": ('<!DOCTYPE definitions [<!ENTITY a "b">]>' + APPROVAL, "(?i)entit"),
    "over 5 MB": (straight(node("task", "t", name="x" * (5 << 20))), "5 MB"),
    "deep model": (nested(5000, id="order"), r"\b50\b"),
    "deep expression": (
        straight(script("add", "sum", "=" + "(" * 5000 + "1" + ")" * 5000)),
        r"limit",
    ),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(admin, name):
    source, cause = BAD_FILES[name]
    assert re.search(cause, admin.deploy(source, 422)["detail"])
    assert admin.items("processes", process="order") == []


def test_variables_over_the_limit_are_refused(admin):
    instance = admin.run(APPROVAL)
    task = admin.await_task()
    for variables, limit in [
        ({f"name{i}": i for i in range(1001)}, "1,000"),
        ({"text": "x" * (1 << 20)}, "1 MB"),
    ]:
        for path, body in [
            ("instances", {"process": "order", "variables": variables}),
            (f"instances/{instance}/variables", {"variables": variables}),
            ("publish/message", {"name": "paid", "variables": variables}),
            (f"tasks/{task['id']}/complete", variables),
        ]:
            assert limit in detail(admin.call("POST", path, 413, json=body))
    assert admin.show(instance)["variables"] == {}


def test_a_malformed_call_is_refused_with_its_cause(admin):
    instance = admin.run(APPROVAL)
    complete = f"tasks/{admin.await_task()['id']}/complete"
    for path, body, cause in [
        ("instances", "{", "JSON"),
        ("instances", "[]", "object"),
        ("instances", "{}", "process"),
        ("instances", '{"process": "order", "businessId": "PO-1"}', "businessId"),
        ("instances", '{"process": "order", "variables": []}', "variables"),
        ("instances", '{"process": "order", "variables": {"a": "\\u0000"}}', ""),
        ("instances", '{"variables": {"a": ' + "[" * 5000 + "]" * 5000 + "}}", "64"),
        (f"instances/{instance}/variables", '{"variables": {}, "token": "1"}', "token"),
        (f"instances/{instance}/migrate", '{"mapping": {"approve": 1}}', "mapping"),
        ("publish/message", '{"name": "paid", "correlation_key": []}', "correlation_key"),
        ("publish/message", '{"name": "paid", "time_to_live": "soon"}', "time_to_live"),
        ("publish/message", '{"name": "paid", "time_to_live": "-PT1H"}', "time_to_live"),
        ("publish/signal", '{"name": "storm", "time_to_live": "PT1H"}', "time_to_live"),
        (complete, "[]", "object"),
    ]:
        assert cause in detail(admin.call("POST", path, 422, data=body)), body[:80]
    admin.call("GET", "instances", 422, params={"status": "asleep"})
    admin.call("GET", "instances/first", 404)
    admin.call("GET", "processes/order/99999999999", 404)
    assert [one["status"] for one in admin.items("instances")] == ["active"]


def test_a_huge_time_to_live_does_not_overflow(admin):
    admin.publish("paid", "A", time_to_live="P999999999D", variables={"amount": 5})
    assert admin.await_end(admin.run(awaits_payment(), key="A"))["amount"] == 5


RUNAWAYS = {
    "loop": (order(node("task", "a"), node("task", "b"), "start -> a -> b -> a"), "10,000"),
    "recursion": (straight(node("callActivity", "again", calledElement="order")), "200"),
    "multi-instance": (straight(node("task", "each", times(100_001))), "100,000"),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_becomes_an_incident_that_names_the_limit(admin, name):
    flow, limit = RUNAWAYS[name]
    instance = admin.run(flow)
    assert limit in admin.await_incident()["cause"]
    admin.operate(instance, "cancel")
    assert admin.items("incidents") == []


HOGS = {
    # It waits in each round, so no limit ends it.
    "endless loop": order(
        node("task", "a"), catch("wait", timer("PT0S")), "start -> a -> wait -> a"
    ),
    "multi-instance": straight(user_task("each", times(100_000))),
}


@pytest.mark.parametrize("name", HOGS)
def test_a_busy_instance_does_not_hold_up_another(admin, name):
    admin.deploy(straight(id="quick"))
    hog = admin.run(HOGS[name])
    admin.await_end(admin.start("quick"))
    assert [one["id"] for one in admin.items("instances", status="active")] == [hog]
    admin.operate(hog, "cancel")
    eventually(lambda: admin.items("tasks", state="open", limit=1) == [])


def test_a_large_multi_instance_is_cancelled_in_slices(admin):
    hog = admin.run(straight(user_task("each", times(3000))))
    eventually(lambda: admin.items("tasks", limit=1)[0]["variables"]["loopCounter"] == 3000)
    admin.operate(hog, "cancel")
    eventually(lambda: admin.items("tasks", state="open", limit=1) == [])
    commits = admin.items(f"instances/{hog}/history")
    closed = [sum(r["what"] == "task_closed" for r in commit["records"]) for commit in commits]
    assert sum(closed) == 3000
    assert max(closed) < 1000
