"""Outside workers: jobs, their locks and retries, long polls, and who may do what."""

import contextlib
import http.client
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from bpmn import (
    awaits_payment,
    boundary,
    call,
    event,
    listeners,
    model,
    node,
    order,
    script,
    straight,
    tag,
    task,
    user_task,
)
from cluster import Node
from harness import Api, eventually
from operating import at_once, detail, new_operator
from working import Worker, activation

WEIGH = straight(task("weigh"))


@pytest.fixture
def worker(admin):
    return Worker(admin)


def open_poll(api, type):
    """Gives the connection of a long poll that has been sent."""
    connection = http.client.HTTPConnection(api.url.removeprefix("http://"))
    body = json.dumps(activation(type, requestTimeout=300_000))
    connection.request(
        "POST", "/v2/jobs/activation", body, {"Authorization": f"Bearer {api.token}"}
    )
    return connection


def test_a_type_outside_the_catalog_gets_and_gives_any_variables(admin, worker):
    headers = tag("zeebe:taskHeaders", tag("zeebe:header", key="unit", value="kg"))
    worker.deploy(straight(task("weigh", headers)))
    instance = worker.start(box="QSDU7312642", other=1)
    job = worker.take("weigh", fetchVariable=["box"], worker="scale")
    assert (job["variables"], job["customHeaders"]) == ({"box": "QSDU7312642"}, {"unit": "kg"})
    assert (job["processInstanceKey"], job["elementId"]) == (str(instance), "weigh")
    assert (job["worker"], job["retries"]) == ("scale", 3)
    assert worker.poll("weigh") == []
    worker.complete(job, gross=30480, quayside={"facts": {"vessel": "EVER"}})
    ended = admin.await_end(instance)
    assert (ended["gross"], ended["quayside"]) == (30480, {"facts": {"vessel": "EVER"}})


def test_of_racing_completions_the_first_wins(admin, worker):
    instance = admin.run(WEIGH)
    job = worker.take("weigh")

    def complete(api):
        return Worker(api).complete(job, None, by=id(api)).status_code, id(api)

    answers = sorted(at_once(admin, 8, complete))
    assert [status for status, _ in answers] == [204] + [404] * 7
    assert admin.await_end(instance)["by"] == answers[0][1]


def test_racing_polls_get_each_job_once(admin, worker):
    admin.deploy(WEIGH)
    instances = {str(worker.start()) for _ in range(20)}
    polls = at_once(admin, 8, lambda api: Worker(api).poll("weigh", maxJobsToActivate=3))
    assert max(map(len, polls)) == 3
    assert sorted(job["processInstanceKey"] for jobs in polls for job in jobs) == sorted(instances)


def test_a_lapsed_lock_frees_the_job_and_spends_no_retry(admin, worker):
    instance = admin.run(WEIGH)
    first = worker.take("weigh", timeout=1)
    second = worker.take("weigh")
    assert (second["jobKey"], second["retries"]) == (first["jobKey"], first["retries"])
    assert worker.poll("weigh") == []
    worker.update(second, timeout=0)
    third = worker.take("weigh")
    worker.complete(first, by="first")
    worker.complete(third, 404, by="third")
    worker.update(third, 404, timeout=1000)
    assert admin.await_end(instance)["by"] == "first"


def test_a_failure_is_retried_until_it_is_an_incident(admin, worker):
    instance = admin.run(WEIGH)
    worker.settle(worker.take("weigh"), "failure", retries=1, variables={"tried": 1})
    job = worker.take("weigh")
    assert (job["retries"], job["variables"]) == (1, {"tried": 1})
    worker.settle(job, "failure", errorMessage="The scale in lane 2: off.\n  at weigh()")
    [incident] = worker.incidents(processInstanceKey=str(instance))
    assert incident["errorMessage"] == "The scale in lane 2: off.\n  at weigh()"
    assert (incident["elementId"], incident["errorType"]) == ("weigh", "JOB_NO_RETRIES")
    assert worker.poll("weigh") == []
    worker.complete(job, 404)

    assert "no retries" in detail(worker.resolve(incident, 409))
    worker.update(incident, retries=5)
    variables = f"element-instances/{incident['elementInstanceKey']}/variables"
    worker.send(variables, 400, "PUT", json={"variables": {"lane": 3}, "local": True})
    worker.send(variables, 204, "PUT", json={"variables": {"lane": 3}})
    worker.resolve(incident)
    worker.resolve(incident, 404)
    job = worker.take("weigh")
    assert (job["retries"], job["variables"]["lane"]) == (5, 3)
    worker.complete(job)
    assert admin.await_end(instance) == {"lane": 3}


