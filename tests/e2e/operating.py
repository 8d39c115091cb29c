"""HTTP calls for the tests that deploy and operate processes."""

import re
from concurrent.futures import ThreadPoolExecutor

from bpmn import awaits_payment, catch, straight, text_of, timer
from harness import OPENAPI, Api, eventually

ADMIN_ONLY = [
    (method.upper(), re.sub(r"{\w+}", "1", path))
    for path, operations in OPENAPI["paths"].items()
    for method, operation in operations.items()
    if {"token": ["admin"]} in operation.get("security", [])
]


class Operator(Api):
    def deploy(self, source, expect=200, **query):
        file = text_of(source).encode()
        return self.call("POST", "deployments", expect, data=file, params=query).json()

    def start(self, process="order", **variables):
        body = {"process": process, "variables": variables}
        return self.call("POST", "instances", 201, json=body).json()["id"]

    def run(self, source, **variables):
        [deployed] = self.deploy(source)["processes"]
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

    def await_timer(self, duration):
        """Returns once that long has passed for the engine."""
        self.await_end(self.run(straight(catch("wait", timer(duration)), id="clock")))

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


def detail(response):
    return response.json()["detail"]


def at_once(api, count, call):
    """Gives what `call` returns for each of `count` connections."""
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(call, [Operator(api.url, api.token) for _ in range(count)]))
