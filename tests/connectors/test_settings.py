"""What holds for every kind of connector: its settings, its secrets and its limits."""

import json

import pytest

from counterparts import faults
from counterparts.erps import Odoo
from counterparts.google import Tab, key_file
from counterparts.providers import Anthropic, OpenAi
from counterparts.subscribers import Webhook
from doubles.loopback import Loopback, Reply
from harness import eventually
from props import BOX, SEAL


def test_secrets_are_never_shown_logged_or_stored_in_the_clear(firm, google, serve):
    erp, first, second, hook = (serve(kind()) for kind in (Odoo, OpenAi, Anthropic, Webhook))
    sheet = google.share(Tab("Plan", ["Booking", "Customer", "Type", "Container"]))
    token, bank_key = "made-up-token-of-a-server", "made-up-key-of-a-bank"
    links = {
        "google_sheets": {"spreadsheet": sheet.id, "key": key_file()},
        "erp": erp.settings(),
        "openai": first.settings() | {"uses": ["routing"]},
        "anthropic": second.settings() | {"uses": ["routing"]},
        "webhook": hook.settings(),
        "sepay": {"bank_bin": "970436", "account": "0001", "key": bank_key},
        "mcp": {"url": serve(Loopback()).url, "token": token},
        "nats": {
            "url": f"nats://{serve(Loopback()).host}",
            "token": token,
            "types": ["case.closed"],
        },
        "pull": {},
    }
    assert links.keys() == {one["kind"] for one in firm.items("connector-kinds")}
    shown = [firm.connect(kind, kind, **settings) for kind, settings in links.items()]
    shown += [firm.test(kind) for kind in links]
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    eventually(lambda: firm.link("webhook")["feed"]["lag"] == 0)
    shown += [firm.items(path) for path in ("connectors", "connector-calls", "audit", "sends")]
    shown += hook.events

    private_key = json.loads(key_file())["private_key"].splitlines()[1]
    secrets = [erp.key, first.key, second.key, hook.secret, token, bank_key, private_key]
    for secret in [*secrets, list(google.tokens)[-1]]:
        assert (secret in json.dumps(shown), firm.town.traces(secret)) == (False, [])


def test_a_kept_secret_does_not_follow_a_new_address(firm, serve):
    erp, elsewhere = serve(Odoo()), serve(Odoo())
    shown = firm.connect("erp", "erp", **erp.settings())["settings"]
    firm.connect("erp", "erp", **shown)
    assert firm.test("erp")[0]
    assert "key" in firm.connect("erp", "erp", 422, **shown | {"url": elsewhere.url})["detail"]
    erp.faults.plan("find", lambda act: Reply(307, headers={"Location": elsewhere.url}))
    assert (firm.test("erp"), elsewhere.requests) == ((False, "It answered 307."), [])


def test_a_private_address_needs_the_server_owners_leave(firm, serve):
    hook = serve(Webhook())
    unlisted = hook.settings() | {"url": hook.url.replace("127.0.0.1", "localhost")}
    firm.connect("hook", "webhook", 422, **unlisted)
    refusal = firm.connect("nats", "nats", 422, url=unlisted["url"].replace("http", "nats"))
    assert ("private_hosts" in refusal["detail"], hook.requests) == (True, [])


def test_bad_settings_are_refused_by_name(firm):
    sheet = {"spreadsheet": "abc", "key": key_file()}
    model = {"model": "made-up", "uses": ["photos"]}
    for kind, settings, cause in [
        ("fax", {}, "kind must be one of"),
        ("pull", {"types": ["case.exploded"]}, "types"),
        ("pull", {"colour": "red"}, "colour"),
        ("google_sheets", sheet | {"key": "{}"}, "service account"),
        ("google_sheets", sheet | {"spreadsheet": "my sheet"}, "address or its id"),
        ("google_sheets", sheet | {"writable": ["seal"]}, "container's column"),
        ("google_sheets", sheet | {"since": "soon"}, "since"),
        ("openai", model, "vision"),
        ("openai", model | {"vision": True, "monthly_budget": 5}, "prices"),
        ("webhook", {"url": "https://partner.example", "secret": "short"}, "whsec_"),
        ("sepay", {"bank_bin": "VCB", "account": "0001", "key": "x" * 16}, "bank_bin"),
        ("mcp", {}, "either a url or a command"),
    ]:
        assert cause in firm.connect("link", kind, 422, **settings)["detail"]
    assert firm.items("connectors") == []


@pytest.mark.own_server(call_timeout_ms=500)
def test_a_call_that_gets_no_answer_ends_at_its_timeout(firm, serve):
    erp = serve(Odoo())
    erp.faults.plan("find", lambda act: erp.closed.wait() and faults.dropped(act))
    firm.connect("erp", "erp", **erp.settings())
    works, cause = firm.test("erp")
    assert (works, "time" in cause.lower(), firm.problems("erp")) == (False, True, [cause])
