"""One tenant has all the work that it may, for as long as the test likes."""

import hmac
import json
import time

import requests

from bpmn import APPROVAL, straight, task
from cluster import IDLE_JOB, SPIN
from harness import eventually
from numbers_and_photos import container
from operating import at_once
from working import Worker

SECRET = "s" * 32


def post_to_hook(url, text):
    now = int(time.time())
    message = {"type": "message", "chat": "yard", "id": "1", "sender": "driver", "text": text}
    body = json.dumps(message | {"sent_at": now * 1000}).encode()
    mac = hmac.new(SECRET.encode(), f"{now}.".encode() + body, "sha256").hexdigest()
    headers = {"X-Quayside-Timestamp": str(now), "X-Quayside-Signature": f"sha256={mac}"}
    return requests.post(url, body, headers=headers)


def test_starts_are_refused_while_results_webhooks_and_other_tenants_get_in(add_node):
    node = add_node(duties=["workflows", "channels"])
    busy, worker, quiet = node.api, Worker(node.api), node.add_tenant()
    hook = busy.call("PUT", "channels/app", json={"kind": "http", "secret": SECRET}).json()
    busy.add_groups()
    busy.call("PUT", "groups/app:yard", json={"purpose": "drivers", "anyone_drives": True})
    busy.book("SGN1001")
    approval = busy.run(APPROVAL)
    weighing = busy.run(straight(task("weigh"), id="weighing"))
    busy.deploy(SPIN)
    at_once(busy, 20, lambda api: [Worker(api).start("spin") for _ in range(55)])
    busy.signal("go")

    def refusal():
        answer = worker.create(None, processDefinitionId="unknown")
        return [answer] if answer.status_code == 503 else []

    [refused] = eventually(refusal)
    assert (refused.headers["Retry-After"], refused.json()["title"]) == ("1", "RESOURCE_EXHAUSTED")
    assert busy.call("POST", "instances", 503, json={"process": "order"}).headers["Retry-After"]
    worker.send("messages/publication", 503, json={"name": "paid"})
    assert node.metrics()["starts_refused_total"] >= 3

    worker.complete(worker.take("weigh"))
    busy.act(busy.await_task(), "complete")
    assert (busy.status(weighing), busy.status(approval)) == ("completed", "completed")
    text = f"bk SGN1001 cont {container(1)} seal QS4471001"
    assert post_to_hook(hook["webhook_url"], text).status_code == 200
    quiet.await_end(quiet.run(straight(*(task(f"step{i}", job=IDLE_JOB) for i in range(3)))))
    assert refusal()

    spinning = busy.items("instances", process="spin", limit=400)
    at_once(busy, 40, lambda api: [api.operate(spinning.pop()["id"], "cancel") for _ in range(10)])
    eventually(lambda: not refusal())
    eventually(lambda: busy.moves("SGN1001") == [(container(1), "QS4471001")])


def test_starts_are_refused_while_the_workers_are_far_behind(add_node, postgres):
    node = add_node(duties=["workflows"])
    behind, other = Worker(node.api), node.add_tenant()
    node.api.run(straight(task("weigh")))
    db = postgres.connect()
    copies = "tenant_id, -n, 'copy', role, free_at, retries, job"
    db.execute(f"INSERT INTO jobs SELECT {copies} FROM jobs, generate_series(1, 100000) n")

    def status():
        return behind.create(None, processDefinitionId="unknown").status_code

    eventually(lambda: status() == 503)
    other.run(straight(task("weigh")))
    behind.complete(behind.take("weigh"))
    db.execute("DELETE FROM jobs WHERE type = 'copy'")
    eventually(lambda: status() == 404)
