"""Deploying and operating processes over HTTP.

The models wait in user tasks, messages and timers. A job whose type the catalog lacks becomes an
incident, and resolving that stands in for a worker.
"""

import itertools
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from xml.etree.ElementTree import canonicalize

import pytest

import harness
from harness import OPENAPI, Api, Server

HEAD = (
    '<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"'
    ' xmlns:zeebe="http://camunda.org/schema/zeebe/1.0" xmlns:activiti="http://activiti.org/bpmn"'
    ' xmlns:quayside="urn:quayside:bpmn" targetNamespace="urn:test">'
)
START, END = '<startEvent id="start"/>', '<endEvent id="end"/>'
ADMIN_ONLY = [
    (method.upper(), re.sub(r"{\w+}", "1", path))
    for path, operations in OPENAPI["paths"].items()
    for method, operation in operations.items()
    if {"token": ["admin"]} in operation.get("security", [])
]


def eventually(look):
    return harness.eventually(look, seconds=15)


# Models.


def element(tag, id, inside="", attributes=""):
    return f'<{tag} id="{id}" {attributes}>{inside}</{tag}>'


def extensions(inside):
    return f"<extensionElements>{inside}</extensionElements>"


def flow(source, target):
    return f'<sequenceFlow id="{source}_{target}" sourceRef="{source}" targetRef="{target}"/>'


def chain(*elements):
    """The elements, a line each, with a flow from each to the next."""
    ids = [re.search(r'id="(\w+)"', one)[1] for one in elements]
    return "\n".join([*elements, *itertools.starmap(flow, itertools.pairwise(ids))])


def model(*parts, id="order", role="finance", roots=""):
    owner = f'quayside:role="{role}"' if role else ""
    process = element("process", id, "\n" + "\n".join(parts), f'isExecutable="true" {owner}')
    return f"{HEAD}{roots}\n{process}</definitions>"


def straight(*elements, **options):
    return model(chain(START, *elements, END), **options)


def user_task(id, inside="", attributes=""):
    return element("userTask", id, inside, attributes)


def job(id):
    return element("serviceTask", id, extensions('<zeebe:taskDefinition type="charge_card"/>'))


def script(id, expression, result):
    inside = f'<zeebe:script expression="={expression}" resultVariable="{result}"/>'
    return element("scriptTask", id, extensions(inside))


def catch(id, trigger):
    return element("intermediateCatchEvent", id, trigger)


def boundary(id, host, trigger):
    event = element("boundaryEvent", id, trigger, f'attachedToRef="{host}"')
    return chain(event, element("endEvent", f"{id}_end"))


def timer(text, kind="timeDuration"):
    return f"<timerEventDefinition><{kind}>{text}</{kind}></timerEventDefinition>"


def on_message(name):
    return f'<messageEventDefinition messageRef="{name}"/>'


def on_signal(name):
    return f'<signalEventDefinition signalRef="{name}"/>'


def message(name):
    """Its correlation key is the variable `key`."""
    subscription = extensions('<zeebe:subscription correlationKey="=key"/>')
    return element("message", name, subscription, f'name="{name}" quayside:timeToLive="PT1H"')


def times(count):
    cardinality = f"<loopCardinality>{count}</loopCardinality>"
    return f"<multiInstanceLoopCharacteristics>{cardinality}</multiInstanceLoopCharacteristics>"


def awaits_payment(id="order"):
    return straight(catch("wait", on_message("paid")), id=id, roots=message("paid"))


APPROVAL = straight(user_task("approve"))


# Calls.


