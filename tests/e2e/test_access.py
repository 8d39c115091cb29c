import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from bpmn import APPROVAL
from harness import OPENAPI, ROOT, Api, Server, command, eventually
from numbers_and_photos import container, door

PASSWORD = "mật khẩu dài"
FROM_PAGE = {"X-Requested-With": "test"}


def browser(server):
    api = Api(server.url, "")
    del api.session.headers["Authorization"]
    return api


def invited(server, admin, user, password=PASSWORD):
    """A browser in which the user has accepted an invitation."""
    code = admin.call("POST", f"users/{user}/invitation", 201).json()["code"]
    api = browser(server)
    api.session.headers.update(FROM_PAGE)
    api.call("POST", "session/invitation", 204, json={"code": code, "password": password})
    return api


def log_in(server, admin, user, password, expect=204):
    api = browser(server)
    api.session.headers.update(FROM_PAGE)
    tenant = admin.call("GET", "session").json()["tenant"]
    login = {"tenant": tenant, "user": user, "password": password}
    return api, api.call("POST", "session", expect, json=login)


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
    session = first.call("GET", "session").json()
    assert (session["user"], session["tenant"], session["demo"]) == ("admin", "default", True)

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


def test_nobody_has_a_password_until_they_choose_one(server, admin):
    for guess in ["", "admin"]:
        log_in(server, admin, "admin", guess, 401)
    admin.call("PUT", "session/password", 403, json={"password": PASSWORD})


def test_an_invitation_sets_a_password_once(server, admin):
    admin.add_user("lan", "finance")
    replaced, code = (admin.call("POST", "users/lan/invitation", 201).json()["code"] for _ in "12")

    def accept(code, password, expect, headers=FROM_PAGE):
        body = {"code": code, "password": password}
        browser(server).call("POST", "session/invitation", expect, json=body, headers=headers)

    accept(replaced, PASSWORD, 404)
    accept(code, "9 letters", 422)
    accept(code, PASSWORD, 403, headers={})
    accept(code, PASSWORD, 204)
    accept(code, "another password", 404)

    log_in(server, admin, "lan", PASSWORD.upper(), 401)
    lan, answer = log_in(server, admin, "lan", unicodedata.normalize("NFD", PASSWORD))
    assert "HttpOnly; SameSite=Lax" in answer.headers["Set-Cookie"]
    session = lan.call("GET", "session").json()
    assert (session["user"], session["roles"], session["sees_money"]) == ("lan", ["finance"], True)
    log_in(server, server.api, "lan", PASSWORD, 401)


@pytest.mark.parametrize("user", ["lan", "nobody"])
def test_five_wrong_passwords_close_the_login_even_if_they_come_at_once(server, admin, user):
    admin.add_user("lan", "finance")
    invited(server, admin, "lan")
    with ThreadPoolExecutor(4) as pool:
        tenant = admin.call("GET", "session").json()["tenant"]
        guess = {
            "json": {"tenant": tenant, "user": user, "password": "wrong"},
            "headers": FROM_PAGE,
        }
        url = f"{server.url}/api/v1/session"
        answers = pool.map(lambda _: browser(server).session.post(url, **guess), range(8))
    assert sorted(answer.status_code for answer in answers) == [401] * 5 + [429] * 3
    _, refusal = log_in(server, admin, user, PASSWORD, 429)
    assert 0 < int(refusal.headers["Retry-After"]) <= 30

    invited(server, admin, "lan", "a fresh password")
    log_in(server, admin, "lan", "a fresh password")


def test_a_new_password_needs_the_old_one_and_ends_the_other_sessions(server, admin):
    here = invited(server, admin, "admin")
    there, _ = log_in(server, admin, "admin", PASSWORD)
    change = {"password": "a fresh password"}
    here.call("PUT", "session/password", 403, json=change)
    here.call("PUT", "session/password", 204, json=change | {"current": PASSWORD})
    there.call("GET", "session", 401)
    here.call("GET", "session")
    log_in(server, admin, "admin", PASSWORD, 401)
    log_in(server, admin, "admin", "a fresh password")


