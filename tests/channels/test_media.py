"""Downloads: slow, failing, expired, too large, or from a host that is not the channel's."""

import itertools
import threading
from collections import deque

import pytest

from channel import hashes, on, tiny_photo, tiny_photos
from doubles.loopback import Loopback, Reply, hang_up
from doubles.service import OTHER_DRIVER
from doubles.telegram import Telegram
from doubles.whatsapp import WhatsApp
from doubles.zalo_oa import ZaloOa
from doubles.zalo_personal import ZaloPersonal
from harness import eventually

fetched = on(having="has_media_urls")


def held(file):
    """Gives the event that lets the file's download go on."""
    release = threading.Event()

    def stall():
        release.wait(60)
        return Reply(200, file.data)

    file.mishaps.append(stall)
    return release


def check_only_the_bad_file_is_lost(channel, chat, bad):
    service = channel.service
    album = service.album(chat, [tiny_photo(), bad, tiny_photo()], ["", "bk BK100"])
    service.deliver(*album)
    event, *late = channel.all_arrivals(chat)
    # The bridge hands a part over only after its download, which may outlast the quiet period.
    assert not late or isinstance(service, ZaloPersonal)
    assert all(part.amends == event.id for part in late)
    assert [hash for part in (event, *late) for hash in part.hashes] == hashes(album[::2])
    assert "".join(part.text for part in (event, *late)) == "bk BK100"
    [lost] = channel.events("lost_file")
    assert lost["group"] == channel.group(chat)
    eventually(lambda: service.heard(chat))
    [request] = channel.all_heard(chat)
    assert "gửi lại" in request
    # An Official Account cannot quote in a group.
    assert service.sent[0].quote == (None if service.kind == "zalo_oa" else album[1].id)


def test_an_expired_photo_is_asked_for_again(channel, chat):
    check_only_the_bad_file_is_lost(channel, chat, tiny_photo(expired=True))


@fetched
def test_a_download_that_never_ends_is_cut_off(channel, chat):
    endless = deque([lambda: Reply(200, itertools.repeat(bytes(1 << 20)))] * 100)
    check_only_the_bad_file_is_lost(channel, chat, tiny_photo(mishaps=endless))


@fetched
def test_a_redirect_to_another_host_is_not_followed(channel, chat):
    with Loopback() as stranger:
        # The same machine, by a name that the settings do not list.
        elsewhere = {"Location": stranger.url.replace("127.0.0.1", "localhost")}
        redirects = deque([lambda: Reply(302, headers=elsewhere)] * 100)
        check_only_the_bad_file_is_lost(channel, chat, tiny_photo(mishaps=redirects))
        assert stranger.requests == []


@on(ZaloOa, WhatsApp, ZaloPersonal)
def test_a_file_on_another_host_is_not_fetched(channel, service, chat):
    service.url = service.url.replace("127.0.0.1", "localhost")
    post = service.post(chat, file=tiny_photo())
    service.deliver(post)
    assert "localhost" in eventually(lambda: channel.events("lost_file"))[0]["problem"]
    assert post.file.downloads == 0


@fetched
def test_failed_and_cut_downloads_are_tried_again(channel, service, chat):
    album = service.album(chat, tiny_photos(4))
    whole = album[3].file.data
    cut = Reply(200, [whole[:20]], {"Content-Length": len(whole)})
    mishaps = [lambda: Reply(502), lambda: Reply(429), hang_up, lambda: cut]
    for post, mishap in zip(album, mishaps, strict=True):
        post.file.mishaps.append(mishap)
    service.deliver(*album)
    assert [event.hashes for event in channel.all_arrivals(chat)] == [hashes(album)]
    assert channel.events("lost_file") == []


@on(Telegram, WhatsApp)
def test_a_link_that_has_lapsed_is_renewed_by_id(channel, service, chat):
    post = service.post(chat, file=tiny_photo(mishaps=deque([lambda: Reply(404)])))
    service.deliver(post)
    assert channel.await_arrivals(chat)[0].hashes == [post.file.hash]


@fetched
def test_a_slow_download_splits_no_album_and_holds_up_no_other_group(channel, service, chat):
    album = service.album(chat, tiny_photos(2))
    release = held(album[0].file)
    other_chat = channel.bind()
    service.deliver(*album, *service.album(other_chat, tiny_photos(2), sender=OTHER_DRIVER))
    # So the quiet period of the first album is over too.
    channel.await_arrivals(other_chat)
    release.set()
    assert [event.hashes for event in channel.all_arrivals(chat)] == [hashes(album)]


@pytest.mark.own_server(download_wait_ms=1000, call_timeout_ms=1000)
@on(Telegram, ZaloOa, WhatsApp)
def test_a_stalled_download_times_out_and_follows_as_an_amendment(channel, service, chat):
    album = service.album(chat, tiny_photos(2))
    release = held(album[1].file)
    service.deliver(*album)
    first, straggler = channel.all_arrivals(chat, 2)
    release.set()
    assert (first.hashes + straggler.hashes, straggler.amends) == (hashes(album), first.id)
    assert album[1].file.downloads == 2