class Operator(Api):
    def deploy(self, xml, expect=200, **query):
        return self.call("POST", "deployments", expect, data=xml.encode(), params=query).json()

    def start(self, process="order", **variables):
        body = {"process": process, "variables": variables}
        return self.call("POST", "instances", 201, json=body).json()["id"]

    def run(self, xml, **variables):
        [deployed] = self.deploy(xml)["processes"]
        return self.start(deployed["process"], **variables)

    def show(self, instance):
        return self.call("GET", f"instances/{instance}").json()

    def status(self, instance):
        return self.show(instance)["instance"]["status"]

    def places(self, instance):
        """The elements that have a token, without the process itself."""
        return sorted(one["element"] for one in self.show(instance)["tokens"] if one["parent"])

    def subscriptions(self, instance):
        return [one for token in self.show(instance)["tokens"] for one in token["subscriptions"]]

    def await_end(self, instance):
        """Gives the last variables."""
        eventually(lambda: self.status(instance) == "completed")
        return self.show(instance)["variables"]

    def operate(self, instance, action, expect=204, **body):
        return self.call("POST", f"instances/{instance}/{action}", expect, json=body)

    def records(self, instance, what):
        commits = reversed(self.items(f"instances/{instance}/history"))
        return [one for commit in commits for one in commit["records"] if one["what"] == what]

    def publish(self, name, key="", **more):
        body = {"name": name, "correlation_key": key, **more}
        return self.call("POST", "publish/message", 202, json=body).json()["duplicate"]

    def signal(self, name, **variables):
        self.call("POST", "publish/signal", 202, json={"name": name, "variables": variables})

    def await_deliveries(self):
        """Publications go out in order, so the earlier ones are out once a new one has come."""
        probe = self.run(awaits_payment("probe"), key="probe")
        self.publish("paid", "probe")
        self.await_end(probe)

    def task(self, task):
        return self.call("GET", f"tasks/{task['id']}").json()

    def act(self, task, action, expect=204, **body):
        return self.call("POST", f"tasks/{task['id']}/{action}", expect, json=body)

    def await_incident(self):
        [incident] = eventually(lambda: self.items("incidents"))
        return incident

    def settle(self, incident, action, expect=204, **variables):
        path = f"incidents/{incident['id']}/{action}"
        return self.call("POST", path, expect, json={"variables": variables})

    def add_user(self, name, *roles):
        self.call("PUT", f"users/{name}", 204, json={"roles": roles})
        return Operator(self.url, self.call("POST", f"users/{name}/tokens", 201).json()["token"])


def new_operator(server):
    return Operator(server.url, server.new_tenant().token)


@pytest.fixture
def admin(server):
    return new_operator(server)


def detail(response):
    return response.json()["detail"]


def at_once(api, count, call):
    """Gives what `call` returns for each of `count` connections."""
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(call, [Operator(api.url, api.token) for _ in range(count)]))


# Deploying.


def test_versions_are_immutable_and_an_instance_keeps_its_own(admin):
    first, second = (straight(user_task("approve"), user_task(id)) for id in ["pay", "audit"])
    assert admin.deploy(first)["processes"] == [{"process": "order", "version": 1, "new": True}]
    assert admin.deploy(first)["processes"] == [{"process": "order", "version": 1, "new": False}]
    old = admin.start()
    assert admin.deploy(second)["processes"] == [{"process": "order", "version": 2, "new": True}]
    new = admin.start()
    for task in admin.items("tasks"):
        admin.act(task, "complete")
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
    call = element("callActivity", "bill", attributes='calledElement="billing"')
    instance = admin.run(straight(user_task("approve"), call))
    admin.deploy(straight(user_task("new"), id="billing"))
    admin.act(admin.await_task(), "complete")
    assert admin.await_task()["type"] == "old"
    assert admin.await_task()["instance_id"] == instance


def line_of(xml, id):
    return xml[: xml.index(f'id="{id}"')].count("\n") + 1


@pytest.mark.parametrize(
    ("xml", "culprit", "words"),
    [
        (straight(element("serviceTask", "charge")), "charge", "job type"),
        (straight(script("add", "1 +", "sum")), "add", ""),
        (model(chain(START, END), flow("start", "nowhere")), "start_nowhere", "nowhere"),
        (straight(user_task("approve"), role=""), "order", "no role"),
        (straight(user_task("approve"), role="finance supervisor"), "order", "exactly one"),
        (straight(user_task("pay", "", 'quayside:role="supervisor"')), "pay", "exactly one"),
    ],
    ids=["no job type", "bad expression", "loose flow", "no role", "two roles", "a second role"],
)
def test_a_refusal_names_the_element_and_its_line(admin, xml, culprit, words):
    [error] = [one for one in admin.deploy(xml, 422)["findings"] if one["severity"] == "error"]
    assert (error["element"], error["line"]) == (culprit, line_of(xml, culprit))
    assert words in error["message"]
    assert admin.items("processes", process="order") == []


