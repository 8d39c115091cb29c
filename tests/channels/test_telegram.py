import asyncio

import pytest
import telegram

from channel import hashes, on, tiny_photo, tiny_photos
from doubles.service import Fate, File
from doubles.telegram import LARGEST_DOWNLOAD, Telegram, TelegramWebhook
from harness import eventually

polling = on(Telegram)
either_way = on(Telegram, TelegramWebhook)


@either_way
def test_a_group_that_becomes_a_supergroup_stays_bound(channel, service):
    old = channel.bind(service.small_group())
    new, notices = service.migrate(old)
    service.deliver(*notices, service.post(new, "vẫn nhóm cũ"))
    assert [event.text for event in channel.await_arrivals(old)] == ["vẫn nhóm cũ"]
    channel.send(old, "chào")
    eventually(lambda: service.heard(new) == ["chào"])
    assert channel.listed(new, "unbound-groups") is None


@on(TelegramWebhook)
def test_the_new_chats_notice_may_come_first(channel, service):
    old = channel.bind(service.small_group())
    new, (leaving, arriving) = service.migrate(old)
    service.deliver(arriving, service.post(new, "vẫn nhóm cũ"), leaving)
    assert [event.text for event in channel.await_arrivals(old)] == ["vẫn nhóm cũ"]


@polling
def test_queued_sends_follow_a_migration_that_was_never_announced(channel, service):
    old = channel.bind(service.small_group())
    new, _ = service.migrate(old)
    channel.send(old, "một")
    channel.send(old, "hai")
    channel.await_sends(old, "sent", "sent")
    assert service.heard(new) == ["một", "hai"]


@polling
def test_polling_resumes_after_a_conflict(api, channel, service, chat):
    service.change(conflicts=2)
    eventually(lambda: service.conflicts == 0)
    assert channel.all_arrivals(chat, 0) == api.items("incidents") == []


@pytest.mark.own_server(dead_after_ms=1000)
@polling
def test_a_lasting_conflict_raises_an_incident_and_polling_goes_on(api, channel, service, chat):
    service.change(conflicts=1000)
    assert "Conflict" in channel.await_state("dead")["problem"]
    eventually(lambda: api.items("incidents"))
    assert service.conflicts > 980
    service.change(conflicts=0)
    assert channel.all_arrivals(chat, 0) == []


@polling
def test_polling_takes_over_from_a_webhook_that_was_left_behind(connect, service):
    service.webhook_url = "https://old.example.invalid/hook"
    channel = connect(service)
    assert channel.all_arrivals(channel.bind(), 0) == []


@polling
def test_update_ids_may_start_again_lower(channel, service, chat):
    service.deliver(service.post(chat, "trước"))
    service.next_update_id = 1000
    service.deliver(service.post(chat, "sau"))
    assert [event.text for event in channel.all_arrivals(chat, 2)] == ["trước", "sau"]


@pytest.mark.own_server
@polling
def test_updates_that_came_while_the_server_was_away_are_not_lost(server, channel, service, chat):
    album = service.album(chat, tiny_photos(3))
    service.deliver(album[0])
    server.kill()
    for post in album[1:]:
        service.enqueue(post)
    server.start()
    assert [event.hashes for event in channel.all_arrivals(chat)] == [hashes(album)]


@polling
def test_one_message_id_in_two_chats_is_two_messages(channel, service, chat):
    one, other = service.post(chat, "một"), service.post(channel.bind(), "hai")
    other.id = one.id
    service.deliver(one, other)
    assert [channel.await_arrivals(post.chat)[0].text for post in (one, other)] == ["một", "hai"]


@polling
def test_a_file_over_telegrams_limit_is_asked_for_again(channel, service, chat):
    service.deliver(service.post(chat, file=File(bytes(LARGEST_DOWNLOAD + 1), "IMG.HEIC")))
    assert "too big" in eventually(lambda: channel.events("lost_file"))[0]["problem"]
    channel.await_sends(chat, "sent")


async def use_as_a_bot(bot, service):
    assert bot.username == "quayside_bot"
    chat = service.small_group()
    album = service.album(chat, [tiny_photo(), tiny_photo("IMG.HEIC")], ["ảnh"])
    reply = service.post(chat, "seal", quote=album[0])
    for happening in [*album, reply, service.edit(reply, "chì"), service.rename(chat, "Mới")]:
        service.enqueue(happening)

    photo, file, text, edit, rename = updates = await bot.get_updates()
    assert photo.message.media_group_id == file.message.media_group_id == album[0].album
    assert text.message.reply_to_message.caption == "ảnh"
    assert (edit.edited_message.text, rename.message.new_chat_title) == ("chì", "Mới")
    for post, attachment in zip(
        album, [photo.message.photo[-1], file.message.document], strict=True
    ):
        assert await (await attachment.get_file()).download_as_bytearray() == post.file.data
    assert await bot.get_updates(offset=edit.update_id) == updates[3:]
    assert await bot.get_updates(offset=rename.update_id + 1) == ()

    assert (await text.message.reply_text("đã nhận")).text == "đã nhận"
    await bot.send_photo(chat, album[0].file.data)
    assert (service.sent[0].quote, service.sent[1].photo) == (reply.id, album[0].file.data)

    service.fates.extend([Fate.BUSY, Fate.REFUSED])
    for error in (telegram.error.RetryAfter, telegram.error.Forbidden):
        with pytest.raises(error):
            await bot.send_message(chat, "chào")
    with pytest.raises(telegram.error.BadRequest, match="too long"):
        await bot.send_message(chat, "x" * 4097)
    new, _ = service.migrate(chat)
    with pytest.raises(telegram.error.ChatMigrated, match=new):
        await bot.send_message(chat, "chào")

    await bot.set_webhook("https://quayside.example.invalid/hook", secret_token="made-up")
    assert (await bot.get_webhook_info()).url == service.webhook_url
    with pytest.raises(telegram.error.Conflict):
        await bot.get_updates()
    service.change(revoked=True)
    with pytest.raises(telegram.error.InvalidToken):
        await bot.get_me()


@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
def test_python_telegram_bot_takes_the_double_for_telegram(monkeypatch):
    async def run(service):
        urls = {"base_url": f"{service.url}/bot", "base_file_url": f"{service.url}/file/bot"}
        async with telegram.Bot(service.token, **urls) as bot:
            await use_as_a_bot(bot, service)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Telegram() as service:
        asyncio.run(run(service))
    assert service.complaints == ["message is too long"]
