"""Events reach each subscriber, complete and in order for each case."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import jsonschema
import pytest
import standardwebhooks.webhooks
from cloudevents.core.bindings.http import HTTPMessage, from_http_event

from counterparts import faults
from counterparts.subscribers import Nats, Webhook, is_in_order
from doubles.loopback import Reply
from harness import ROOT, Api, eventually
from props import BOX, SEAL

CATALOG_HEADER = "| Type | Version | Meaning | Data |\n|---|---|---|---|\n"


@pytest.fixture
def hook(firm, serve):
    double = serve(Webhook())
    firm.connect("hook", "webhook", **double.settings())
    return double


def recorded(firm):
    """The ids of all the firm's events."""
    cases = [case["id"] for case in firm.items("cases", limit=200)]
    query = "SELECT case_id || '-' || sequence FROM events WHERE case_id = ANY(%s)"
    return sorted(id for [id] in firm.town.db.execute(query, [cases]))


def ids(events):
    return sorted(event["id"] for event in events)


def drained(firm, name):
    return lambda: firm.link(name)["feed"]["lag"] == 0


def pull(api, name="queue", **how):
    return api.call("POST", f"connectors/{name}/pull", json=how).json()["items"]


def acknowledge(api, events, name="queue"):
    api.call("POST", f"connectors/{name}/ack", 204, json={"ids": ids(events)})


def pull_all(firm, name="queue"):
    events = []
    while not drained(firm, name)():
        events += (batch := pull(firm, name))
        acknowledge(firm, batch, name)
    return events


def test_the_libraries_accept_each_event_and_the_catalog_describes_it(firm, hook, monkeypatch):
    class TownTime(datetime):
        now = staticmethod(lambda tz: firm.town.now())

    monkeypatch.setattr(standardwebhooks.webhooks, "datetime", TownTime)
    firm.bill("BK100", BOX, 3_500_000)
    eventually(drained(firm, "hook"))
    assert (ids(hook.events), is_in_order(hook.events)) == (recorded(firm), True)

    catalog = {one["type"]: one for one in firm.items("event-types")}
    for post in hook.posts:
        standardwebhooks.Webhook(hook.secret).verify(post.body, dict(post.headers))
        event = from_http_event(HTTPMessage(dict(post.headers), post.body))
        described = catalog[event.get_type()]
        members = list(described["data"]["properties"])
        exact = described["data"] | {"required": members, "additionalProperties": False}
        jsonschema.validate(event.get_data(), exact)
        assert event.get_extension("schemaversion") == described["version"]
        assert event.get_extension("correlationid") == str(firm.case("BK100")["id"])
        assert event.get_subject() == "BK100"
    [box] = [one for one in hook.events if one["data"].get("name") == "container"]
    assert box["causationid"] == f"message/{firm.items('messages')[0]['id']}"


def test_the_manual_has_the_codes_catalog(firm):
    """WRITE_CATALOG=1 brings the manual up to date."""
    table = CATALOG_HEADER
    for one in firm.items("event-types"):
        members = [f"`{name}` ({it['type']})" for name, it in one["data"]["properties"].items()]
        table += (
            f"| `{one['name']}` | {one['version']} | {one['meaning']} | {', '.join(members)} |\n"
        )
    manual = ROOT / "docs/events.md"
    text, header, rows = manual.read_text().partition(CATALOG_HEADER)
    if os.environ.get("WRITE_CATALOG"):
        manual.write_text(text + table)
    else:
        assert header + rows == table


def test_a_subscription_gets_its_own_firms_chosen_events_from_its_start(firm):
    firm.book("BEFORE1")
    firm.connect("queue", "pull", types=["case.opened"])
    firm.book("BK100")
    type(firm)(firm.town).book("THEIRS1")
    assert [(one["type"], one["subject"]) for one in pull_all(firm)] == [
        ("quayside.case.opened", "BK100")
    ]
    firm.signed_in("dispatcher").call("POST", "connectors/queue/pull", 403, json={})


def test_a_transaction_that_commits_late_is_not_skipped(firm):
    firm.connect("queue", "pull")
    firm.book("EARLY1")
    pull_all(firm)
    with firm.town.postgres.connect() as slow, slow.transaction():
        slow.execute(
            """INSERT INTO events
               SELECT tenant_id, case_id, 99, type, version, reference, cause, data, happened_at
               FROM events WHERE (case_id, sequence) = (%s, 1)""",
            [firm.case("EARLY1")["id"]],
        )
        firm.book("BK100")
        assert pull(firm) == []
    assert [one["subject"] for one in pull_all(firm)][:2] == ["EARLY1", "BK100"]


def test_a_groups_consumers_share_the_cases_and_each_event_goes_to_one(firm):
    firm.connect("queue", "pull")
    lines = [f"BK{100 + number},Demo Customer,40HC,4" for number in range(12)]
    firm.import_file("Booking,Customer,Type,Quantity", *lines)
    wanted, seen = recorded(firm), []

    def consume(api):
        def is_done():
            seen.extend(batch := pull(api, limit=3))
            acknowledge(api, batch)
            return len(seen) >= len(wanted)

        eventually(is_done)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(consume, [Api(firm.url, firm.token) for _ in range(3)]))
    assert (ids(seen), is_in_order(seen)) == (wanted, True)


