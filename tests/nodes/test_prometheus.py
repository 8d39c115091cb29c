"""A real Prometheus scrapes two nodes, and judges them by docs/alerts.yml."""

import contextlib
import subprocess

import requests
import yaml

from bpmn import APPROVAL, catch, straight, task, timer
from harness import ROOT, eventually
from ports import free_ports
from working import Worker

TWO_HOURS_PASS = """
UPDATE incidents SET raised_at = raised_at - interval '2 h';
UPDATE human_tasks SET opened_at = opened_at - interval '2 h';
UPDATE jobs SET free_at = free_at - 7200000;
UPDATE subscriptions SET due_at = due_at - interval '2 h';
UPDATE inbox SET received_at = received_at - interval '2 h';
INSERT INTO outbox (tenant_id, key, role, destination, address, payload, created_at)
VALUES (1, 'old', 'finance', 'chat', 'customer', '{}', now() - interval '2 h')
"""


@contextlib.contextmanager
def prometheus(folder, nodes):
    """Gives a function that answers a query with the labels of its series."""
    scrape = {
        "job_name": "quayside",
        "authorization": {"credentials_file": str(nodes[0].data / "admin.token")},
        "static_configs": [{"targets": [node.url.removeprefix("http://") for node in nodes]}],
    }
    settings = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": [str(ROOT / "docs/alerts.yml")],
        "scrape_configs": [scrape],
    }
    (folder / "prometheus.yml").write_text(yaml.safe_dump(settings))
    address = f"127.0.0.1:{free_ports(1)[0]}"

    def query(text):
        with contextlib.suppress(requests.RequestException):
            found = requests.get(f"http://{address}/api/v1/query", {"query": text}).json()
            return [series["metric"] for series in found["data"]["result"]]
        return []

    words = ["prometheus", f"--web.listen-address={address}", "--log.level=error"]
    with subprocess.Popen(words, cwd=folder) as process:
        try:
            yield query
        finally:
            process.kill()


def test_alerts_fire_once_for_work_that_has_waited_too_long(add_node, db, tmp_path):
    # With no duty, no node takes the inbox in, rings a timer or delivers.
    nodes = [add_node(duties=[]) for _ in range(2)]
    admin, worker = nodes[0].api, Worker(nodes[0].api)
    admin.run(APPROVAL)
    admin.run(straight(catch("wait", timer("PT1H")), id="clock"))
    admin.run(straight(task("weigh"), id="weighing"))
    worker.settle(worker.take("weigh"), "failure")
    admin.start("weighing")
    admin.add_groups()

    with prometheus(tmp_path, nodes) as query:

        def firing():
            return sorted(one["alertname"] for one in query('ALERTS{alertstate="firing"}'))

        eventually(lambda: len(query("quayside_tasks_open == 1")) == 2, every_s=0.2)
        assert firing() == []
        admin.post("hello")
        db.execute(TWO_HOURS_PASS)
        names = "InboxLagging InstanceStuck NoWorker OutboxLagging TaskUnclaimed TimersLate"
        eventually(lambda: firing() == [f"Quayside{name}" for name in names.split()], every_s=0.2)