def test_warnings_do_not_stop_a_deployment(admin):
    xml = model(
        chain(START, element("parallelGateway", "split"), user_task("approve"), END),
        element("exclusiveGateway", "choose"),
        flow("split", "choose"),
        '<sequenceFlow id="yes" sourceRef="choose" targetRef="end">'
        "<conditionExpression>=urgent</conditionExpression></sequenceFlow>",
        element("task", "island"),
    )
    findings = admin.deploy(xml)["findings"]
    assert {(one["severity"], one["element"], one["line"]) for one in findings} == {
        ("warning", id, line_of(xml, id)) for id in ["split", "approve", "choose", "island"]
    }


def test_a_file_from_another_tool_gets_its_role_at_deployment(admin):
    xml = straight(user_task("approve"), role="").replace(' xmlns:quayside="urn:quayside:bpmn"', "")
    assert "pilots" in admin.deploy(xml, 422, role="pilots")["detail"]
    admin.deploy(xml, role="documentation")
    admin.start()
    assert admin.await_task()["role"] == "documentation"
    assert 'role="documentation"' in admin.call("GET", "processes/order/1").text


def test_a_file_that_is_refused_deploys_none_of_its_processes(admin):
    broken = element("process", "broken", element("serviceTask", "charge"), 'isExecutable="true"')
    admin.deploy(straight(roots=broken), 422)
    assert admin.items("processes", process="order") == []


def test_racing_deployments_get_a_version_each(admin):
    files = iter([straight(user_task(f"step{i}")) for i in range(6)])
    answers = at_once(admin, 6, lambda api: api.deploy(next(files)))
    assert sorted(one["processes"][0]["version"] for one in answers) == [1, 2, 3, 4, 5, 6]


# Starting, suspending, cancelling.


def test_a_business_id_starts_one_instance_even_after_it_has_ended(admin):
    admin.deploy(APPROVAL)
    body = {"process": "order", "business_id": "PO-1", "variables": {"amount": 1}}
    instance = admin.call("POST", "instances", 201, json=body).json()["id"]
    body["variables"] = {"amount": 2}
    assert admin.call("POST", "instances", 200, json=body).json() == {"id": instance, "new": False}
    admin.act(admin.await_task(), "complete")
    assert admin.await_end(instance) == {"amount": 1}
    assert admin.call("POST", "instances", 200, json=body).json() == {"id": instance, "new": False}

    admin.deploy(straight(id="invoice"))
    admin.call("POST", "instances", 201, json=body | {"process": "invoice"})
    listed = admin.items("instances", process="order", business_id="PO-1", status="completed")
    assert [one["id"] for one in listed] == [instance]


def test_racing_starts_with_one_business_id_make_one_instance(admin):
    admin.deploy(APPROVAL)
    body = {"process": "order", "business_id": "PO-1"}
    answers = at_once(admin, 12, lambda api: api.call("POST", "instances", json=body))
    assert sorted(one.status_code for one in answers) == [200] * 11 + [201]
    assert len({one.json()["id"] for one in answers}) == 1
    assert len(admin.items("tasks")) == 1


def test_a_suspended_instance_takes_no_answer(admin):
    instance = admin.run(APPROVAL)
    task = admin.await_task()
    admin.operate(instance, "suspend")
    admin.operate(instance, "suspend")
    assert [one["id"] for one in admin.items("instances", status="suspended")] == [instance]
    assert "suspended" in detail(admin.act(task, "complete", 409, approved=False))
    admin.operate(instance, "resume")
    admin.act(task, "complete", approved=True)
    assert admin.await_end(instance) == {"approved": True}


def test_a_timer_that_comes_due_during_suspension_rings_on_resuming(admin):
    instance = admin.run(straight(catch("wait", timer("PT1S"))))
    admin.operate(instance, "suspend")
    # A later instance's timer has rung, so this one's was due.
    admin.await_end(admin.start())
    assert (admin.status(instance), admin.places(instance)) == ("suspended", ["wait"])
    admin.operate(instance, "resume")
    admin.await_end(instance)