def test_a_backoff_holds_the_job_back(admin, worker):
    instance = admin.run(WEIGH)
    worker.settle(worker.take("weigh"), "failure", retries=2, retryBackOff=3_600_000)
    admin.await_timer("PT0.1S")
    assert worker.poll("weigh") == []
    assert [one["type"] for one in admin.subscriptions(instance)] == ["timer"]


def test_an_operator_retries_a_failed_job_from_the_dashboard(admin, worker):
    instance = admin.run(WEIGH)
    worker.settle(worker.take("weigh"), "failure")
    admin.settle(admin.await_incident(), "retry")
    job = worker.take("weigh")
    assert job["retries"] > 0
    worker.complete(job)
    admin.await_end(instance)


def test_an_error_takes_its_path_or_is_an_incident(admin, worker):
    caught = boundary("too_heavy", "weigh", event("error", "heavy"))
    flow = order(caught, "start -> weigh -> end", "too_heavy -> end_heavy")
    admin.deploy(model(flow, node("error", "heavy", errorCode="HEAVY")))
    instance = worker.start()
    worker.settle(worker.take("weigh"), "error", errorCode="HEAVY", variables={"gross": 40000})
    assert admin.await_end(instance) == {"gross": 40000}
    worker.start()
    worker.settle(worker.take("weigh"), "error", errorCode="OTHER")
    [incident] = worker.incidents()
    assert incident["errorType"] == "UNHANDLED_ERROR_EVENT"
    worker.resolve(incident)
    worker.complete(worker.take("weigh"))


def test_a_cancelled_instance_takes_its_jobs_along(admin, worker):
    admin.deploy(order("start -> and -> weigh", "and -> seal"))
    instance = worker.start()
    job = worker.take("weigh")
    worker.send(f"process-instances/{instance}/cancellation", 204)
    worker.send(f"process-instances/{instance}/cancellation", 404)
    worker.complete(job, 404)
    assert worker.poll("seal") == []


def test_a_result_waits_out_a_suspension(admin, worker):
    instance = admin.run(WEIGH)
    job = worker.take("weigh")
    admin.operate(instance, "suspend")
    worker.complete(job, gross=1)
    worker.complete(job, 404, gross=2)
    assert admin.status(instance) == "suspended"
    admin.operate(instance, "resume")
    assert admin.await_end(instance) == {"gross": 1}


def test_a_worker_denies_an_answer_as_a_task_listener(admin, worker):
    admin.run(straight(user_task("approve", listeners("task", completing="audit"))))
    approval = admin.await_task()
    admin.act(approval, "complete")
    denial = {"denied": True, "deniedReason": "No receipt."}
    worker.settle(worker.take("audit"), "completion", result=denial)
    assert (admin.task(approval)["state"], admin.task(approval)["refusal"]) == (
        "open",
        "No receipt.",
    )


def test_large_variables_go_out_and_come_back(admin, worker):
    manifest = ["Hải Phòng"] * 30_000
    admin.deploy(straight(task("weigh"), task("seal")))
    with ThreadPoolExecutor(1) as pool:
        body = {"variables": {"manifest": manifest}, "requestTimeout": 100_000}
        waiting = pool.submit(Worker(admin).create, awaitCompletion=True, **body)
        job = worker.take("weigh")
        assert job["variables"] == {"manifest": manifest}
        assert "1 MB" in detail(worker.complete(job, 413, weights="9" * 1_100_000))
        worker.complete(job, weights="9" * 500_000)
        job = worker.take("seal", fetchVariable=["weights"])
        assert job["variables"] == {"weights": "9" * 500_000}
        worker.complete(job)
    assert waiting.result().json()["variables"] == {"manifest": manifest, "weights": "9" * 500_000}


def test_a_large_variable_that_changes_while_a_job_waits_is_not_lost(admin, worker):
    old, new = "a" * 50_000, "b" * 50_000
    instance = admin.run(WEIGH, manifest=old)
    admin.operate(instance, "variables", variables={"manifest": new})
    assert worker.take("weigh")["variables"]["manifest"] in (old, new)


