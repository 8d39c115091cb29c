"""Calls every route of the OpenAPI document as someone who must be refused."""

import re
from dataclasses import dataclass
from urllib.parse import quote

import pytest

from bpmn import failing_task, order, user_task
from harness import OPENAPI, Api, check_against_openapi, eventually
from numbers_and_photos import container, door
from operating import Operator, new_operator

# In every name that the owner gives.
MARK = "zq7"
PRICE = 7_654_321
STREAMS = {"/api/v1/live"}
# These change only the caller's own session, or ask somebody else to act.
FOR_EVERY_USER = {"logOut", "postChat", "openTask"}


def example(schema):
    """The least that fits, so that a call is not refused for its body."""
    if "$ref" in schema:
        return example(OPENAPI["components"]["schemas"][schema["$ref"].split("/")[-1]])
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return example(choices[0])
    if "enum" in schema or "const" in schema:
        return schema.get("const") or schema["enum"][0]
    kind = schema.get("type", "object")
    if kind == "object":
        return {name: example(schema["properties"][name]) for name in schema.get("required", [])}
    return {"array": [], "integer": 1, "number": 1, "boolean": False}.get(str(kind), "BK100")


@dataclass
class Route:
    method: str
    pattern: str
    operation: dict

    def __str__(self):
        return f"{self.method} {self.pattern}"

    def path(self, owner):
        """With the names and ids of the owner's records."""

        def value(found):
            place = self.pattern[: found.end()].removeprefix("/api/v1/")
            assert place in owner.names, f"the fixture `owner` needs a record for {place}"
            return quote(str(owner.names[place]), safe="")

        return re.sub(r"{\w+}", value, self.pattern)

    def call(self, api, owner):
        content = self.operation.get("requestBody", {}).get("content", {})
        body = (
            example(content["application/json"]["schema"])
            if "application/json" in content
            else None
        )
        path = self.path(owner)
        answer = api.session.request(self.method, api.url + path, json=body, timeout=120)
        check_against_openapi(self.method, path, answer)
        assert answer.status_code < 500, f"{self}: {answer.text}"
        return answer


ROUTES = [
    Route(method.upper(), path, operation)
    for path, operations in OPENAPI["paths"].items()
    for method, operation in operations.items()
    if operation.get("security") != []
]
READS = [route for route in ROUTES if route.method == "GET" and route.pattern not in STREAMS]
WRITES = [route for route in ROUTES if route.method != "GET"]


def open_task(api, type):
    [task] = eventually(lambda: [t for t in api.items("tasks", state="open") if t["type"] == type])
    return task


def issue_debit_note(api):
    api.call("PUT", "settings", json={"steps": ["transport", "billing"], "bill_wait_minutes": 0})
    file = f"Booking,Customer,Type,Freight\n{MARK}0009,{MARK},40HC,{PRICE}\n"
    api.call("POST", "bookings/import", data=file.encode())
    api.post(f"bk {MARK}0009 cont {container(9)} seal B7654320", group=MARK)
    eventually(lambda: api.items("sheet/rows"))
    api.post(f"cont {container(9)} đã hạ bãi", group=MARK)
    task = open_task(api, "issue_debit_note")
    api.act(task, "complete", freight=task["prefill"]["freight"])
    [note] = eventually(lambda: api.items("ledger", kind="debit_note"))
    api.call("PUT", "settings", json={"steps": []})
    return note