def test_a_message_that_comes_during_suspension_is_not_lost(admin):
    instance = admin.run(awaits_payment(), key="A")
    admin.operate(instance, "suspend")
    admin.publish("paid", "A", time_to_live="PT0S", variables={"amount": 5})
    admin.await_deliveries()
    assert (admin.status(instance), admin.places(instance)) == ("suspended", ["wait"])
    admin.operate(instance, "resume")
    assert admin.await_end(instance)["amount"] == 5


def test_cancelling_ends_tasks_and_incidents(admin):
    xml = model(chain(START, user_task("approve"), END), job("charge"), flow("start", "charge"))
    instance = admin.run(xml, amount=5)
    task, incident = admin.await_task(), admin.await_incident()
    admin.operate(instance, "suspend")
    admin.operate(instance, "cancel")
    shown = admin.show(instance)
    assert shown["instance"]["status"] == "cancelled"
    assert (shown["tokens"], shown["variables"]) == ([], {"amount": 5})
    assert (admin.task(task)["state"], admin.items("incidents")) == ("cancelled", [])
    admin.act(task, "complete", 409)
    admin.settle(incident, "retry", 404)
    for action in ["cancel", "suspend", "resume", "migrate"]:
        assert "ended" in detail(admin.operate(instance, action, 409))
    admin.operate(instance, "variables", 409, variables={"amount": 6})


def test_a_cases_process_cannot_be_cancelled(admin):
    admin.book("BK100")
    case = admin.case("BK100")["id"]
    assert admin.show(case)["instance"]["is_case"]
    assert "Close the case" in detail(admin.operate(case, "cancel", 409))


def test_setting_a_variable_wakes_a_conditional_event(admin):
    condition = "<condition>=paid &gt;= price</condition>"
    trigger = f"<conditionalEventDefinition>{condition}</conditionalEventDefinition>"
    instance = admin.run(straight(catch("wait", trigger)), paid=0, price=10)
    admin.operate(instance, "variables", variables={"paid": 9.5})
    assert admin.places(instance) == ["wait"]
    admin.operate(instance, "variables", variables={"paid": 10})
    assert admin.await_end(instance) == {"paid": 10, "price": 10}


def test_an_ad_hoc_activity_starts_on_request(admin):
    inside = extensions('<zeebe:adHoc activeElementsCollection="=[]"/>')
    inside += user_task("weigh") + user_task("fumigate")
    inside += "<completionCondition>=enough</completionCondition>"
    instance = admin.run(straight(element("adHocSubProcess", "extras", inside)), enough=False)
    [scope] = [one["key"] for one in admin.show(instance)["tokens"] if one["element"] == "extras"]
    assert "paint" in detail(admin.operate(instance, "activate", 422, token=scope, element="paint"))
    admin.operate(instance, "activate", token=scope, element="fumigate")
    task = admin.await_task()
    assert task["type"] == "fumigate"
    admin.act(task, "complete", enough=True)
    admin.await_end(instance)


# Incidents.


def test_a_retry_goes_on_once_the_cause_is_mended(admin):
    instance = admin.run(straight(catch("wait", on_message("paid")), roots=message("paid")))
    first = admin.await_incident()
    assert (first["instance_id"], first["role"]) == (instance, "finance")
    assert "wait" in first["cause"] and "correlation key" in first["cause"]
    admin.settle(first, "retry")
    second = admin.await_incident()
    assert second["id"] != first["id"]
    admin.settle(second, "retry", key="A")
    assert admin.items("incidents") == []
    admin.publish("paid", "A")
    admin.await_end(instance)


def test_resolving_stands_in_for_a_jobs_result(admin):
    instance = admin.run(straight(job("charge")))
    incident = admin.await_incident()
    assert "charge_card" in incident["cause"]
    assert admin.show(instance)["tokens"][-1]["waiting_for"] == "incident"
    admin.settle(incident, "resolve", receipt="R1")
    assert admin.await_end(instance) == {"receipt": "R1"}
    admin.settle(incident, "resolve", 404)


