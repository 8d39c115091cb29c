"""What drivers post becomes Message Events in the same way on every channel."""

import io
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from channel import QUIET_MS, hashes, on, tiny_photo, tiny_photos
from doubles.service import DRIVER, OTHER_DRIVER, SENDER_NAME, File, now_ms
from harness import eventually
from numbers_and_photos import container, door

PDF = b"%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n"


def test_an_album_reaches_the_customer(api, channel, service, chat):
    customer = channel.bind_customer()
    api.book("BK100", customer="Real Customer")
    photos = [File(door(container(1))), tiny_photo()]
    service.deliver(*service.album(chat, photos, ["bk BK100 seal QS4471902"]))
    eventually(lambda: service.heard(customer))
    notice = f"Booking BK100: container {container(1)}, seal QS4471902."
    assert channel.all_heard(customer) == [notice]


def test_a_text_keeps_its_words_and_its_sender(channel, service, chat):
    post = service.post(chat, 'Xe 00X-000.01 đã hạ cont 🚚\n"<b>\\')
    service.deliver(post)
    [text] = channel.all_arrivals(chat)
    assert (text.id, text.text, text.hashes) == (f"{chat}/{post.id}", post.text, [])
    assert text.sender.endswith(DRIVER)
    # An Official Account's events name nobody.
    assert text.sender_name == SENDER_NAME or service.kind == "zalo_oa"


def test_an_album_is_one_event_with_every_caption(channel, service, chat):
    album = service.album(chat, tiny_photos(4), ["", "cont ở đây", "seal ở đây", ""])
    service.deliver(*album)
    [event] = channel.all_arrivals(chat)
    assert (event.hashes, event.text) == (hashes(album), "cont ở đây\nseal ở đây")


def test_parts_that_arrive_out_of_order_are_put_back(channel, service, chat):
    # WhatsApp tells their order only by the second.
    album = service.album(chat, tiny_photos(3), apart_ms=1000)
    service.deliver(album[2], album[0], album[1])
    assert [event.hashes for event in channel.all_arrivals(chat)] == [hashes(album)]


@pytest.mark.own_server(quiet_ms=3_600_000)
@on(having="has_album_counts")
def test_a_counted_album_closes_on_its_count(channel, service, chat):
    album = service.album(chat, tiny_photos(3), ["bk BK100"])
    service.deliver(*album)
    assert channel.await_arrivals(chat)[0].hashes == hashes(album)


def test_each_part_starts_the_quiet_period_again(channel, service, chat):
    album = service.album(chat, tiny_photos(4))
    for part in album:
        service.deliver(part)
        time.sleep(0.4 * QUIET_MS / 1000)
    assert [event.hashes for event in channel.all_arrivals(chat)] == [hashes(album)]


def test_a_late_part_amends_its_album(channel, service, chat):
    album = service.album(chat, tiny_photos(3))
    service.deliver(*album[:2])
    channel.await_arrivals(chat)
    service.deliver(album[2])
    first, late = channel.all_arrivals(chat, 2)
    assert (first.hashes, late.hashes) == (hashes(album[:2]), hashes(album[2:]))
    assert (first.amends, late.amends) == ("", first.id)


def test_parts_that_arrive_while_their_album_is_closing_are_kept(channel, service, chat):
    """One album for each moment around the end of the quiet period."""

    def post(step):
        album = service.album(chat, tiny_photos(2), sender=str(100 + step))
        service.deliver(album[0])
        time.sleep(QUIET_MS / 1000 + (step - 1) * 0.1)
        service.deliver(album[1])
        return hashes(album)

    def arrived():
        return sorted(photo for event in channel.arrivals(chat) for photo in event.hashes)

    with ThreadPoolExecutor(5) as pool:
        posted = sorted(sum(pool.map(post, range(5)), []))
    eventually(lambda: len(arrived()) >= len(posted))
    assert arrived() == posted


def test_interleaved_senders_keep_their_own_albums(channel, service, chat):
    one = service.album(chat, tiny_photos(2), ["xe một"])
    other = service.album(chat, tiny_photos(2), ["xe hai"], sender=OTHER_DRIVER)
    service.deliver(one[0], other[0], other[1], one[1])
    albums = {event.text: event.hashes for event in channel.all_arrivals(chat, 2)}
    assert albums == {"xe một": hashes(one), "xe hai": hashes(other)}


def test_a_senders_next_album_is_another_event(channel, service, chat):
    earlier = service.album(chat, tiny_photos(2), at_ms=now_ms() - 60_000)
    later = service.album(chat, tiny_photos(2))
    service.deliver(*earlier, *later)
    albums = [(event.hashes, event.amends) for event in channel.all_arrivals(chat, 2)]
    assert albums == [(hashes(earlier), ""), (hashes(later), "")]


def test_parts_delivered_in_parallel_and_twice_make_one_album(channel, service, chat):
    album = service.album(chat, tiny_photos(4), apart_ms=1000)
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(service.deliver, [part for part in album for _ in range(2)]))
    assert [event.hashes for event in channel.all_arrivals(chat)] == [hashes(album)]


