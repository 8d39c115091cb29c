import re

import pytest

from harness import OPENAPI, Api, command, eventually
from numbers_and_photos import container, door

GUARDED = [
    (method.upper(), re.sub(r"{\w+}", "1", path))
    for path, operations in OPENAPI["paths"].items()
    for method, operation in operations.items()
    if operation.get("security") != []
]


def browser(server):
    api = Api(server.url, "")
    del api.session.headers["Authorization"]
    return api


@pytest.mark.parametrize(("method", "path"), GUARDED)
def test_every_call_needs_a_login(server, method, path):
    browser(server).call(method, path, 401)
    Api(server.url, "wrong").call(method, path, 401)


def test_health_and_the_api_description_need_none(server):
    api = browser(server)
    api.call("GET", "/readyz")
    assert api.call("GET", "openapi.json").json() == OPENAPI


def test_a_login_link_works_once(server):
    link = command("login-link", "--data", server.data).stdout.strip()
    code = link.removeprefix(f"{server.url}/login?code=")
    Api(server.url, code).call("GET", "session", 401)
    first, second = browser(server), browser(server)
    for api, lands in [(first, "/"), (second, "/?login=expired")]:
        answer = api.call("GET", "/login", 303, params={"code": code}, allow_redirects=False)
        assert answer.headers["Location"] == lands
    second.call("GET", "session", 401)
    assert first.call("GET", "session").json() == {
        "user": "admin",
        "tenant": "default",
        "demo": True,
    }

    first.call("DELETE", "session", 403)
    cookies = first.session.cookies.get_dict()
    first.call("DELETE", "session", headers={"X-Requested-With": "test"})
    second.call("GET", "session", 401, cookies=cookies)


def test_a_tenant_sees_nothing_of_another(server, api):
    api.book("BK100")
    api.post("bk BK100", [door(container(1), rusted_check_digit=True)])
    task = api.await_task()
    other = server.new_tenant()
    for listing in ["cases", "tasks", "messages", "chat/drivers/messages", "sheet/rows"]:
        assert other.items(listing) == []
    other.call("GET", f"cases/{task['case_id']}", 404)
    other.call("POST", f"cases/{task['case_id']}/close", 404)
    other.call("GET", f"tasks/{task['id']}", 404)
    other.approve(task, {"container": container(1)}, expect=404)
    other.call("POST", f"messages/{task['message']['id']}/dismiss", 404)
    other.call("GET", f"photos/{task['message']['photos'][0]['hash']}/original", 404)

    # The same booking and box are no conflict either.
    api.approve(task, {"container": container(1)})
    other.book("BK100")
    other.post(f"bk BK100 cont {container(1)} seal A1234567")
    assert len(eventually(other.told)) == 1
