import shutil
import threading

import pytest

from channel import Gateway, hashes, on, tiny_photo, tiny_photos
from doubles.service import now_ms
from doubles.zalo_oa import ZaloOa
from harness import eventually

pytestmark = on(ZaloOa)


def test_an_album_may_be_one_event(channel, service, chat):
    album = service.album(chat, tiny_photos(3), ["bk BK100"])
    service.deliver(service.in_one_event(album))
    [event] = channel.all_arrivals(chat)
    assert (event.text, event.hashes) == ("bk BK100", hashes(album))


def test_what_zalo_leaves_open_is_taken_either_way(connect, service):
    service.change(signature_prefix="", expires_in=90000)
    channel = connect(service)
    chat = channel.bind()
    assert channel.all_arrivals(chat, 0) == channel.all_heard(chat) == []


def test_an_image_with_no_address_is_shown(channel, service, chat):
    event = service.event(service.post(chat, file=tiny_photo()))
    event["message"]["attachments"][0]["payload"] = {}
    service.deliver(event)
    eventually(lambda: channel.events("not_understood") or channel.events("lost_file"))


def test_our_own_sends_do_not_come_back(channel, service, chat):
    channel.all_heard(chat)
    service.deliver(service.echo(service.sent[0]))
    # Found in the history, after the send.
    service.remember(service.post(chat, "sau"))
    assert [event.text for event in channel.all_arrivals(chat)] == ["sau"]
    assert channel.events("not_understood") == []


def test_what_no_webhook_told_of_is_backfilled_once(channel, service):
    chat = service.group()
    service.remember(service.post(chat, "trước khi nối", at_ms=now_ms() - 5000))
    channel.bind(chat)
    # More than a page of them.
    texts = [service.post(chat, f"tin {number}", sender="7") for number in range(23)]
    album = service.album(chat, tiny_photos(2), ["bk BK100"])
    service.deliver(texts[5])
    service.remember(*texts, *album)
    channel.await_arrivals(chat, 24)
    service.deliver(*album)
    arrived = {event.text: event.hashes for event in channel.all_arrivals(chat)}
    assert arrived == {post.text: [] for post in texts} | {"bk BK100": hashes(album)}
    assert len(channel.arrivals(chat)) == 25


@pytest.mark.own_server(gap_ms=1000)
def test_a_gap_is_backfilled_after_a_stop(server, channel, service, chat):
    server.stop()
    album = service.album(chat, tiny_photos(2))
    service.remember(*album)
    eventually(lambda: now_ms() > album[0].at_ms + 1500)
    server.start()
    assert channel.await_arrivals(chat)[0].hashes == hashes(album)
    eventually(lambda: any(gap["recovered"] for gap in channel.session()["gaps"]))


@pytest.mark.own_server
def test_the_newest_pair_of_tokens_survives_a_crash(server, channel, service, chat):
    for _ in range(2):
        service.change(access_expired=True)
        channel.all_heard(chat)
        server.kill()
        server.start()
    channel.all_heard(chat)
    assert (len(service.access_tokens), service.reused_refresh_tokens) == (3, 0)


@pytest.mark.own_server
def test_a_crash_that_loses_a_new_pair_is_an_incident(server, api, channel, service, chat):
    """Zalo has spent the refresh token, and nobody has its successor."""
    killed = threading.Event()

    def kill_once():
        if not killed.is_set():
            server.kill()
            killed.set()

    service.before_grant = kill_once
    service.change(access_expired=True)
    killed.wait(90)
    server.start()
    channel.await_state("dead")
    eventually(lambda: api.items("incidents"))
    channel.send(chat, "đợi")
    channel.save()
    assert channel.all_heard(chat) == ["đợi"]


@pytest.mark.own_server
def test_two_nodes_never_spend_one_refresh_token_twice(tmp_path, server, channel, service):
    chats = [channel.bind() for _ in range(6)]
    (tmp_path / "data").mkdir()
    shutil.copy(server.data / "secret.key", tmp_path / "data")
    shutil.copy(server.data / "admin.token", tmp_path / "data")
    with Gateway(tmp_path, server.front, "--database-url", server.database_url):
        # Longer than a health check's interval, so that each node finds the token expired.
        service.before_grant = lambda: service.closed.wait(1.5)
        for _ in range(2):
            service.change(access_expired=True)
            for chat in chats:
                channel.send(chat, "chào")
            for chat in chats:
                channel.all_heard(chat)
    assert (len(service.access_tokens), service.reused_refresh_tokens) == (3, 0)