def test_a_choice_of_flow_cannot_be_skipped(admin):
    xml = model(
        chain(START, element("exclusiveGateway", "choose")),
        END,
        '<sequenceFlow id="yes" sourceRef="choose" targetRef="end">'
        "<conditionExpression>=urgent</conditionExpression></sequenceFlow>",
    )
    instance = admin.run(xml, urgent=False)
    incident = admin.await_incident()
    assert "retry" in detail(admin.settle(incident, "resolve", 422))
    admin.settle(incident, "retry", urgent=True)
    admin.await_end(instance)


def test_a_member_may_retry_but_not_skip(admin):
    admin.run(straight(job("charge")))
    incident = admin.await_incident()
    admin.add_user("dispatcher", "fleet_dispatch").settle(incident, "retry", 403)
    clerk = admin.add_user("clerk", "finance")
    clerk.settle(incident, "resolve", 403)
    clerk.settle(incident, "retry", 403, paid=True)
    clerk.settle(incident, "retry")
    assert admin.await_incident()["id"] != incident["id"]


# Migrating.


def test_a_migration_is_previewed_and_then_made(admin):
    old = chain(START, user_task("approve"), END), boundary("late", "approve", timer("P1D"))
    instance = admin.run(model(*old), key="A")
    task, before = admin.await_task(), admin.show(instance)
    new = chain(START, user_task("check"), user_task("pay"), END)
    withdrawal = boundary("gone", "check", on_message("withdrawn"))
    admin.deploy(model(new, withdrawal, roots=message("withdrawn")))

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
    admin.act(task, "complete")
    assert admin.places(instance) == ["pay"]


def test_a_migration_keeps_a_running_timer_and_opens_new_subscriptions(admin):
    parts = chain(START, user_task("approve"), END), boundary("late", "approve", timer("P1D"))
    instance = admin.run(model(*parts), key="A")
    [running] = admin.subscriptions(instance)
    withdrawal = boundary("gone", "approve", on_message("withdrawn"))
    admin.deploy(model(*parts, withdrawal, roots=message("withdrawn")))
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
        (job("approve"), {}, "another kind"),
        (user_task("approve", times(2)), {}, "another kind"),
        (element("subProcess", "inner", user_task("approve")), {}, "another scope"),
    ],
    ids=["unmapped", "unknown target", "unknown source", "kind", "loop", "scope"],
)
def test_a_migration_that_does_not_fit_changes_nothing(admin, successor, mapping, words):
    instance = admin.run(APPROVAL)
    before = admin.show(instance)
    admin.deploy(straight(successor, user_task("pay")))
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
    instance = admin.run(straight(user_task("approve"), job("charge"), user_task("file")))
    admin.operate(instance, "suspend")
    admin.operate(instance, "variables", variables={"amount": 5})
    admin.operate(instance, "resume")
    admin.operate(instance, "migrate", 200)
    task = admin.await_task()
    admin.act(task, "delegate", to="clerk")
    for action in ["unclaim", "claim", "complete"]:
        clerk.act(task, action)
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


# Messages and signals.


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


# Human tasks.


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
    inside = '<zeebe:assignmentDefinition assignee="=owner"/><zeebe:taskSchedule dueDate="PT2H"/>'
    xml = straight(user_task("approve", extensions(inside), 'name="Duyệt chi"'))
    assert admin.deploy(xml)["findings"] == []
    instance = admin.start(owner="clerk")
    task = admin.await_task()
    assert (task["name"], task["assignee"], task["instance_id"]) == ("Duyệt chi", "clerk", instance)
    assert (task["message"], task["case_id"], task["form"]) == (None, None, None)
    allowed = datetime.fromisoformat(task["due_at"]) - datetime.fromisoformat(task["at"])
    assert abs(allowed - timedelta(hours=2)) < timedelta(seconds=1)


