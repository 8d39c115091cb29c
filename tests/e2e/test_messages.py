from datetime import UTC, datetime, timedelta

import pytest

from operating import (
    END,
    START,
    at_once,
    awaits_payment,
    boundary,
    catch,
    chain,
    detail,
    element,
    eventually,
    extensions,
    message,
    model,
    new_operator,
    on_message,
    on_signal,
    straight,
    timer,
    user_task,
)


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
    expiry = datetime.now(UTC) + timedelta(seconds=seconds)
    eventually(lambda: datetime.now(UTC) > expiry)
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
    admin.deploy(straight(catch("wait", on_signal("storm"))))
    waiting = [admin.start() for _ in range(3)]
    admin.signal("storm", force=9)
    late = admin.start()
    assert [admin.await_end(one) for one in waiting] == [{"force": 9}] * 3
    admin.await_deliveries()
    assert admin.status(late) == "active"


def test_a_signal_starts_only_the_latest_version(admin):
    for id in ["old", "new"]:
        admin.deploy(model(chain(element("startEvent", "s", on_signal("storm")), user_task(id))))
    admin.signal("storm", force=9)
    admin.await_deliveries()
    task = admin.await_task()
    assert (task["type"], task["variables"]) == ("new", {"force": 9})


@pytest.mark.parametrize("ending", ["complete", "cancel"])
def test_a_message_start_waits_while_an_instance_with_its_key_runs(admin, ending):
    start = element("startEvent", "start", on_message("ordered"))
    admin.deploy(model(chain(start, user_task("approve"), END)))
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
    start = element("startEvent", "start", on_message("paid"))
    admin.deploy(model(chain(start, catch("wait", on_message("paid")), END), roots=message("paid")))
    admin.publish("paid", "A", variables={"key": "A"})
    [instance] = eventually(lambda: admin.items("instances", process="order"))
    admin.await_end(admin.run(awaits_payment("invoice"), key="A"))
    assert admin.places(instance["id"]) == ["wait"]
    admin.publish("paid", "A", variables={"key": "A"})
    admin.await_end(instance["id"])


def test_two_processes_ask_and_answer_by_message(admin):
    def throw(name, variable, value):
        mapping = f'<zeebe:input source="={value}" target="{variable}"/>'
        inside = extensions(f"<zeebe:ioMapping>{mapping}</zeebe:ioMapping>") + on_message(name)
        return element("intermediateThrowEvent", "send", inside)

    roots = message("asked") + message("quoted")
    start = element("startEvent", "start", on_message("asked"))
    seller = chain(start, throw("quoted", "price", "key * 10"), END)
    admin.deploy(model(seller, id="quote", roots=roots))
    buyer = throw("asked", "key", "key"), catch("wait", on_message("quoted"))
    admin.deploy(straight(*buyer, roots=roots))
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
    daily = boundary("morning", "approve", timer("0 0 8 * * *", "timeCycle"))
    daily = daily.replace("attachedToRef", 'cancelActivity="false" attachedToRef')
    assert due_hour(admin.run(model(chain(START, user_task("approve"), END), daily))) == 4

    for zone in ["Asia/Atlantis", "", 7]:
        assert "time_zone" in detail(admin.call("PUT", "settings", 422, json={"time_zone": zone}))
    assert admin.call("GET", "settings").json() == {"time_zone": "Asia/Dubai"}
    assert new_operator(server).call("GET", "settings").json() != {"time_zone": "Asia/Dubai"}


def test_a_timer_start_event_runs_as_often_as_its_cycle_says(admin):
    start = element("startEvent", "start", timer("R2/PT1S", "timeCycle"))
    admin.deploy(model(chain(start, END), id="report"))
    eventually(lambda: len(admin.items("instances", process="report")) == 2)
    admin.await_end(admin.run(straight(catch("wait", timer("PT1S")))))
    assert len(admin.items("instances", process="report", status="completed")) == 2