def test_a_redelivery_after_the_album_went_adds_nothing(channel, service, chat):
    posts = [service.post(chat, "xe tới rồi"), *service.album(chat, tiny_photos(2), ["ảnh"])]
    service.deliver(*posts)
    before = channel.await_arrivals(chat, 2)
    service.deliver(*posts)
    assert channel.all_arrivals(chat) == before


def test_the_next_message_is_a_caption(channel, service, chat):
    album = service.album(chat, tiny_photos(2), apart_ms=1000)
    service.deliver(*album, service.post(chat, "bk BK100"))
    [event] = channel.all_arrivals(chat)
    assert (event.text, event.hashes) == ("bk BK100", hashes(album))


@pytest.mark.parametrize("comes", ["before", "after"])
def test_a_text_beside_an_album_of_files_gives_it_a_booking(api, service, chat, comes):
    api.book("BK100")
    album = service.album(chat, [File(door(container(1)), "IMG_0001.jpg")])
    text = service.post(chat, "bk BK100", at_ms=now_ms() + {"before": -1000, "after": 1000}[comes])
    service.deliver(*sorted([*album, text], key=lambda post: post.at_ms))
    eventually(lambda: api.moves("BK100") == [(container(1), None)])


def test_a_photo_sent_as_a_file_is_known_by_its_bytes(api, service, chat):
    png = io.BytesIO()
    Image.new("L", (64, 1)).save(png, "PNG")
    file = File(png.getvalue(), "scan")
    service.deliver(service.post(chat, file=file))
    eventually(lambda: api.items("messages"))
    assert api.call("GET", f"photos/{file.hash}").content.startswith(b"\xff\xd8")


def test_a_pdf_is_kept_as_evidence(api, channel, service, chat):
    file = File(PDF, "phiếu EIR.pdf")
    service.deliver(service.post(chat, file=file))
    [message] = eventually(lambda: api.items("messages"))
    assert [(photo["hash"], photo["name"]) for photo in message["photos"]] == [
        (file.hash, file.name)
    ]
    assert api.call("GET", f"photos/{file.hash}/original").content == PDF


def test_a_reply_to_any_part_names_the_stored_album(channel, service, chat):
    album = service.album(chat, tiny_photos(2))
    service.deliver(*album)
    [stored] = channel.await_arrivals(chat)
    service.deliver(service.post(chat, "ảnh này là số seal", quote=album[1], sender=OTHER_DRIVER))
    assert channel.await_arrivals(chat, 2)[1].quoted == stored.id


@on(having="has_edits")
def test_an_edit_amends_what_went_unless_it_changes_nothing(channel, service, chat):
    album = service.album(chat, tiny_photos(2), ["cont sai", "seal"])
    service.deliver(*album)
    channel.await_arrivals(chat)
    edit = service.edit(album[0], "cont đúng")
    service.deliver(service.edit(album[1], "seal"), edit, edit)
    first, edited = channel.all_arrivals(chat, 2)
    assert (edited.amends, edited.text) == (first.id, "cont đúng\nseal")


@on(having="has_edits")
def test_an_edit_of_a_waiting_part_is_applied_in_place(channel, service, chat):
    album = service.album(chat, tiny_photos(2), ["cont sai"])
    service.deliver(album[0], service.edit(album[0], "cont đúng"), album[1])
    assert [event.text for event in channel.all_arrivals(chat)] == ["cont đúng"]


@on(having="has_recalls")
def test_a_recall_names_what_went(channel, service, chat):
    post = service.post(chat, "gửi nhầm nhóm")
    service.deliver(post)
    channel.await_arrivals(chat)
    recall = service.recall(post)
    service.deliver(recall, recall)
    first, recalled = channel.all_arrivals(chat, 2)
    assert (recalled.amends, recalled.recalls) == (first.id, True)


@on(having="has_recalls")
def test_a_part_recalled_while_waiting_is_left_out(channel, service, chat):
    album = service.album(chat, tiny_photos(3))
    service.deliver(album[0], album[1], service.recall(album[1]), album[2])
    assert [event.hashes for event in channel.all_arrivals(chat)] == [hashes(album[::2])]


def test_a_renamed_group_stays_bound(channel, service, chat):
    service.deliver(service.rename(chat, "Đội xe Cát Lái"))
    eventually(lambda: channel.listed(chat)["title"] == "Đội xe Cát Lái")
    assert channel.all_arrivals(chat, 0) == []


def test_what_is_not_understood_is_shown_once_and_blocks_nothing(channel, service, chat):
    oddity = service.oddity(chat, "made-up")
    service.deliver(oddity, oddity)
    assert channel.all_arrivals(chat, 0) == []
    [event] = channel.events("not_understood")
    assert event["problem"]
    assert "hologram" in str(event["body"]) or "voice" in str(event["body"])


def test_a_text_with_a_nul_blocks_nothing(channel, service, chat):
    service.deliver(service.post(chat, "cont\0seal"))
    arrived = channel.all_arrivals(chat, 0)
    assert len(arrived) + len(channel.events("not_understood")) == 1
