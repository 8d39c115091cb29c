"""Operating instances over HTTP: starting, suspending, cancelling, incidents and who may."""

from bpmn import (
    APPROVAL,
    FORBIDDEN_JOB,
    awaits_payment,
    catch,
    condition,
    event,
    failing_task,
    kept_message,
    model,
    node,
    order,
    straight,
    tag,
    timer,
    user_task,
)
from operating import ADMIN_ONLY, at_once, detail, new_operator

CHARGE = straight(failing_task("charge"))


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
    opened = admin.await_task()
    admin.operate(instance, "suspend")
    admin.operate(instance, "suspend")
    assert [one["id"] for one in admin.items("instances", status="suspended")] == [instance]
    assert "suspended" in detail(admin.act(opened, "complete", 409, approved=False))
    admin.operate(instance, "resume")
    admin.act(opened, "complete", approved=True)
    assert admin.await_end(instance) == {"approved": True}


def test_a_timer_that_comes_due_during_suspension_rings_on_resuming(admin):
    # It waits again until it is `done`, so the suspension cannot come too late.
    flow = order(
        catch("wait", timer("PT1S")), "start -> wait -> xor -> [=done] end", "xor -> [else] wait"
    )
    instance = admin.run(flow, done=False)
    admin.operate(instance, "suspend")
    admin.operate(instance, "variables", variables={"done": True})
    admin.await_timer("PT1S")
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
    flow = order(
        user_task("approve"), failing_task("charge"), "start -> approve -> end", "start -> charge"
    )
    instance = admin.run(flow, amount=5)
    opened, incident = admin.await_task(), admin.await_incident()
    admin.operate(instance, "suspend")
    admin.operate(instance, "cancel")
    shown = admin.show(instance)
    assert shown["instance"]["status"] == "cancelled"
    assert (shown["tokens"], shown["variables"]) == ([], {"amount": 5})
    assert (admin.task(opened)["state"], admin.items("incidents")) == ("cancelled", [])
    admin.act(opened, "complete", 409)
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
    instance = admin.run(straight(catch("wait", condition("=paid >= price"))), paid=0, price=10)
    admin.operate(instance, "variables", variables={"paid": 9.5})
    assert admin.places(instance) == ["wait"]
    admin.operate(instance, "variables", variables={"paid": 10})
    assert admin.await_end(instance) == {"paid": 10, "price": 10}


def test_an_ad_hoc_activity_starts_on_request(admin):
    extras = node(
        "adHocSubProcess",
        "extras",
        tag("zeebe:adHoc", activeElementsCollection="=[]"),
        user_task("weigh"),
        user_task("fumigate"),
        tag("completionCondition", "=enough"),
    )
    instance = admin.run(straight(extras), enough=False)
    [scope] = [one["key"] for one in admin.show(instance)["tokens"] if one["element"] == "extras"]
    assert "paint" in detail(admin.operate(instance, "activate", 422, token=scope, element="paint"))
    admin.operate(instance, "activate", token=scope, element="fumigate")
    opened = admin.await_task()
    assert opened["type"] == "fumigate"
    admin.act(opened, "complete", enough=True)
    admin.await_end(instance)


def test_a_retry_goes_on_once_the_cause_is_mended(admin):
    instance = admin.run(awaits_payment())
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
    instance = admin.run(CHARGE)
    incident = admin.await_incident()
    assert FORBIDDEN_JOB in incident["cause"]
    assert admin.show(instance)["tokens"][-1]["waiting_for"] == "incident"
    admin.settle(incident, "resolve", receipt="R1")
    assert admin.await_end(instance) == {"receipt": "R1"}
    admin.settle(incident, "resolve", 404)


def test_a_choice_of_flow_cannot_be_skipped(admin):
    instance = admin.run(order("start -> xor -> [=urgent] end"), urgent=False)
    incident = admin.await_incident()
    assert "retry" in detail(admin.settle(incident, "resolve", 422))
    admin.settle(incident, "retry", urgent=True)
    admin.await_end(instance)


def test_a_member_may_retry_but_not_skip(admin):
    admin.run(CHARGE)
    incident = admin.await_incident()
    admin.add_user("dispatcher", "fleet_dispatch").settle(incident, "retry", 403)
    clerk = admin.add_user("clerk", "finance")
    clerk.settle(incident, "resolve", 403)
    clerk.settle(incident, "retry", 403, paid=True)
    clerk.settle(incident, "retry")
    assert admin.await_incident()["id"] != incident["id"]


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
    flow = order(
        user_task("approve"),
        failing_task("charge"),
        catch("wait", event("message", "paid")),
        catch("shelter", event("signal", "storm")),
        *(f"start -> {id}" for id in ["approve", "charge", "wait", "shelter"]),
    )
    instance = admin.run(model(flow, kept_message("paid")), key="A")
    opened, incident = admin.await_task(), admin.await_incident()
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
        other.act(opened, action, 404)
    for action in ["retry", "resolve"]:
        other.settle(incident, action, 404)
    other.publish("paid", "A")
    other.signal("storm")
    other.await_deliveries()
    assert admin.show(instance) == before
