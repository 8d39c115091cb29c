"""A session's state and gaps are visible, and a dead one is an incident until it recovers."""

import time

import pytest

from channel import on
from doubles.service import now_ms
from doubles.signed_http import SignedHttp
from doubles.telegram import Telegram, TelegramWebhook
from doubles.whatsapp import WhatsApp
from doubles.zalo_oa import ZaloOa
from harness import eventually

checked = on(Telegram, TelegramWebhook, ZaloOa, WhatsApp)


def await_incident(api, channel):
    channel.await_state("dead")
    [incident] = eventually(lambda: api.items("incidents"))
    assert incident["role"] == "supervisor"
    assert channel.name in incident["cause"]


def await_recovery(api, channel):
    assert channel.await_state("ok")["problem"] is None
    eventually(lambda: not api.items("incidents"))


@checked
def test_refused_credentials_are_an_incident_and_sends_wait(api, channel, service, chat):
    service.change(revoked=True)
    channel.send(chat, "đợi")
    await_incident(api, channel)
    service.change(revoked=False)
    channel.save()
    await_recovery(api, channel)
    assert channel.all_heard(chat) == ["đợi"]


@pytest.mark.own_server(gap_ms=2000, dead_after_ms=3000)
def test_a_lasting_outage_is_an_incident_and_then_a_gap(api, connect):
    channels = [connect(kind(), kind.kind) for kind in (Telegram, ZaloOa, WhatsApp)]
    for channel in channels:
        channel.service.change(down=True)
    for channel in channels:
        assert channel.await_state("dead")["problem"]
    eventually(lambda: len(api.items("incidents")) == len(channels))
    for channel in channels:
        channel.service.change(down=False)
    for channel in channels:
        await_recovery(api, channel)
        gap = eventually(lambda channel=channel: channel.session()["gaps"])[0]
        assert gap["from"] < gap["to"]


@checked
def test_a_short_outage_is_no_incident(api, channel, service):
    service.change(down=True)
    channel.await_state("failing")
    assert api.items("incidents") == []
    service.change(down=False)
    assert channel.await_state("ok")["gaps"] == []


@pytest.mark.own_server(gap_ms=2000)
@on(WhatsApp)
def test_the_time_that_the_server_was_away_is_a_gap(server, channel):
    server.kill()
    time.sleep(2)
    server.start()
    eventually(lambda: channel.session()["gaps"])


@pytest.mark.own_server(gap_ms=2000, dead_after_ms=3000)
@on(SignedHttp)
def test_a_source_that_falls_silent_is_dead(api, channel, service):
    def beat():
        service.deliver({"type": "status", "state": "ok"})
        return channel.session()["state"] == "ok" and not api.items("incidents")

    beat()
    await_incident(api, channel)
    eventually(beat)


@on(SignedHttp)
def test_a_source_can_report_a_gap(channel, service):
    gap = {"type": "gap", "from": now_ms() - 60_000, "to": now_ms(), "cause": "mất mạng"}
    service.deliver(gap, gap)
    [shown] = channel.session()["gaps"]
    assert (shown["cause"], shown["recovered"]) == ("mất mạng", False)
