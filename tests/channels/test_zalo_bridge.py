"""What only the bridge does. The tests that run on every channel run through it too."""

import json
import subprocess
import threading
import time

import pytest
import requests

from channel import hashes, on, tiny_photo, tiny_photos
from doubles.mail import Mailbox
from doubles.service import Fate, now_ms
from doubles.signed_http import sign
from doubles.zalo_personal import QR_CODE, ZaloPersonal
from harness import eventually
from numbers_and_photos import container

pytestmark = on(ZaloPersonal)
KICKED, SECOND_LISTENER, NETWORK = 3003, 3000, 1006


def ask_bridge(service, command, secret=None, age_s=0):
    body = json.dumps(command).encode()
    headers = sign(body, secret or service.secret, int(time.time()) - age_s)
    with requests.Session() as session:
        session.trust_env = False
        return session.post(service.bridge.url, body, headers=headers, timeout=30)


def test_it_does_not_start_until_the_risk_is_accepted(channel, service):
    environment = service.bridge.environment | {"BRIDGE_ACCEPT_BAN_RISK": ""}
    ended = subprocess.run(service.bridge.words, env=environment, capture_output=True, timeout=60)
    assert (ended.returncode, b"may ban the account" in ended.stderr) == (2, True)


@pytest.mark.parametrize("code", [KICKED, SECOND_LISTENER])
def test_a_kick_waits_for_a_qr_scan_and_records_the_gap(api, channel, service, chat, code):
    def qr_code():
        return api.session.get(f"{api.url}/api/v1/{channel.path}/qr", timeout=30)

    service.push({"close": code})
    assert channel.await_state("dead")["needs_login"]
    eventually(lambda: api.items("incidents"))
    channel.send(chat, "đợi")

    for is_scanned in (False, True):
        api.call("POST", f"{channel.path}/login", 204)
        assert eventually(qr_code).content == QR_CODE
        assert service.logins == 1
        service.scans.put(is_scanned)
        eventually(lambda: not qr_code())
    channel.await_state("ok")
    assert channel.all_heard(chat) == ["đợi"]
    eventually(lambda: not api.items("incidents"))
    eventually(lambda: any("bridge" in gap["cause"] for gap in channel.session()["gaps"]))


def test_23_a_customers_message_times_out_and_then_the_login_drops(api, channel, service, chat):
    customer, timed_out = channel.bind_customer(), threading.Event()
    api.book("BK100", customer="Real Customer")
    service.next_fate = lambda: timed_out.wait(120) and Fate.DROPPED
    report = service.post(chat, f"bk BK100 cont {container(1)} seal QS4471902")
    service.deliver(report)
    channel.await_sends(customer, "unknown")
    assert [one["role"] for one in api.items("incidents")] == ["customer_service"]
    del service.next_fate
    timed_out.set()

    with Mailbox() as mailbox:
        mail = {"kind": "email", "url": mailbox.url, "from": "quayside@firm.example"}
        api.call("PUT", "channels/mail", json=mail)
        route = {"to": channel.group(channel.bind()), "fallback": "mail:boss@firm.example"}
        api.call("PUT", "alerts/supervisor", json=route)
        service.push({"close": KICKED})
        eventually(lambda: any(channel.name in one.get_content() for _, one in mailbox.letters))
        api.call("DELETE", "alerts/supervisor")
        api.call("DELETE", "channels/mail")

    channel.scan_qr_code()
    channel.await_state("ok")
    eventually(lambda: channel.session()["gaps"])
    service.deliver(report)
    assert len(channel.all_arrivals(chat)) == 1
    assert channel.all_heard(customer) == []
    assert channel.sends(customer)[0]["state"] == "unknown"


def test_a_dead_cookie_asks_for_a_qr_scan(channel, service):
    service.change(revoked=True)
    service.push({"close": NETWORK})
    eventually(lambda: channel.session()["needs_login"])
    assert service.logins == 5


def test_it_reconnects_and_fetches_what_it_missed(channel, service, chat):
    before = service.post(chat, "đã nghe")
    service.deliver(before)
    missed = service.album(chat, tiny_photos(2))
    service.old = [service.post(chat, "từ hôm qua", at_ms=now_ms() - 86_400_000), before, *missed]
    service.push({"close": NETWORK})
    arrived = [(event.text, event.hashes) for event in channel.all_arrivals(chat, 2)]
    assert arrived == [("đã nghe", []), ("", hashes(missed))]


@pytest.mark.own_server
def test_a_stopped_server_and_a_killed_bridge_lose_nothing(server, channel, service, chat):
    server.stop()
    album = service.album(chat, tiny_photos(3), ["bk BK100"])
    service.deliver(*album, service.post(chat, "xong"))
    eventually(
        lambda: sum(b'"data"' in file.read_bytes() for file in service.bridge.spooled()) == 3
    )
    for post in album:
        post.file.expired = True
    service.bridge.kill()
    server.start()
    service.bridge.start()
    arrived = [(event.text, event.hashes) for event in channel.await_arrivals(chat, 2)]
    assert arrived == [("bk BK100", hashes(album)), ("xong", [])]
    service.await_handover()
    # With no new scan.
    eventually(lambda: service.connections == 2)


def test_a_download_cut_off_by_a_crash_is_made_again(channel, service, chat):
    photo, killed = tiny_photo(), threading.Event()
    photo.mishaps.append(lambda: killed.wait(60) and service.download(photo))
    service.deliver(service.post(chat, file=photo))
    eventually(lambda: photo.downloads)
    service.bridge.kill()
    killed.set()
    service.bridge.start()
    assert channel.await_arrivals(chat)[0].hashes == [photo.hash]


def test_a_key_that_was_sent_is_not_sent_again_even_after_a_crash(service, chat):
    send = {"type": "send", "key": "made-up/../key", "chat": chat, "text": "một"}
    first = ask_bridge(service, send).json()
    service.bridge.kill()
    service.bridge.start()
    assert ask_bridge(service, send).json() == first == {"id": service.sent[0].id}
    assert len(service.attempts) == 1


def test_a_send_that_outlasts_quaysides_patience_is_settled(channel, service, chat):
    answer = threading.Event()
    service.next_fate = lambda: answer.wait(60) and Fate.SENT
    channel.send(chat, "một")
    channel.await_sends(chat, "unknown")
    answer.set()
    channel.await_sends(chat, "sent")
    assert channel.all_heard(chat) == ["một"]


def test_it_obeys_only_what_is_signed_and_well_formed(service, chat):
    send = {"type": "send", "key": "1", "chat": chat, "text": "một"}
    assert ask_bridge(service, send, secret="another made-up secret").status_code == 401
    assert ask_bridge(service, send, age_s=400).status_code == 401
    assert ask_bridge(service, send | {"text": "x" * 2001}).status_code == 400
    assert ask_bridge(service, {"type": "dance"}).status_code == 400
    assert service.attempts == []


def test_private_chats_own_messages_and_cookies_stay_private(server, channel, service, chat):
    words = tiny_photo().hash
    own, direct = service.post(chat, words, sender="0"), service.post("0", words)
    service.deliver(own, {"direct": service.message(direct)})
    assert channel.all_arrivals(chat, 0) == server.traces(words) == []
    service.await_handover()
    for name in ("login", "listening"):
        file = service.bridge.data / name
        assert service.cookie.encode() not in file.read_bytes()
        assert file.stat().st_mode & 0o077 == 0
