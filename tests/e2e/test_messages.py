"""Messages, signals and timers on a running server."""

from datetime import UTC, datetime

import pytest

from bpmn import (
    awaits_payment,
    boundary,
    catch,
    event,
    kept_message,
    mapping,
    model,
    node,
    order,
    straight,
    throw,
    timer,
    user_task,
)
from harness import eventually
from operating import at_once, detail, new_operator


def test_a_message_is_buffered_and_the_oldest_is_taken_first(admin):
    admin.deploy(awaits_payment())
    admin.publish("paid", 7, variables={"amount": 1})
    admin.publish("paid", "7", variables={"amount": 2})
    other = admin.start(key=8)
    assert [admin.await_end(admin.start(key=7))["amount"] for _ in range(2)] == [1, 2]
    third = admin.start(key=7)
    admin.await_deliveries()
    assert admin.status(other) == admin.status(third) == "active"


@pytest.mark.parametrize("seconds", [0, 1])
def test_a_message_is_gone_after_its_time_to_live(admin, seconds):
    assert not admin.publish("paid", "A", id="m1", time_to_live=f"PT{seconds}S")
    if seconds:
        admin.await_timer(f"PT{seconds}S")
    instance = admin.run(awaits_payment(), key="A")
    admin.await_deliveries()
    assert admin.status(instance) == "active"
    assert not admin.publish("paid", "A", id="m1")
    admin.await_end(instance)


def test_a_message_id_counts_once_while_it_is_buffered(admin):
    duplicates = at_once(admin, 8, lambda api: api.publish("paid", "A", id="m1"))
    assert duplicates.count(False) == 1
    assert not admin.publish("paid", "B", id="m1")
    admin.await_end(admin.run(awaits_payment(), key="A"))
    second = admin.start(key="A")
    admin.await_deliveries()
    assert admin.status(second) == "active"


def test_a_message_reaches_each_process_once(admin):
    orders = [admin.run(awaits_payment(), key="A") for _ in range(2)]
    invoice = admin.run(awaits_payment("invoice"), key="A")
    admin.publish("paid", "A")
    admin.await_end(invoice)
    admin.await_deliveries()
    assert sorted(map(admin.status, orders)) == ["active", "completed"]


def test_a_signal_reaches_all_that_wait_and_none_that_come_later(admin):
    admin.deploy(straight(catch("wait", event("signal", "storm"))))
    waiting = [admin.start() for _ in range(3)]
    admin.signal("storm", force=9)
    late = admin.start()
    assert [admin.await_end(one) for one in waiting] == [{"force": 9}] * 3
    admin.await_deliveries()
    assert admin.status(late) == "active"


def test_a_signal_starts_only_the_latest_version(admin):
    for id in ["old", "new"]:
        start = node("startEvent", "start", event("signal", "storm"))
        admin.deploy(order(start, user_task(id), f"start -> {id}"))
    admin.signal("storm", force=9)
    admin.await_deliveries()
    task = admin.await_task()
    assert (task["type"], task["variables"]) == ("new", {"force": 9})


@pytest.mark.parametrize("ending", ["complete", "cancel"])
def test_a_message_start_waits_while_an_instance_with_its_key_runs(admin, ending):
    start = node("startEvent", "start", event("message", "ordered"))
    admin.deploy(order(start, user_task("approve"), "start -> approve -> end"))
    for number in [1, 2]:
        admin.publish("ordered", "A", variables={"number": number})
    admin.await_deliveries()
    first = admin.await_task()
    assert first["variables"] == {"number": 1}
    if ending == "complete":
        admin.act(first, "complete")
    else:
        admin.operate(first["instance_id"], "cancel")
    assert admin.await_task()["variables"] == {"number": 2}


def test_the_message_that_starts_an_instance_is_not_caught_by_it_as_well(admin):
    start = node("startEvent", "start", event("message", "paid"))
    flow = order(start, catch("wait", event("message", "paid")), "start -> wait -> end")
    admin.deploy(model(flow, kept_message("paid")))
    admin.publish("paid", "A", variables={"key": "A"})
    [instance] = eventually(lambda: admin.items("instances", process="order"))
    admin.await_end(admin.run(awaits_payment("invoice"), key="A"))
    assert admin.places(instance["id"]) == ["wait"]
    admin.publish("paid", "A", variables={"key": "A"})
    admin.await_end(instance["id"])


def test_two_processes_ask_and_answer_by_message(admin):
    messages = kept_message("asked"), kept_message("quoted")
    start = node("startEvent", "start", event("message", "asked"))
    answer = throw("answer", event("message", "quoted"), mapping({"price": "=key * 10"}))
    admin.deploy(model(order(start, answer, "start -> answer -> end", id="quote"), *messages))
    ask = throw("ask", event("message", "asked"), mapping({"key": "=key"}))
    admin.deploy(model(straight(ask, catch("wait", event("message", "quoted"))), *messages))
    orders = [admin.start(key=key) for key in [1, 2, 3]]
    assert [admin.await_end(one)["price"] for one in orders] == [10, 20, 30]


def test_timers_follow_the_tenants_time_zone(server, admin):
    def due_hour(instance):
        [subscription] = admin.subscriptions(instance)
        return datetime.fromisoformat(subscription["due_at"]).astimezone(UTC).hour

    admin.call("PUT", "settings", 204, json={"time_zone": "Asia/Tokyo"})
    before = admin.run(straight(catch("wait", timer("2099-01-01T08:00:00", "timeDate"))))
    admin.call("PUT", "settings", 204, json={"time_zone": "Asia/Dubai"})
    assert (due_hour(before), due_hour(admin.start())) == (23, 4)
    daily = boundary("morning", "approve", timer("0 0 8 * * *", "timeCycle"), interrupts=False)
    flow = order(user_task("approve"), daily, "start -> approve -> end", "morning -> end_morning")
    assert due_hour(admin.run(flow)) == 4

    for zone in ["Asia/Atlantis", "", 7]:
        assert "time_zone" in detail(admin.call("PUT", "settings", 422, json={"time_zone": zone}))
    assert admin.call("GET", "settings").json()["time_zone"] == "Asia/Dubai"
    assert new_operator(server).call("GET", "settings").json()["time_zone"] != "Asia/Dubai"


def test_a_timer_start_event_runs_as_often_as_its_cycle_says(admin):
    # Occurrences that a slow server misses ring as one, so only a count of one is certain.
    for id, cycle in [("once", "R1/PT1S"), ("endless", "R/PT1S")]:
        start = node("startEvent", "start", timer(cycle, "timeCycle"))
        admin.deploy(order(start, "start -> end", id=id))
    eventually(lambda: admin.items("instances", process="once"))
    eventually(lambda: len(admin.items("instances", process="endless", status="completed")) >= 2)
    # Other tests share the server, so a version with no timer ends the cycle.
    admin.deploy(straight(id="endless"))
    admin.await_timer("PT1S")
    assert [one["status"] for one in admin.items("instances", process="once")] == ["completed"]
