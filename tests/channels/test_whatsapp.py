import os
from pathlib import Path

import jsonschema
import pytest
import requests
import yaml

from channel import hashes, on, tiny_photo, tiny_photos
from doubles.whatsapp import WhatsApp
from harness import eventually

pytestmark = on(WhatsApp)


def test_the_webhook_is_verified_only_with_its_token(channel, service):
    def verify(token):
        query = {"hub.mode": "subscribe", "hub.verify_token": token, "hub.challenge": "1158201444"}
        with requests.Session() as meta:
            meta.trust_env = False
            return meta.get(service.webhook_url, params=query, timeout=30)

    assert verify(service.verify_token).text == "1158201444"
    assert verify("wrong").status_code in (401, 403)


def test_one_odd_message_does_not_spoil_its_batch(channel, service, chat):
    album, other_chat = service.album(chat, tiny_photos(2)), channel.bind()
    text = service.post(other_chat, "chào")
    service.deliver(service.batch(album[0], service.oddity(chat, "made-up"), text, album[1]))
    assert [event.hashes for event in channel.all_arrivals(chat)] == [hashes(album)]
    assert channel.await_arrivals(other_chat)[0].text == "chào"
    assert len(channel.events("not_understood")) == 1


def test_an_odd_message_does_not_store_an_unbound_part_of_its_batch(server, service, chat):
    words = tiny_photo().hash
    service.deliver(service.batch(service.oddity(chat, "x"), service.post(service.group(), words)))
    assert server.traces(words) == []


def test_a_sender_is_the_same_with_or_without_a_phone_number(channel, service, chat):
    album = service.album(chat, tiny_photos(2))
    hidden = service.event(album[1])
    del hidden["entry"][0]["changes"][0]["value"]["messages"][0]["from"]
    service.deliver(album[0], hidden)
    assert [event.hashes for event in channel.all_arrivals(chat)] == [hashes(album)]


def test_a_send_that_was_accepted_can_still_fail(api, channel, service, chat):
    channel.send(chat, "một")
    channel.await_sends(chat, "sent")
    service.deliver(service.receipt(service.sent[0], "failed"))
    [send] = channel.await_sends(chat, "dead")
    assert "131026" in send["problem"] or "undeliverable" in send["problem"]
    eventually(lambda: api.items("incidents"))


def flatten(schema, definitions):
    """Joins the halves of an `allOf`. Meta closes one, which would forbid the other's fields."""
    halves = [
        definitions[half["$ref"].split("/")[-1]] if "$ref" in half else half for half in schema
    ]
    return {
        "required": [name for half in halves for name in half["required"]],
        "properties": {name: rule for half in halves for name, rule in half["properties"].items()},
        "additionalProperties": False,
    }


@pytest.mark.spec
def test_sends_are_as_metas_openapi_file_describes_them(api, channel, service, chat):
    spec = yaml.load(Path(os.environ["WHATSAPP_OPENAPI"]).read_bytes(), yaml.CSafeLoader)
    definitions = spec["components"]["schemas"]
    service.deliver(service.post(chat, file=tiny_photo(expired=True)))
    api.post(photos=[(photo := tiny_photo()).data])
    eventually(lambda: service.sent and api.items("messages"))
    channel.send(chat, "chữ " * 1500, photos=[photo.hash])
    channel.all_heard(chat)

    assert [body["type"] for body in service.bodies] == ["text", "text", "text", "image", "text"]
    assert "context" in service.bodies[0]
    for body in service.bodies:
        name = definitions["Message"]["discriminator"]["mapping"][body["type"]].split("/")[-1]
        schema = flatten(definitions[name]["allOf"], definitions)
        # Meta's pages document this field, and its file has it only for calls.
        schema["properties"]["biz_opaque_callback_data"] = {"type": "string"}
        validator = jsonschema.Draft202012Validator(schema | {"components": spec["components"]})
        validator.validate(body)
        assert not validator.is_valid(body | {"recipient_type": "chat"})
