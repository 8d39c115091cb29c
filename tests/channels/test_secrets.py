"""Webhooks are believed only when signed, and secrets are never shown or stored in the clear."""

import json
import time
import uuid

from channel import on, tiny_photo
from doubles.service import Fate, made_up_secret
from doubles.signed_http import SignedHttp, sign
from doubles.telegram import TelegramWebhook
from doubles.whatsapp import WhatsApp
from doubles.zalo_oa import ZaloOa
from harness import eventually

by_webhook = on(TelegramWebhook, ZaloOa, WhatsApp, SignedHttp)


def spoiled(headers):
    return {name: value[:-1] + "01"[value[-1] == "0"] for name, value in headers.items()}


@by_webhook
def test_a_wrong_signature_gets_401_and_stores_nothing(server, channel, service, chat):
    words = uuid.uuid4().hex
    body = service.encode(service.post(chat, words))
    good = service.signature(body)
    tries = [(body, {}), (body, spoiled(good)), (body, dict.fromkeys(good, "")), (b"", {})]
    # Telegram's token does not cover the body.
    if service.kind != "telegram":
        tries.append((body.replace(words.encode(), f"{words}!".encode()), good))
    assert [service.call_webhook(*one).status_code for one in tries] == [401] * len(tries)
    assert server.traces(words) == []
    assert channel.events("not_understood") == channel.all_arrivals(chat, 0) == []


@by_webhook
def test_an_unknown_address_gets_404(service, chat):
    service.webhook_url += "0"
    body = service.encode(service.post(chat, "chào"))
    assert service.call_webhook(body, service.signature(body)).status_code == 404


@by_webhook
def test_a_signed_body_of_any_shape_is_acknowledged_and_shown(channel, service, chat):
    wrong_types = {"type": "message", "update_id": 1, "message": 7, "entry": [{"changes": 7}]}
    bodies = [json.dumps(wrong_types | {"timestamp": "1", "event_name": "user_send_group_text"})]
    # Zalo's signature needs a timestamp from the body.
    if service.kind != "zalo_oa":
        bodies += ["[]", "not JSON \0"]
    for body in map(str.encode, bodies):
        assert service.call_webhook(body, service.signature(body)).status_code == 200
    assert len(channel.events("not_understood")) == len(bodies)
    assert channel.all_arrivals(chat, 0) == []


@on(SignedHttp)
def test_an_old_signature_is_refused(service, chat):
    body = service.encode(service.post(chat, "chào"))
    old = sign(body, service.secret, int(time.time()) - 400)
    assert service.call_webhook(body, old).status_code == 401


@on(SignedHttp)
def test_a_replaced_secret_stops_working_at_once(channel, service, chat):
    body = service.encode(service.post(chat, "chào"))
    old = service.signature(body)
    service.secret = made_up_secret()
    channel.save()
    assert service.call_webhook(body, old).status_code == 401
    assert service.call_webhook(body, service.signature(body)).status_code == 200


def test_no_secret_is_logged_shown_or_stored_in_the_clear(server, api, channel, service, chat):
    """Failures are where an address with a token in it gets written down."""
    service.fates.extend([Fate.REFUSED, Fate.DROPPED])
    channel.send(chat, "một")
    channel.send(chat, "hai")
    service.deliver(service.post(chat, file=tiny_photo(expired=True)))
    channel.await_sends(chat, "dead", "unknown", "sent")
    if service.kind != "http":
        service.change(down=True)
        eventually(lambda: channel.session()["problem"])

    lists = ["channels", "channel-events", "sends", "incidents"]
    shown = "".join(api.call("GET", path).text for path in lists)
    assert [secret for secret in service.secrets() if secret in shown] == []
    assert server.traces(*service.secrets()) == []
    # The search does find what is there.
    assert server.traces(chat)
