"""What Quayside sends leaves in order, as plain text, and never twice."""

import io
import itertools
import unicodedata

import pytest
from PIL import Image

from channel import on, tiny_photo
from doubles.service import Fate
from doubles.signed_http import SignedHttp
from doubles.telegram import Telegram
from doubles.whatsapp import WhatsApp
from doubles.zalo_oa import ZaloOa
from harness import eventually

# Telegram sends in one way, however it gets its updates.
DIRECT = (Telegram, ZaloOa, WhatsApp, SignedHttp)


def settle(api, send, action):
    api.call("POST", f"incidents/{send['incident_id']}/{action}", 204, json={})


def test_sends_leave_in_order_and_a_repeated_id_counts_once(channel, chat):
    texts = [f"tin số {number} 🚚" for number in range(8)]
    for text in [*texts, *texts]:
        channel.send(chat, text, id=text)
    assert channel.all_heard(chat) == texts


def test_a_long_text_is_split_between_words_with_a_receipt_each(channel, service, chat):
    words = [f"🚚🚚chữ{number}" for number in range(900)]
    channel.send(chat, " ".join(words))
    pieces = channel.all_heard(chat)
    assert [word for piece in pieces for word in piece.split()] == words
    assert 1 < len(pieces) <= 10_800 // service.text_limit + 1
    sends = channel.await_sends(chat, *["sent"] * (len(pieces) + 1))
    assert len({send["key"] for send in sends}) == len(sends)


def test_a_long_text_with_no_spaces_loses_no_character(channel, chat):
    text = "a" + "🚚" * 2100
    channel.send(chat, text)
    assert "".join(channel.all_heard(chat)) == text


def test_a_photo_is_handed_over_whole_with_no_link_to_lapse(api, channel, service, chat):
    photo = tiny_photo()
    api.post(photos=[photo.data])
    eventually(lambda: api.items("messages"))
    channel.send(chat, "ảnh cont", photos=[photo.hash])
    channel.await_sends(chat, "sent", "sent")
    text, picture = service.sent
    assert text.text == "ảnh cont"
    assert Image.open(io.BytesIO(picture.photo)).size == (64, 1)


def test_relayed_text_cannot_mention_or_format(channel, service, chat):
    text = (
        f"@everyone (@admin_x) @84000000001 [@{chat}] [@3000000000000000005] *đậm* _nghiêng_ "
        "(*ngoặc*) ~gạch~ ```mã``` `mã` <b>đậm</b> [bấm](tg://user?id=1) 2*3 a_b"
    )
    channel.send(chat, text)
    [heard] = channel.all_heard(chat)
    assert service.markup(heard) == []
    assert unicodedata.normalize("NFKC", heard) == text


@on(*DIRECT)
def test_a_rate_limit_holds_back_its_chat_for_as_long_as_asked(channel, service, chat):
    service.fates.append(Fate.BUSY)
    channel.send(chat, "một")
    channel.send(chat, "hai")
    assert channel.all_heard(chat) == ["một", "hai"]
    refused, repeated = service.attempts[:2]
    assert repeated.at - refused.at >= (service.retry_after_s or 0.4)


@pytest.mark.own_server(pace=1)
def test_sends_keep_to_each_services_pace(connect):
    # Telegram takes 20 a minute in a group, and WhatsApp one in 6 seconds.
    least_s = {Telegram: 3, WhatsApp: 6, ZaloOa: 0.6}
    channels = [connect(kind(), kind.kind) for kind in least_s]
    for channel in channels:
        chat = channel.bind()
        channel.send(chat, "một")
        channel.send(chat, "hai")
    eventually(lambda: all(len(channel.service.sent) == 2 for channel in channels))
    for channel in channels:
        first, second = channel.service.sent
        assert second.at - first.at >= least_s[type(channel.service)] * 0.95


@pytest.mark.own_server(pace=1)
@on(Telegram)
def test_sends_to_many_chats_keep_to_the_accounts_pace(api, channel, service):
    api.call("PUT", "pause", json={"paused": True})
    for _ in range(70):
        channel.send(channel.bind(), "chào")
    api.call("PUT", "pause", json={"paused": False})
    eventually(lambda: len(service.sent) == 70)
    times = [send.at for send in service.sent]
    assert min(b - a for a, b in zip(times, times[35:], strict=False)) >= 1


def test_a_refused_send_is_an_incident_and_blocks_nothing(api, channel, service, chat):
    service.fates.append(Fate.REFUSED)
    channel.send(chat, "một")
    [send] = channel.await_sends(chat, "dead")
    assert send["incident_id"] in [incident["id"] for incident in api.items("incidents")]
    assert channel.all_heard(chat) == []
    assert len(service.attempts) == 2


def test_a_send_that_may_have_arrived_is_never_repeated(api, channel, service, chat):
    fates = [Fate.SENT_THEN_DROPPED, Fate.SENT_THEN_502, Fate.SENT_THEN_STALLED]
    # Each follows a good send, since HTTP libraries like to repeat a call on a kept connection.
    service.fates.extend(itertools.chain(*[(Fate.SENT, fate) for fate in fates]))
    texts = [f"tin {number}" for number in range(6)]
    for text in texts:
        channel.send(chat, text)
    for send in channel.await_sends(chat, *["sent", "unknown"] * 3)[1::2]:
        settle(api, send, "resolve")
    channel.await_sends(chat, *["sent"] * 6)
    assert channel.all_heard(chat) == texts
    assert api.items("incidents") == []


def test_a_person_can_have_an_unknown_send_sent_again(api, channel, service, chat):
    service.fates.append(Fate.DROPPED)
    channel.send(chat, "một")
    [send] = channel.await_sends(chat, "unknown")
    assert channel.all_heard(chat) == []
    settle(api, send, "retry")
    channel.await_sends(chat, "sent", "sent")
    assert service.heard(chat).count("một") == 1


def test_one_unknown_piece_does_not_abandon_the_rest(channel, service, chat):
    service.fates.extend([Fate.SENT, Fate.SENT_THEN_DROPPED])
    text = "x" * (2 * service.text_limit + 100)
    channel.send(chat, text)
    channel.await_sends(chat, "sent", "unknown", "sent")
    assert "".join(channel.all_heard(chat)) == text


@on(having="receipt")
def test_a_receipt_settles_an_unknown_send(api, channel, service, chat):
    service.fates.extend([Fate.SENT_THEN_DROPPED, Fate.DROPPED])
    channel.send(chat, "một")
    channel.send(chat, "hai")
    channel.await_sends(chat, "unknown", "unknown")
    arrived, lost = service.attempts
    service.deliver(service.receipt(arrived), service.receipt(lost, "failed"))
    _, dead = channel.await_sends(chat, "sent", "dead")
    assert [incident["id"] for incident in api.items("incidents")] == [dead["incident_id"]]
    assert channel.all_heard(chat) == ["một"]


@pytest.mark.own_server(call_timeout_ms=60_000)
@on(*DIRECT)
def test_a_send_cut_off_by_a_crash_is_unknown(server, channel, service, chat):
    service.fates.append(Fate.SENT_THEN_STALLED)
    channel.send(chat, "một")
    channel.send(chat, "hai")
    eventually(lambda: service.sent)
    server.kill()
    server.start()
    channel.await_sends(chat, "unknown", "sent")
    assert channel.all_heard(chat) == ["một", "hai"]