@pytest.fixture(scope="module")
def owner(server):
    """A tenant with one of everything, at rest."""
    api = new_operator(server)
    catalog = api.call("GET", "documents/catalog").json()
    catalog["roles"]["visitor"] = {"capabilities": []}
    api.call("PUT", "documents/catalog", json=catalog)
    api.add_user(MARK, "finance")
    api.call("PUT", f"groups/{MARK}", json={"purpose": "drivers", "anyone_drives": True})
    api.call("PUT", "alerts/finance", json={"to": MARK})
    api.call("PUT", f"channels/{MARK}", json={"kind": "http", "secret": MARK * 12})
    api.call("PUT", f"connectors/{MARK}", json={"kind": "pull", "settings": {}})
    api.call("PUT", f"drivers/{MARK}", json={"plate": f"51{MARK}123"})
    api.call("PUT", f"trucks/51{MARK}123", json={})
    note = issue_debit_note(api)
    file = f"Booking,Customer,Type,Quantity,Freight\n{MARK}0001,{MARK},40HC,2,{PRICE}\n"
    api.call("POST", "bookings/import", data=file.encode())
    api.call("PUT", f"customers/{MARK}/aliases/{MARK}b")

    api.post(f"bk {MARK}0001 cont {container(1)} seal A1234567", group=MARK, sender="one")
    row, _ = eventually(lambda: len(rows := api.items("sheet/rows")) == 2 and rows)
    eventually(lambda: len(api.items("not-told")) == 2)
    rusted = door(container(2), rusted_check_digit=True)
    api.post(f"bk {MARK}0001", [rusted], group=MARK, sender="two")
    review = open_task(api, "review_cont_seal")
    api.post(f"bk {MARK}0002 cont {container(3)}", group=MARK, sender="three")
    [stray] = eventually(lambda: api.items("messages", state="unmatched"))
    operation = api.call("POST", f"messages/{stray['id']}/dismiss").json()["operation"]
    flow = order(
        user_task("approve"), failing_task("charge"), "start -> approve", "start -> charge", id=MARK
    )
    instance = api.run(flow, price=PRICE)
    incident = api.await_incident()
    case = api.case(f"{MARK}0001")

    api.names = {
        "alerts/{role}": "finance",
        "cases/{id}": case["id"],
        "cases/{id}/moves/{move}": case["moves"][0]["id"],
        "channels/{channel}": MARK,
        "chat/{group}": MARK,
        "connectors/{connector}": MARK,
        "credentials/{id}": api.items("credentials", user=MARK)[0]["id"],
        "customers/{customer}": MARK,
        "customers/{customer}/aliases/{alias}": f"{MARK}b",
        "debit-notes/{id}": note["id"],
        "documents/{kind}": "catalog",
        "drivers/{driver}": MARK,
        "groups/{group}": MARK,
        "incidents/{id}": incident["id"],
        "instances/{id}": instance,
        "messages/{id}": review["message"]["id"],
        "operations/{id}": operation,
        "photos/{hash}": review["message"]["photos"][0]["hash"],
        "processes/{process}": MARK,
        "processes/{process}/{version}": 1,
        "sheet/rows/{id}": row["id"],
        "tasks/{id}": review["id"],
        "trucks/{plate}": f"51{MARK}123",
        "users/{user}": MARK,
    }
    return api


def state_of(owner):
    """All that a call could have changed, without what moves by itself."""
    lists = "cases tasks messages incidents instances operations sheet/rows users groups alerts"
    lists += " drivers trucks customers processes"
    state = {name: owner.items(name) for name in lists.split()}
    state["channels"] = [channel["name"] for channel in owner.items("channels")]
    state["credentials"] = [credential["id"] for credential in owner.items("credentials")]
    return state


@pytest.fixture(scope="module")
def visitor(owner):
    """One of the owner's users, whose role has no work and sees no money."""
    return owner.add_user("visitor", "visitor")


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_no_login_is_refused(server, route):
    path = re.sub(r"{\w+}", "1", route.pattern)
    nobody = Api(server.url, "wrong")
    nobody.call(route.method, path, 401)
    del nobody.session.headers["Authorization"]
    nobody.call(route.method, path, 401)
    nobody.call(route.method, path, 401, cookies={"quayside_session": server.api.token})


def test_a_read_only_token_reads_all_and_changes_nothing(owner):
    wanted = {"name": "reports", "scope": "read"}
    reader = Operator(
        owner.url, owner.call("POST", "users/admin/tokens", json=wanted).json()["token"]
    )
    # That these succeed also shows that the other tests ask for records which exist.
    unread = {route.pattern for route in READS if not route.call(reader, owner).ok}
    assert unread == {
        "/api/v1/channels/{channel}/qr",
        "/api/v1/connectors/{connector}/sheet",
        "/metrics",
    }
    for route in WRITES:
        assert route.call(reader, owner).status_code == 403, str(route)