def test_tasks_go_to_the_least_loaded_member_of_the_role(admin):
    def loads():
        return [len(admin.items("tasks", assignee=name, state="open")) for name in names]

    names = ["clerk1", "clerk2", "clerk3"]
    busy, *_ = [admin.add_user(name, "finance") for name in names]
    admin.add_user("dispatcher", "fleet_dispatch")
    admin.run(straight(user_task("file", times(2)), id="filing"))
    for task in admin.items("tasks"):
        busy.act(task, "claim")
    spread = user_task("approve", times("count"), 'quayside:assignment="least-loaded"')
    admin.run(straight(spread), count=4)
    assert loads() == [2, 2, 2]
    for task in admin.items("tasks", assignee="clerk1"):
        busy.act(task, "complete")
    admin.start(count=2)
    assert loads() == [2, 2, 2]


def test_form_properties_are_a_checked_form(admin):
    fields = """
        <activiti:formProperty id="amount" name="Amount" type="long" required="true"/>
        <activiti:formProperty id="urgent" type="boolean"/>
        <activiti:formProperty id="order" writable="false"/>
        <activiti:formProperty id="currency" type="enum">
          <activiti:value id="VND"/><activiti:value id="USD"/>
        </activiti:formProperty>"""
    instance = admin.run(straight(user_task("approve", extensions(fields))))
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
    listener = '<zeebe:taskListener eventType="completing" type="check_budget"/>'
    inside = extensions(f"<zeebe:taskListeners>{listener}</zeebe:taskListeners>")
    instance = admin.run(straight(user_task("approve", inside)))
    task = admin.await_task()
    admin.act(task, "complete", amount=900, excuse="rush")
    incident = admin.await_incident()
    assert "check_budget" in incident["cause"]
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
    listener = '<zeebe:taskListener eventType="creating" type="prepare"/>'
    inside = extensions(f"<zeebe:taskListeners>{listener}</zeebe:taskListeners>")
    instance = admin.run(straight(user_task("approve", inside)))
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
    loop = extensions(
        '<zeebe:loopCharacteristics inputCollection="=boxes" inputElement="box"'
        ' outputCollection="weights" outputElement="=weight"/>'
    )
    inside = f"<multiInstanceLoopCharacteristics>{loop}</multiInstanceLoopCharacteristics>"

    def weigh(tasks):
        for task in tasks:
            admin.act(task, "complete", weight=task["variables"]["box"] * 10)

    with Server(tmp_path) as server:
        admin = Operator(server.url, server.api.token)
        instance = admin.run(straight(user_task("weigh", inside)), boxes=[1, 2, 3, 4, 5, 6])
        tasks = admin.items("tasks")
        weigh(tasks[::2])
        server.kill()
        server.start()
        admin = Operator(server.url, server.api.token)
        assert admin.items("tasks", state="open") == tasks[1::2]
        admin.act(tasks[0], "complete", 409, weight=0)
        weigh(tasks[1::2])
        assert admin.await_end(instance)["weights"] == [10, 20, 30, 40, 50, 60]


# Who may.


def test_only_the_admin_deploys_and_operates(admin):
    clerk = admin.add_user("clerk", "finance", "supervisor")
    assert ("POST", "/api/v1/deployments") in ADMIN_ONLY
    for method, path in ADMIN_ONLY:
        assert "admin" in detail(clerk.call(method, path, 403))
    instance = admin.run(APPROVAL)
    assert clerk.show(instance) == admin.show(instance)


def test_a_user_without_a_role_cannot_call(admin):
    clerk = admin.add_user("clerk", "finance")
    assert "pilots" in detail(admin.call("PUT", "users/clerk", 422, json={"roles": ["pilots"]}))
    assert clerk.call("GET", "session").json()["user"] == "clerk"
    admin.call("PUT", "users/clerk", 204, json={"roles": []})
    clerk.call("GET", "session", 401)
    admin.call("POST", "users/clerk/tokens", 404)


