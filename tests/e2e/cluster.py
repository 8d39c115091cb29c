"""Servers on an outside PostgreSQL, each with its own folder, settings and log."""

import json
import os
import re
import signal

from prometheus_client.parser import text_string_to_metric_families

from bpmn import catch, event, model, node, order, task
from harness import Server, command
from operating import Operator

# A job that runs inside the server, needs no case and changes nothing.
IDLE_JOB = "draft_debit_note"

# From the signal `go`, it keeps a job in its node's hands until `stop` is set.
SPIN = model(
    order(
        catch("wait", event("signal", "go")),
        task("turn", job=IDLE_JOB),
        "start -> wait -> turn -> xor -> [else] turn",
        "xor -> [=stop = true] end",
        id="spin",
    ),
    node("signal", "go", name="go"),
)


class Node(Server):
    """It reads no photos unless `duties` says so, and so starts quickly."""

    def __init__(self, data, postgres, **settings):
        data.mkdir(exist_ok=True)
        (data / "settings.json").write_text(json.dumps({"duties": ["workflows"]} | settings))
        self.log = (data / "log").open("a")
        secret = {"QUAYSIDE_SECRET_KEY": "the same on every node of the cluster"}
        super().__init__(data, "--database-url", postgres.url, environment=secret)
        self.api = Operator(self.url, self.api.token)

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)
        # On a busy machine, some threads run on for a while after the signal.
        os.waitpid(self.process.pid, os.WUNTRACED)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def __exit__(self, *_):
        self.kill()
        self.log.close()

    def add_tenant(self):
        printed = command("tenant", "add", "--data", self.data, *self.options).stdout
        return Operator(self.url, re.search(r"shown only now: (\w+)", printed)[1])

    def logged(self):
        return [json.loads(line) for line in (self.data / "log").read_text().splitlines()]

    def metrics(self):
        """Each sample's value, by its name without `quayside_` and then its labels' values."""
        families = text_string_to_metric_families(self.api.call("GET", "/metrics").text)
        return {
            " ".join([sample.name.removeprefix("quayside_"), *sample.labels.values()]): sample.value
            for family in families
            for sample in family.samples
        }


def one(db, sql, *parameters):
    return db.execute(sql, parameters or None).fetchone()[0]