def test_what_is_not_acknowledged_holds_its_case_and_comes_again(firm):
    firm.connect("queue", "pull")
    firm.book("BK100")
    [first] = eventually(lambda: pull(firm, limit=1, lease_ms=3_600_000))
    firm.book("BK200")
    others = eventually(lambda: pull(firm))
    assert {one["subject"] for one in others} == {"BK200"}
    acknowledge(firm, others)
    standing = firm.link("queue")["feed"]
    assert (standing["lag"], standing["oldest_at"]) == (
        len(recorded(firm)) - len(others),
        first["time"],
    )
    firm.skip(minutes=61)
    assert pull_all(firm)[0] == first


def test_one_bad_event_holds_up_only_its_case_and_ends_as_a_dead_letter(firm, hook):
    hook.refuses = lambda one: (one["subject"], one["type"]) == ("BK100", "quayside.case.opened")
    firm.book("BK100")
    firm.book("BK200")
    eventually(lambda: hook.events)
    assert {one["subject"] for one in hook.events} == {"BK200"}
    firm.until(drained(firm, "hook"), minutes=6)
    [letter] = firm.items("connectors/hook/dead-letters")
    assert (letter["event"]["subject"], letter["problem"]) == ("BK100", "It answered 500.")
    assert firm.link("hook")["feed"]["dead_letters"] == 1

    hook.refuses = lambda one: False
    assert firm.call("POST", "connectors/hook/dead-letters/retry").json() == {"count": 1}
    eventually(lambda: drained(firm, "hook")() and not firm.items("incidents"))
    assert ids(hook.events) == recorded(firm)


def test_a_stalled_subscriber_delays_no_other_and_a_kill_loses_nothing(firm, hook, serve):
    stalled = serve(Webhook())
    stalled.faults.plan("post", lambda act: stalled.closed.wait() and faults.dropped(act))
    firm.connect("stalled", "webhook", **stalled.settings())
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    eventually(lambda: drained(firm, "hook")() and stalled.requests)
    assert (ids(hook.events), stalled.events) == (recorded(firm), [])
    firm.town.server.kill()
    firm.town.server.start()
    firm.until(drained(firm, "stalled"))
    assert stalled.events == hook.events


def test_a_retry_has_the_same_id_and_keeps_the_order(firm, hook):
    hook.faults.plan("post", faults.answer_lost, faults.rate_limited(1), faults.oversized)
    firm.book("BK100")
    firm.until(drained(firm, "hook"), minutes=0.1)
    assert hook.posts[0].headers["webhook-id"] == hook.posts[1].headers["webhook-id"]
    assert (ids(hook.events[1:]), is_in_order(hook.events)) == (recorded(firm), True)


def test_a_webhook_that_is_gone_gets_no_more_until_it_is_saved_again(firm, hook):
    hook.faults.plan("post", lambda act: Reply(410))
    firm.book("BK100")
    assert "410" in firm.incident()["cause"]
    firm.book("BK200")
    assert hook.events == []
    firm.connect("hook", "webhook", url=hook.settings()["url"])
    firm.until(drained(firm, "hook"), minutes=0.1)
    assert ids(hook.events) == recorded(firm)


def test_a_replay_goes_to_one_subscription_and_repeats_no_effect(firm, hook):
    firm.book("EARLY1")
    firm.wait(hours=1)
    start = firm.in_()
    firm.bill("BK100", BOX, 3_500_000)
    firm.connect("queue", "pull")
    eventually(drained(firm, "hook"))
    before = list(hook.events), firm.told(), firm.items("ledger"), firm.items("sends")

    for _ in range(2):
        firm.call("POST", "connectors/queue/replay", 204, json={"from": start})
        assert pull_all(firm) == [one for one in hook.events if one["subject"] == "BK100"]
    firm.town.rest()
    assert (hook.events, firm.told(), firm.items("ledger"), firm.items("sends")) == before
    firm.call("POST", "connectors/queue/replay", 422, json={"from": "yesterday"})


def test_jetstream_gets_each_event_once_across_its_restart(firm, tmp_path):
    with Nats(tmp_path) as broker:
        firm.connect("nats", "nats", url=broker.url, token="wrong")
        assert "Authentication" in firm.test("nats")[1]
        firm.connect("nats", "nats", **broker.settings())
        assert firm.test("nats") == (False, "No JetStream stream takes the subjects quayside.>.")
        broker.add_stream()
        assert (firm.test("nats")[0], broker.count()) == (True, 0)
        firm.book("BK100")
        eventually(drained(firm, "nats"))

        broker.stop()
        firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
        eventually(lambda: firm.link("nats")["problem"])
        broker.start()
        firm.call("POST", "connectors/nats/replay", 204, json={"from": firm.in_(days=-1)})
        firm.until(drained(firm, "nats"), minutes=0.1)
        messages = broker.messages()
    events = [json.loads(message.data) for message in messages]
    assert (ids(events), is_in_order(events)) == (recorded(firm), True)
    assert [message.subject for message in messages] == [one["type"] for one in events]
    assert (
        from_http_event(HTTPMessage(messages[0].headers, messages[0].data)).get_subject() == "BK100"
    )