def test_users_revoke_their_own_credentials_and_the_admin_anyones(server, admin):
    by_token = admin.add_user("lan", "finance")
    lan = invited(server, admin, "lan")
    session, token = lan.items("credentials")
    assert [session["kind"], token["kind"]] == ["session", "token"]
    assert session["id"] == lan.call("GET", "session").json()["credential_id"]
    assert (session["used_at"] is None, token["used_at"] is None) == (False, True)
    [admins] = admin.items("credentials", user="admin")
    lan.call("DELETE", f"credentials/{admins['id']}", 404)

    lan.call("DELETE", f"credentials/{token['id']}", 204)
    by_token.call("GET", "session", 401)
    admin.call("DELETE", f"credentials/{session['id']}", 204)
    lan.call("GET", "session", 401)
    assert admin.items("credentials", user="lan") == []


def test_a_removed_users_name_comes_back_with_no_keys(server, admin):
    by_token = admin.add_user("lan", "finance")
    in_browser = invited(server, admin, "lan")
    for roles in [[], ["finance"]]:
        admin.call("PUT", "users/lan", 204, json={"roles": roles})
    by_token.call("GET", "session", 401)
    in_browser.call("GET", "session", 401)
    log_in(server, admin, "lan", PASSWORD, 401)


def test_the_first_token_stays_revoked_across_a_restart(tmp_path):
    with Server(tmp_path) as server:
        [token] = server.api.items("credentials", kind="token")
        assert token["name"] == "admin.token"
        server.api.call("DELETE", f"credentials/{token['id']}", 204)
        server.stop()
        server.start()
        server.api.call("GET", "session", 401)


def test_the_audit_log_says_who_changed_what_and_keeps_no_secret(server, admin):
    admin.add_user("lan", "fleet_dispatch")
    lan = invited(server, admin, "lan")
    log_in(server, admin, "lan", "a wrong password", 401)
    lan.call("PUT", "drivers/Tùng", 204, json={"plate": "51C12345"})
    lan.call("PUT", "pause", 403, json={"paused": True})
    change = {"current": PASSWORD, "password": "a fresh password"}
    lan.call("PUT", "session/password", 204, json=change)
    admin.call("PUT", "channels/hook", json={"kind": "http", "secret": "s3cret" * 6})

    entries = reversed(admin.items("audit", user="lan"))
    assert [(one["route"], one["status"], one["parameters"], one["body"]) for one in entries] == [
        ("session/invitation", 204, {}, None),
        ("session", 401, {}, None),
        ("drivers/{driver}", 204, {"driver": "Tùng"}, {"plate": "51C12345"}),
        ("session/password", 204, {}, None),
    ]
    admin.deploy(APPROVAL)
    deployed, latest = admin.items("audit")[:2]
    assert deployed["body"] == {"order": 1}
    assert (latest["user"], latest["route"], latest["body"]) == (
        "admin",
        "channels/{channel}",
        None,
    )


@pytest.mark.skipif(not (ROOT / "dashboard/dist").exists(), reason="the dashboard is not built")
def test_the_page_allows_no_inline_code_and_its_first_load_is_small(server):
    client = browser(server).session
    page, again = client.get(f"{server.url}/cases/7"), client.get(f"{server.url}/index.html")
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    [nonce] = re.findall(r"'nonce-(\w+)'", policy)
    assert nonce in page.text
    assert nonce not in again.text + again.headers["Content-Security-Policy"]

    urls = [server.url + path for path in re.findall(r'"(/assets/[^"]+)"', page.text)]
    assets = [client.get(url) for url in urls]
    assert {asset.headers["Content-Encoding"] for asset in assets} == {"gzip"}
    assert sum(int(asset.headers["Content-Length"]) for asset in assets) < 300_000
    plain = client.get(urls[0], headers={"Accept-Encoding": "gzip;q=0"})
    assert "Content-Encoding" not in plain.headers
    assert plain.content == assets[0].content
