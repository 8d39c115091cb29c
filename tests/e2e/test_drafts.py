"""What the dashboard's canvas, routing editor, incident list and checklist ask of the server."""

import json

from bpmn import call, order, script, straight, task, text_of, user_task
from harness import eventually
from numbers_and_photos import container, door
from operating import detail


def findings(admin, source):
    found = admin.call("POST", "drafts/check", data=text_of(source).encode()).json()["findings"]
    return {one["element"]: (one["severity"], one["message"]) for one in found}


def test_a_check_adds_what_the_tenant_lacks(admin):
    steps = [task("fly"), task("chase_seals"), task("triage_message"), call("away", "nowhere")]
    found = findings(admin, straight(*steps, call("known", "seal_reminder")))
    assert found.pop("chase_seals")[1].startswith("chase_seals would be refused.")
    assert found == {
        "fly": ("warning", "fly waits for an outside worker, as the catalog has no fly"),
        "triage_message": ("warning", "triage_message must be a user task to run triage_message"),
        "away": ("warning", "away calls nowhere, which is not deployed"),
    }
    assert findings(admin, straight(task("chase_seals"), role="field_operations")) == {}
    assert findings(admin, straight(task("chase_seals"), role="pilots"))["order"][0] == "error"
    assert findings(admin, "<no")[""][0] == "error"


def test_the_shipped_processes_lack_nothing(admin):
    definitions = admin.items("definitions")
    reminder = {"process": "seal_reminder", "name": "Seal reminder", "role": "field_operations"}
    assert any(reminder.items() <= one.items() for one in definitions)
    for one in definitions:
        file = admin.call("GET", f"processes/{one['process']}/{one['version']}").text
        for _, message in findings(admin, file).values():
            assert "catalog" not in message and "refused" not in message, one["process"]


def test_a_dry_run_calls_what_is_deployed_and_leaves_nothing(admin):
    admin.deploy(straight(script("double", "total", "=price * 2"), id="pricing"))
    audit = admin.items("audit")
    draft = text_of(straight(call("price", "pricing"), user_task("approve")))
    scenario = {"variables": {"price": 21}, "results": {"approve": {"never": True}}}
    run = admin.call("POST", "drafts/dry-run", json={"xml": draft, "scenario": scenario}).json()
    assert (run["status"], run["waiting"], run["variables"]["total"]) == (
        "waiting",
        ["approve"],
        42,
    )
    assert ("pricing", "double") in [(line["process"], line["element"]) for line in run["trace"]]
    assert admin.items("instances") == admin.items("processes", process="order") == []
    assert admin.items("audit") == audit

    misspelt = {"xml": draft, "scenario": {"variable": {}}}
    assert "variable" in detail(admin.call("POST", "drafts/dry-run", 422, json=misspelt))


def test_a_replay_shows_what_draft_rules_would_change_and_changes_nothing(admin):
    for text in ["lỡ chuyến đò rồi", "chào cả nhà"]:
        admin.post(text)
    eventually(lambda: len(admin.items("messages", state="ignored")) == 2)
    messages, current = admin.items("messages"), admin.call("GET", "documents/routing")
    rules = current.json()
    rules["rules"].append({"id": "ferry", "intent": "incident", "when": "lỡ chuyến đò"})
    draft = {"rules": json.dumps(rules)}

    replay = admin.call("POST", "drafts/replay", json=draft).json()
    assert (replay["replayed"], replay["differing"]) == (2, 1)
    [one] = replay["differences"]
    assert (one["text"], one["before"]["intents"]) == ("lỡ chuyến đò rồi", [])
    assert [(i["intent"], i["rule"]) for i in one["after"]["intents"]] == [("incident", "ferry")]
    tried = admin.call("POST", "drafts/route", json=draft | {"text": one["text"]}).json()
    assert tried == one["after"]
    assert admin.items("messages") == messages
    assert admin.call("GET", "documents/routing").headers["ETag"] == current.headers["ETag"]

    rules["rules"][-1]["when"] = "{no_such_term}"
    refusal = admin.call("POST", "drafts/replay", 422, json={"rules": json.dumps(rules)})
    assert "no_such_term" in detail(refusal)


def test_an_instance_names_the_versions_that_it_runs_and_where_it_has_been(admin):
    admin.deploy(straight(user_task("weigh"), user_task("label"), id="inner"))
    instance = admin.run(straight(call("step", "inner")))
    admin.await_task()
    admin.deploy(straight(user_task("weigh"), id="inner"))
    # Both have an element `start`.
    assert [
        (one["process"], one["version"], one["reached"])
        for one in admin.items(f"instances/{instance}/processes")
    ] == [("inner", 1, ["inner", "weigh"]), ("order", 1, ["order", "step"])]
    assert not admin.show(instance)["instance"]["outdated"]
    admin.deploy(straight(call("step", "inner"), user_task("sign")))
    assert admin.show(instance)["instance"]["outdated"]


def test_a_bulk_retry_takes_those_of_the_callers_roles(admin):
    admin.run(straight(task("charge", job="chase_seals")))
    admin.run(order("start -> xor -> [=false] end", id="trip", role="fleet_dispatch"))
    eventually(lambda: len(admin.items("incidents")) == 2)
    [own], [other] = (admin.items("incidents", role=role) for role in ["finance", "fleet_dispatch"])
    assert (own["kind"], own["process"]) == ("step", "order")
    clerk = admin.add_user("clerk", "finance")
    outcome = clerk.call("POST", "incidents/retry", json={"ids": [other["id"], own["id"]]}).json()
    assert outcome["retried"] == [own["id"]]
    assert [one["id"] for one in outcome["refused"]] == [other["id"]]
    assert [one["id"] for one in admin.items("incidents", state="resolved")] == [own["id"]]


def test_the_checklist_follows_the_records(admin):
    def done():
        return {step for step, is_done in admin.call("GET", "checklist").json().items() if is_done}

    assert done() == {"drivers_group", "customer_group"}
    admin.book("BK100")
    admin.add_user("clerk", "finance")
    admin.post("bk BK100", [door(container(1))])
    eventually(lambda: "album" in done())
    assert done() == {"drivers_group", "customer_group", "booking", "album", "users"}
