"""An outside worker's calls, under /v2."""

from bpmn import text_of
from harness import Api, eventually


class Worker(Api):
    def __init__(self, api):
        super().__init__(api.url, api.token)

    def send(self, path, expect, method="POST", **options):
        """Every refusal must be in the form that Camunda's clients parse."""
        path = f"/v2/{path}"
        response = self.session.request(method, self.url + path, **{"timeout": 120} | options)
        assert expect in (None, response.status_code), response.text
        if not response.ok:
            assert response.headers["Content-Type"] == "application/problem+json"
            problem = response.json()
            assert problem.keys() >= {"type", "title", "detail"}
            assert (problem["status"], problem["instance"]) == (response.status_code, path)
        return response

    def deploy(self, source, expect=200):
        files = {"resources": ("model.bpmn", text_of(source))}
        return self.send("deployments", expect, files=files).json()

    def create(self, expect=200, **body):
        body = {"processDefinitionId": "order"} | body
        return self.send("process-instances", expect, json=body)

    def start(self, process="order", **variables):
        started = self.create(processDefinitionId=process, variables=variables)
        return int(started.json()["processInstanceKey"])

    def poll(self, type, **more):
        """By default it does not wait."""
        body = activation(type, requestTimeout=-1) | more
        return self.send("jobs/activation", 200, json=body).json()["jobs"]

    def take(self, type, **more):
        [job] = eventually(lambda: self.poll(type, requestTimeout=1000, **more))
        return job

    def complete(self, job, expect=204, **variables):
        return self.settle(job, "completion", expect, variables=variables)

    def settle(self, job, how, expect=204, **body):
        return self.send(f"jobs/{job['jobKey']}/{how}", expect, json=body)

    def update(self, job, expect=204, **changes):
        return self.send(f"jobs/{job['jobKey']}", expect, "PATCH", json={"changeset": changes})

    def incidents(self, **wanted):
        body = {"filter": {"state": "ACTIVE"} | wanted}
        return self.send("incidents/search", 200, json=body).json()["items"]

    def resolve(self, incident, expect=204):
        return self.send(f"incidents/{incident['incidentKey']}/resolution", expect)


def activation(type, **more):
    return {"type": type, "timeout": 600_000, "maxJobsToActivate": 1} | more


def add_worker_task(admin, type, **definition):
    catalog = admin.call("GET", "documents/catalog").json()
    catalog["tasks"][type] = {"executor": "worker", **definition}
    admin.call("PUT", "documents/catalog", json=catalog)
