"""Models and calls for the tests that deploy and operate processes over HTTP."""

import itertools
import re
from concurrent.futures import ThreadPoolExecutor

import harness
from harness import OPENAPI, Api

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


def detail(response):
    return response.json()["detail"]


def at_once(api, count, call):
    """Gives what `call` returns for each of `count` connections."""
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(call, [Operator(api.url, api.token) for _ in range(count)]))
