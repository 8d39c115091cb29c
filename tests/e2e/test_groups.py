"""Groups, alerts and channel settings, as far as they need no outside service."""

import json

import pytest

from bpmn import straight, user_task
from harness import Server, command, eventually
from numbers_and_photos import container, door
from operating import detail, new_operator


def said_in(api, group):
    return [one for one in api.items(f"chat/{group}/messages") if one["direction"] == "out"]


def test_the_built_in_chat_keeps_quotes_and_photos_both_ways(api):
    api.call("PUT", "groups/office", json={"purpose": "office"})
    api.post(photos=[door(container(1))], id="album", group="office")
    [photo] = api.items("chat/office/messages")[0]["photos"]
    message = {"id": "1", "text": "This one?", "quote": "album", "photos": [photo["hash"]]}
    key = api.call("POST", "groups/office/messages", 202, json=message).json()["key"]
    [said] = eventually(lambda: said_in(api, "office"))
    assert (said["id"], said["quote"], said["photos"][0]["hash"]) == (key, "album", photo["hash"])

    reply = {"id": "reply", "sender": "clerk", "text": "yes", "quoted": key}
    api.call("POST", "chat/office/messages", files={k: (None, v) for k, v in reply.items()})
    assert api.items("chat/office/messages")[0]["quote"] == key
    api.call("POST", "groups/office/messages", 422, json=message | {"photos": ["../unknown"]})


def test_a_digest_leaves_out_a_task_that_the_driver_may_yet_answer(tmp_path):
    (tmp_path / "settings.json").write_text('{"alerts": {"digest_ms": 1}}')
    with Server(tmp_path) as server:
        admin = new_operator(server)
        admin.call("PUT", "groups/office", json={"purpose": "office", "language": "en"})
        admin.run(straight(user_task("check"), id="order"), title="Asked", asked=True)
        admin.start(title="Which\nseal?")
        eventually(lambda: len(admin.items("tasks", state="open")) == 2)
        admin.call("PUT", "alerts/supervisor", json={"to": "office"})
        [digest] = eventually(lambda: said_in(admin, "office"))
        assert digest["text"] == "Quayside, 1 open:\n- Which seal?"


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ({"kind": "zalo_bot"}, "must be one of"),
        ({"kind": "telegram"}, '"token" must be'),
        ({"kind": "telegram", "token": "1:a/../b"}, '"token" must be'),
        ({"kind": "telegram", "token": "1:a", "url": "x"}, 'has no "url"'),
        ({"kind": "http", "secret": "short"}, "at least 16"),
        ({"kind": "http", "secret": "x" * 16, "send_url": "http://127.0.0.1/"}, "private_hosts"),
        ({"kind": "email", "url": "smtp://localhost", "from": "a@b\r\nBcc: c@d"}, '"from" must be'),
    ],
)
def test_a_wrong_channel_is_refused_with_its_cause(admin, config, complaint):
    assert complaint in detail(admin.call("PUT", "channels/one", 422, json=config))
    assert admin.items("channels") == []


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"channels": {"quiet": 5}}, '"quiet" is not one'),
        ({"channels": {"quiet_ms": "5"}}, '"quiet_ms" has the wrong type'),
        ({"alerts": {"digest_ms": 0}}, '"digest_ms" must be from 1'),
        ({"public_url": "example"}, '"public_url" must be an http'),
    ],
)
def test_a_wrong_setting_stops_the_start(tmp_path, settings, complaint):
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    refusal = command("serve", "--data", tmp_path, check=False)
    assert refusal.returncode == 1
    assert complaint in refusal.stderr