def test_a_start_chooses_its_version_and_waits_for_its_result(admin, worker):
    deployed = [worker.deploy(straight(script("set", "n", f"={n}"))) for n in (1, 2)]
    first = deployed[0]["deployments"][0]["processDefinition"]

    def result(**body):
        reply = worker.create(awaitCompletion=True, variables={"other": 0}, **body).json()
        return reply["processDefinitionVersion"], reply["variables"]

    assert result() == (2, {"n": 2, "other": 0})
    assert result(processDefinitionVersion=1, fetchVariables=["n"]) == (1, {"n": 1})
    by_key = {"processDefinitionId": None, "processDefinitionKey": first["processDefinitionKey"]}
    assert result(**by_key)[0] == 1
    worker.create(404, processDefinitionVersion=3)
    worker.create(404, processDefinitionId="unknown")
    worker.deploy(WEIGH)
    assert "still running" in detail(worker.create(504, awaitCompletion=True, requestTimeout=1))


def test_a_business_id_starts_one_instance(admin, worker):
    admin.deploy(WEIGH)
    started = worker.create(businessId="SO-1").json()
    assert started["businessId"] == "SO-1"
    assert started["processInstanceKey"] in detail(worker.create(409, businessId="SO-1"))
    assert len(admin.items("instances", process="order")) == 1


def test_a_message_id_counts_once(admin, worker):
    worker.deploy(awaits_payment())
    body = {"name": "paid", "correlationKey": "7", "timeToLive": 600_000, "messageId": "m"}
    worker.send("messages/publication", 200, json=body | {"variables": {"sum": 5}})
    worker.send("messages/publication", 409, json=body)
    assert admin.await_end(worker.start(key=7))["sum"] == 5


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("jobs/activation", activation(7), "type"),
        ("jobs/activation", activation("a", timeout=0), "timeout"),
        ("jobs/activation", activation("a", maxJobsToActivate=1.5), "maxJobsToActivate"),
        ("jobs/activation", activation("a", fetchVariable="box"), "fetchVariable"),
        ("jobs/activation", activation("a" * 501), "500 bytes"),
        ("jobs/activation", activation("a\0b"), ""),
        ("jobs/1/completion", {"variables": []}, "variables"),
        ("jobs/1/failure", {"retries": "3"}, "retries"),
        ("jobs/1/error", {}, "errorCode"),
        ("process-instances", {}, "processDefinitionId"),
        ("process-instances", [], ""),
        ("process-instances", {"startInstructions": [{"elementId": "a"}]}, "startInstructions"),
        ("messages/publication", {"name": "a", "timeToLive": -1}, "timeToLive"),
        ("incidents/search", {"filter": {"elementId": "a"}}, "elementId"),
        ("incidents/search", {"filter": {"state": {"$eq": "ACTIVE"}}}, "state"),
        ("deployments", {}, ""),
    ],
)
def test_bad_input_is_refused_with_its_cause(server, path, body, cause):
    assert cause in detail(Worker(server.api).send(path, 400, json=body))


def test_incidents_come_in_pages(admin, worker):
    admin.deploy(WEIGH)
    instances = [str(worker.start()) for _ in range(3)]
    for _ in instances:
        worker.settle(worker.take("weigh"), "failure")
    first = worker.send("incidents/search", 200, json={"page": {"limit": 2}}).json()
    page = {"after": first["page"]["endCursor"]}
    rest = worker.send("incidents/search", 200, json={"page": page}).json()
    assert (len(first["items"]), first["page"]["totalItems"]) == (2, 3)
    assert sorted(one["processInstanceKey"] for one in first["items"] + rest["items"]) == instances


def test_no_job_is_locked_for_a_poller_that_hung_up(admin, worker):
    admin.deploy(WEIGH)
    gone = open_poll(admin, "weigh")
    assert worker.poll("weigh") == []
    gone.close()
    worker.start()
    worker.take("weigh")


def test_idle_polls_hold_no_threads(server, admin, worker):
    def threads():
        return len(os.listdir(f"/proc/{server.process.pid}/task"))

    admin.deploy(WEIGH)
    before = threads()
    with contextlib.ExitStack() as stack:
        polls = [open_poll(admin, "weigh") for _ in range(300)]
        for poll in polls:
            stack.callback(poll.close)
        # Other calls are answered meanwhile.
        assert worker.poll("weigh") == admin.items("instances") == []
        assert threads() <= before
        instances = {str(worker.start()) for _ in polls}
        jobs = [job for poll in polls for job in json.load(poll.getresponse())["jobs"]]
    assert sorted(job["processInstanceKey"] for job in jobs) == sorted(instances)


