"""Metrics and logs."""

import re

from bpmn import APPROVAL, straight, task
from cluster import Node
from harness import ROOT, Api, eventually
from numbers_and_photos import container
from working import Worker


def test_metrics_show_what_is_waiting(tmp_path, postgres):
    # With no duty, nothing takes the inbox in.
    with Node(tmp_path, postgres, duties=[]) as node:
        admin, worker = node.api, Worker(node.api)
        before = node.metrics()
        assert before["nodes"] == 1
        admin.run(APPROVAL)
        admin.run(straight(task("weigh"), id="weighing"))
        worker.settle(worker.take("weigh"), "failure")
        admin.start("weighing")
        admin.call("PUT", "connectors/feed", json={"kind": "pull", "settings": {}})
        admin.add_groups()
        admin.book("SGN1001")
        admin.post(f"bk SGN1001 cont {container(1)}")

        eventually(lambda: node.metrics()["subscription_lag_events 1 feed"] > 0)
        now = node.metrics()
        assert (now["tasks_open 1"], now["incidents_open 1"]) == (1, 1)
        for age in ["stuck_instance_age", "unclaimed_task_age", "job_wait", "inbox_lag"]:
            assert now[f"{age}_seconds 1"] > 0
        for count in ["commands_total", "commits_total", "cpu_seconds_total"]:
            assert now[count] > before[count]

        admin.act(admin.await_task(), "claim")
        worker.take("weigh")
        assert not {"unclaimed_task_age_seconds 1", "job_wait_seconds 1"} & node.metrics().keys()


def test_metrics_are_for_the_first_tenants_admin_and_have_what_the_alerts_use(server, admin):
    admin.call("GET", "/metrics", 403)
    Api(server.url, "").call("GET", "/metrics", 401)
    reader = server.api.call("POST", "users/admin/tokens", 201, json={"scope": "read"}).json()
    text = Api(server.url, reader["token"]).call("GET", "/metrics").text
    used = set(re.findall(r"quayside_\w+", (ROOT / "docs/alerts.yml").read_text()))
    assert used and used <= set(re.findall(r"# TYPE (\w+)", text))


def test_the_log_is_json_that_names_the_case_and_the_instance(tmp_path, postgres):
    cause = 'The "scale" is off.\nCân hỏng.'
    with Node(tmp_path, postgres) as node:
        admin, worker = node.api, Worker(node.api)
        admin.add_groups()
        admin.deploy(straight(task("weigh"), id="export"))
        admin.book("SGN1001")
        case = admin.case("SGN1001")["id"]
        worker.settle(worker.take("weigh"), "failure", errorMessage=cause)
        instance = admin.run(straight(task("weigh")))
        worker.settle(worker.take("weigh"), "failure", errorMessage=cause)
        lines = [line for line in node.logged() if line["part"] == "incident"]
    ids = [(line["tenant"], line.get("case_id"), line["correlation_id"]) for line in lines]
    assert ids == [(1, case, case), (1, None, instance)]
    assert all(line["message"].endswith(cause) and line["time"] for line in lines)