def test_the_wrong_role_changes_nothing(owner, visitor):
    before = state_of(owner)
    answers = {
        route.operation["operationId"]: route.call(visitor, owner).status_code
        for route in WRITES
        if route.operation["operationId"] not in FOR_EVERY_USER
    }
    # Another's credential is not even there, and a bulk retry judges each incident by itself.
    exceptions = {name: status for name, status in answers.items() if status != 403}
    assert exceptions == {"revokeCredential": 404, "retryIncidents": 200}
    assert state_of(owner) == before


def test_the_document_names_the_calls_that_are_the_admins(owner):
    supervisor = owner.add_user("supervisor", "supervisor")
    for route in ROUTES:
        is_admins = {"token": ["admin"]} in route.operation.get("security", [])
        if is_admins or route in READS:
            assert (route.call(supervisor, owner).status_code == 403) == is_admins, str(route)


def test_a_role_that_sees_no_money_finds_none(owner, visitor):
    def showing_price(api):
        return {str(route) for route in READS if str(PRICE) in route.call(api, owner).text}

    assert {"GET /api/v1/cases/{id}", "GET /api/v1/instances/{id}"} <= showing_price(owner)
    assert showing_price(visitor) == set()


def test_another_tenant_sees_nothing_and_changes_nothing(server, owner):
    stranger = new_operator(server)
    stranger.book("BK100")
    before = state_of(owner)
    for route in READS:
        answer = route.call(stranger, owner)
        assert not answer.ok or MARK not in answer.text.lower(), str(route)
        if "{" in route.pattern and "{kind}" not in route.pattern:
            assert answer.status_code == 404, str(route)
    for route in WRITES:
        answer = route.call(stranger, owner)
        # A name is the stranger's to use too; an id is not.
        assert "{id}" not in route.pattern or answer.status_code == 404, f"{route}: {answer.text}"
    incident = owner.names["incidents/{id}"]
    assert (
        stranger.call("POST", "incidents/retry", json={"ids": [incident]}).json()["retried"] == []
    )
    assert state_of(owner) == before


def test_live_updates_tell_another_tenant_nothing_of_what_changed(server, owner):
    stranger = new_operator(server)
    with stranger.session.get(f"{server.url}/api/v1/live", stream=True, timeout=120) as stream:
        owner.call("PUT", f"drivers/{MARK}", json={"plate": f"51{MARK}123"})
        stranger.call("PUT", "drivers/own", json={})
        lines = stream.iter_lines(chunk_size=1, decode_unicode=True)
        assert next(line for line in lines if line.startswith("data")) == "data: {}"


def test_the_workers_api_refuses_alike(server, owner, visitor):
    """It is Camunda's, and so not in the document."""
    instance, incident = owner.names["instances/{id}"], owner.names["incidents/{id}"]
    calls = [
        ("POST", f"process-instances/{instance}/cancellation", {}),
        ("PUT", f"element-instances/{instance}/variables", {"variables": {"price": 1}}),
        ("POST", f"incidents/{incident}/resolution", {}),
        ("POST", "process-instances", {"processDefinitionId": MARK}),
    ]
    token = owner.call("POST", "users/admin/tokens", json={"scope": "read"}).json()["token"]
    before = state_of(owner), owner.show(instance)
    stranger = new_operator(server)
    refusals = {
        Api(server.url, "wrong"): 401,
        Api(server.url, token): 403,
        visitor: 403,
        stranger: 404,
    }
    for api, status in refusals.items():
        for method, path, body in calls:
            answer = api.session.request(method, f"{server.url}/v2/{path}", json=body)
            assert answer.status_code == status, f"{path}: {answer.text}"
    found = [
        api.session.post(f"{server.url}/v2/incidents/search", json={}).json()["items"]
        for api in [owner, visitor, stranger]
    ]
    assert [len(items) for items in found] == [1, 0, 0]
    assert (state_of(owner), owner.show(instance)) == before