def test_a_tenant_cannot_reach_anothers_processes(server, admin):
    waits = [job("charge"), catch("wait", on_message("paid")), catch("shelter", on_signal("storm"))]
    flows = [flow("start", id) for id in ["charge", "wait", "shelter"]]
    xml = model(chain(START, user_task("approve")), *waits, *flows, roots=message("paid"))
    instance = admin.run(xml, key="A")
    task, incident = admin.await_task(), admin.await_incident()
    before = admin.show(instance)

    other = new_operator(server)
    assert other.items("instances") == other.items("processes", process="order") == []
    for path in ["processes/order/1", f"instances/{instance}", f"instances/{instance}/history"]:
        other.call("GET", path, 404)
    other.call("POST", "instances", 404, json={"process": "order"})
    for action in ["suspend", "resume", "cancel", "migrate"]:
        other.operate(instance, action, 404)
    other.operate(instance, "variables", 404, variables={"key": "B"})
    other.operate(instance, "activate", 404, token=1, element="approve")
    for action in ["claim", "unclaim", "complete"]:
        other.act(task, action, 404)
    for action in ["retry", "resolve"]:
        other.settle(incident, action, 404)
    other.publish("paid", "A")
    other.signal("storm")
    other.await_deliveries()
    assert admin.show(instance) == before


# Bad input.


def nested(depth):
    opening = "".join(f'<subProcess id="level{i}">' for i in range(depth))
    return opening + "</subProcess>" * depth


BAD_FILES = {
    "empty": ("", "XML"),
    "cut short": (APPROVAL[:-20], "XML"),
    "not BPMN": ("<html/>", "BPMN"),
    "entity": ('<!DOCTYPE definitions [<!ENTITY a "b">]>' + APPROVAL, "(?i)entit"),
    "over 5 MB": (straight(f'<task id="t" name="{"x" * (5 << 20)}"/>'), "5 MB"),
    "deep model": (straight(nested(5000)), r"\b50\b"),
    "deep expression": (straight(script("add", "(" * 5000 + "1" + ")" * 5000, "sum")), r"limit"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(admin, name):
    xml, cause = BAD_FILES[name]
    assert re.search(cause, admin.deploy(xml, 422)["detail"])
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
    "loop": (
        model(chain(START, element("task", "a"), element("task", "b")), flow("b", "a")),
        "10,000",
    ),
    "recursion": (straight(element("callActivity", "again", "", 'calledElement="order"')), "200"),
    "multi-instance": (straight(element("task", "each", times(100_001))), "100,000"),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_becomes_an_incident_that_names_the_limit(admin, name):
    xml, limit = RUNAWAYS[name]
    instance = admin.run(xml)
    assert limit in admin.await_incident()["cause"]
    admin.operate(instance, "cancel")
    assert admin.items("incidents") == []


def seconds_to_run(admin, process):
    began = time.monotonic()
    admin.await_end(admin.start(process))
    return time.monotonic() - began


HOGS = {
    # It waits in each round, so no limit ends it.
    "endless loop": model(
        chain(START, element("task", "a"), catch("wait", timer("PT0S"))), flow("wait", "a")
    ),
    "multi-instance": straight(user_task("each", times(100_000))),
}


@pytest.mark.parametrize("name", HOGS)
def test_a_busy_instance_does_not_hold_up_another(admin, name):
    admin.deploy(straight(id="quick"))
    hog = admin.run(HOGS[name])
    try:
        waits = [seconds_to_run(admin, "quick") for _ in range(5)]
        assert [one["id"] for one in admin.items("instances", status="active")] == [hog]
        assert max(waits) < 2
    finally:
        admin.operate(hog, "cancel")
    eventually(lambda: admin.items("tasks", state="open", limit=1) == [])


def test_operating_a_large_multi_instance_does_not_hold_up_another(admin):
    def longest_start_during(action, **body):
        other = Operator(admin.url, admin.token)
        with ThreadPoolExecutor(1) as pool:
            operation, waits = pool.submit(other.operate, hog, action, **body), []
            while not waits or not operation.done():
                waits.append(seconds_to_run(admin, "quick"))
            operation.result()
        return max(waits)

    admin.deploy(straight(id="quick"))
    hog = admin.run(straight(user_task("each", times(20_000))))
    eventually(lambda: admin.items("tasks", limit=1)[0]["variables"]["loopCounter"] == 20_000)
    waits = longest_start_during("variables", variables={"a": 1}), longest_start_during("cancel")
    assert max(waits) < 1
    eventually(lambda: admin.items("tasks", state="open", limit=1) == [])