def test_a_token_reaches_only_its_own_roles_work(admin, worker):
    clerk = Worker(admin.add_user("clerk", "finance"))
    dispatcher = Worker(admin.add_user("dispatcher", "fleet_dispatch"))
    clerk.deploy(straight(task("weigh"), role=None))
    dispatcher.create(403)
    instance = clerk.start()
    assert dispatcher.poll("weigh") == []
    job = clerk.take("weigh")
    assert "finance" in detail(dispatcher.complete(job, 403))
    dispatcher.settle(job, "failure", 403)
    dispatcher.settle(job, "error", 403, errorCode="X")
    dispatcher.update(job, 403, timeout=0)
    dispatcher.send(f"process-instances/{instance}/cancellation", 403)
    dispatcher.send(f"element-instances/{instance}/variables", 403, "PUT", json={"variables": {}})

    clerk.settle(job, "failure")
    [incident] = clerk.incidents()
    assert dispatcher.incidents() == []
    dispatcher.update(job, 403, retries=1)
    dispatcher.resolve(incident, 403)
    assert [one["role"] for one in admin.items("incidents")] == ["finance"]


def test_a_role_deploys_nothing_that_reaches_another(admin):
    admin.deploy(WEIGH)
    dispatcher = Worker(admin.add_user("dispatcher", "fleet_dispatch"))
    for refused in [
        straight(task("weigh"), id="own", role="finance"),
        straight(task("weigh"), id="order", role=None),
        straight(task("weigh"), id="alert_fleet_dispatch", role=None),
        straight(task("weigh"), call("pay", "order"), id="own", role=None),
    ]:
        dispatcher.deploy(refused, 403)
    dispatcher.create(403, processDefinitionId="export")
    dispatcher.send("messages/publication", 403, json={"name": "case.changed"})
    dispatcher.send("signals/broadcast", 403, json={"signalName": "go"})


def test_another_tenant_sees_no_job(server, admin, worker):
    stranger = Worker(new_operator(server))
    instance = admin.run(WEIGH)
    assert stranger.poll("weigh") == []
    job = worker.take("weigh")
    stranger.complete(job, 404)
    stranger.update(job, 404, timeout=0)
    stranger.send(f"process-instances/{instance}/cancellation", 404)
    worker.settle(job, "failure")
    assert stranger.incidents() == []
    stranger.resolve(worker.incidents()[0], 404)


def test_logins_map_to_api_tokens(admin):
    def grant(**form):
        return requests.post(
            f"{admin.url}/oauth/token", {"grant_type": "client_credentials"} | form
        )

    assert grant(client_secret=admin.token).json()["access_token"] == admin.token
    assert grant(client_secret="wrong").json() == {"error": "invalid_client"}
    assert grant(client_secret=admin.token, grant_type="password").status_code == 400
    Worker(admin).send("incidents/search", 200, auth=("anyone", admin.token))
    Worker(admin).send("incidents/search", 401, auth=(admin.token, "wrong"))
    reader = admin.call("POST", "users/admin/tokens", 201, json={"scope": "read"}).json()["token"]
    Worker(Api(admin.url, reader)).send("jobs/activation", 403, json=activation("weigh"))

    leaver = Worker(admin.add_user("leaver", "finance"))
    leaver.incidents()
    admin.call("PUT", "users/leaver", 204, json={"roles": []})
    eventually(lambda: leaver.send("incidents/search", None).status_code == 401)


def test_jobs_and_results_outlive_a_kill(tmp_path, postgres):
    with Node(tmp_path, postgres) as node:
        instance = node.api.run(order("start -> and -> weigh", "and -> seal"))
        taken = Worker(node.api).take("weigh")
    with Node(tmp_path, postgres) as node:
        worker = Worker(node.api)
        worker.complete(taken, gross=1)
        worker.complete(worker.take("seal"), seal="A1")
        assert node.api.await_end(instance) == {"gross": 1, "seal": "A1"}


def test_a_worker_may_call_any_node_for_each_step(tmp_path, postgres):
    with Node(tmp_path / "a", postgres) as a, Node(tmp_path / "b", postgres) as b:
        here, there = Worker(a.api), Worker(b.api)
        here.deploy(WEIGH)
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(
                Worker(b.api).create, awaitCompletion=True, requestTimeout=100_000
            )
            there.settle(here.take("weigh"), "failure", retries=2)
            here.complete(there.take("weigh"), gross=1)
        assert waiting.result().json()["variables"] == {"gross": 1}
