"""The Telegram Bot API, for a bot that is an administrator of its groups."""

import json
import re
import threading
import time
from dataclasses import dataclass

from doubles.loopback import Answer, HangUp, Reply, json_reply
from doubles.service import (
    SENDER_NAME,
    Post,
    Send,
    Service,
    made_up_secret,
    serials,
    utf16_length,
)
from harness import eventually

BOT = {"id": 7000000001, "is_bot": True, "first_name": "Quayside", "username": "quayside_bot"}
LARGEST_DOWNLOAD = 20 << 20
WEBHOOK_IS_SET = "Conflict: can't use getUpdates method while webhook is active"
TAKEN_OVER = "Conflict: terminated by other getUpdates request"


def error(code, description, **parameters):
    answer = {"ok": False, "error_code": code, "description": description}
    return json_reply(answer | ({"parameters": parameters} if parameters else {}), code)


def nested(value):
    """A form or query carries an object as JSON in a string."""
    return json.loads(value) if isinstance(value, str) else value


@dataclass(eq=False)
class Queued:
    update: dict
    # As when Telegram has lost a confirmation: given again, whatever the offset.
    again: bool


class Telegram(Service):
    """Takes either way of getting updates. `mode` is only what Quayside is told to use."""

    kind = "telegram"
    mode = "polling"
    text_limit = 4096
    has_album_ids = has_edits = has_media_urls = True
    retry_after_s = 3

    def __init__(self):
        super().__init__()
        self.token = f"{BOT['id']}:{made_up_secret()}"
        self.secret_token = None
        self.moved = {}
        self.paths = {}
        self.conflicts = 0
        self.next_update_id = 700_000_001
        self.update_ids = {}
        self.queue = []
        self.poll = None
        self.changed = threading.Condition()

    def settings(self):
        return {"kind": self.kind, "token": self.token, "mode": self.mode}

    def secrets(self):
        return [self.token.partition(":")[2], *filter(None, [self.secret_token])]

    def connected(self, webhook_url):
        """A bot sets its own webhook."""

    def new_chat_id(self):
        return str(-1_009_000_000_000 - next(serials))

    def new_message_id(self):
        return str(next(serials))

    def markup(self, text):
        return re.findall(r"(?<!\w)@[A-Za-z]\w{3,}", text)

    def busy(self):
        wait = self.retry_after_s
        return error(429, f"Too Many Requests: retry after {wait}", retry_after=wait)

    def refused(self):
        return error(403, "Forbidden: bot was kicked from the supergroup chat")

    # Updates

    def chat(self, chat):
        kind = "supergroup" if chat.startswith("-100") else "group"
        return {"id": int(chat), "title": self.titles[chat], "type": kind}

    def message(self, post):
        message = {
            "message_id": int(post.id),
            "from": {"id": int(post.sender), "is_bot": False, "first_name": SENDER_NAME},
            "chat": self.chat(post.chat),
            "date": post.at_ms // 1000,
        }
        if post.quote:
            message["reply_to_message"] = self.message(post.quote)
        if post.album:
            message["media_group_id"] = post.album
        if post.text:
            message["caption" if post.file else "text"] = post.text
        return message | (self.attachment(post.file) if post.file else {})

    def attachment(self, file):
        whole = {"file_id": file.id, "file_unique_id": f"U{file.id}", "file_size": len(file.data)}
        if file.name:
            return {"document": whole | {"file_name": file.name}}
        small = {"file_id": f"{file.id}-small", "file_unique_id": f"S{file.id}", "file_size": 90}
        sizes = [small | {"width": 90, "height": 68}, whole | {"width": 1280, "height": 960}]
        return {"photo": sizes}

    def event(self, post):
        return {"message": self.message(post)}

    def notice(self, chat, **fields):
        return {"message": self.message(self.post(chat)) | fields}

    def edit(self, post, text):
        edited = self.message(Post(**vars(post) | {"text": text}))
        return {"edited_message": edited | {"edit_date": int(time.time())}}

    def rename(self, chat, title):
        self.titles[chat] = title
        return self.notice(chat, new_chat_title=title)

    def small_group(self):
        chat = str(-4_900_000_000 - next(serials))
        self.titles[chat] = "Đội xe Mẫu"
        return chat

    def migrate(self, old):
        """Makes a supergroup of a group. Gives its id, and the notice in each of the two."""
        new = self.moved[old] = self.group(self.titles[old])
        leaving = self.notice(old, migrate_to_chat_id=int(new))
        return new, [leaving, self.notice(new, migrate_from_chat_id=int(old))]

    def oddity(self, chat, words):
        return self.notice(chat, voice={"file_id": words, "file_unique_id": "V", "duration": 3})

    def update(self, happening):
        """The same happening always has the same update id."""
        event = self.event(happening) if isinstance(happening, Post) else happening
        with self.changed:
            if id(happening) not in self.update_ids:
                self.update_ids[id(happening)] = (self.next_update_id, happening)
                self.next_update_id += 1
            return {"update_id": self.update_ids[id(happening)][0]} | event

    def encode(self, happening):
        return json.dumps(self.update(happening)).encode()

    def signature(self, body):
        return {"X-Telegram-Bot-Api-Secret-Token": self.secret_token}

    def enqueue(self, happening):
        with self.changed:
            again = id(happening) in self.update_ids
            queued = Queued(self.update(happening), again)
            self.queue.append(queued)
            self.queue.sort(key=lambda one: one.update["update_id"])
            self.changed.notify_all()
        return queued

    def offer(self, happening):
        if self.mode == "webhook":
            eventually(lambda: self.webhook_url)
            return super().offer(happening)
        queued = self.enqueue(happening)
        with self.changed:
            return self.changed.wait_for(lambda: queued not in self.queue, 90)

    # Methods

    def handle(self, request):
        route = re.fullmatch(r"(/file)?/bot([^/]+)/(.+)", request.path.replace("%3A", ":"))
        self.insist(route, f"no such path: {request.path}", error(404, "Not Found"))
        if route[2] != self.token or self.revoked:
            return error(401, "Unauthorized")
        if route[1]:
            file = self.paths.get(route[3])
            return self.download(file) if file else Reply(404)
        method = getattr(self, f"do_{route[3].lower()}", None)
        self.insist(method, f"no such method: {route[3]}", error(404, "Not Found"))
        arguments = request.query | request.form() | request.parts() | request.json()
        return json_reply({"ok": True, "result": method(**arguments)})

    def require(self, holds, description):
        self.insist(holds, description, error(400, f"Bad Request: {description}"))

    def do_getme(self):
        return BOT

    def do_setwebhook(self, url, secret_token=None, drop_pending_updates=False, **_):
        self.require(re.fullmatch(r"[\w-]{1,256}", secret_token or "-", re.A), "bad secret token")
        self.require(re.match(r"https://|http://127\.0\.0\.1:", url), "an HTTPS URL is needed")
        self.do_deletewebhook(drop_pending_updates)
        self.secret_token, self.webhook_url = secret_token, url
        return True

    def do_deletewebhook(self, drop_pending_updates=False):
        self.require(not nested(drop_pending_updates), "dropping updates loses photos")
        self.webhook_url = None
        return True

    def do_getwebhookinfo(self):
        info = {"url": self.webhook_url or "", "has_custom_certificate": False}
        return info | {"pending_update_count": len(self.queue)}

    def confirm(self, offset):
        # An offset from before the ids restarted confirms nothing.
        if offset <= self.next_update_id + 10:
            self.queue = [q for q in self.queue if q.again or q.update["update_id"] >= offset]
            self.changed.notify_all()

    def do_getupdates(self, offset=0, limit=100, timeout=0, allowed_updates=None):
        self.require(1 <= int(limit) <= 100, "limit is out of range")
        self.require(int(offset) >= 0, "a negative offset forgets updates")
        if self.webhook_url:
            raise Answer(error(409, WEBHOOK_IS_SET))
        with self.changed:
            self.poll = poll = object()
            self.confirm(int(offset))
            self.changed.wait_for(
                lambda: self.queue or self.conflicts or self.poll is not poll or self.is_cut_off(),
                min(int(timeout), 50),
            )
            if self.is_cut_off():
                raise HangUp
            if self.conflicts or self.poll is not poll:
                self.conflicts = max(self.conflicts - 1, 0)
                raise Answer(error(409, TAKEN_OVER))
            for queued in (given := self.queue[: int(limit)]):
                queued.again = False
        wanted = set(nested(allowed_updates) or ["message", "edited_message"])
        return [queued.update for queued in given if wanted & queued.update.keys()]

    def is_cut_off(self):
        return self.down or self.revoked or self.closed.is_set()

    def change(self, **how):
        with self.changed:
            super().change(**how)
            self.changed.notify_all()

    def close(self):
        super().close()
        self.change()

    def do_getfile(self, file_id):
        self.require(file_id in self.files, f"{file_id} is a thumbnail, or no file at all")
        file = self.files[file_id]
        if file.expired:
            raise Answer(error(400, "Bad Request: wrong file_id or the file is unavailable"))
        if len(file.data) > LARGEST_DOWNLOAD:
            raise Answer(error(400, "Bad Request: file is too big"))
        path = f"{'documents' if file.name else 'photos'}/file_{next(serials)}"
        self.paths[path] = file
        found = {"file_id": file.id, "file_unique_id": f"U{file.id}", "file_path": path}
        return found | {"file_size": len(file.data)}

    def do_sendmessage(self, chat_id, text, reply_parameters=None, link_preview_options=None):
        """Has no parse_mode or entities, so a client that sends them gets a complaint."""
        self.require(text.strip(), "message text is empty")
        self.require(utf16_length(text) <= self.text_limit, "message is too long")
        return self.publish(Send(str(chat_id), text), reply_parameters) | {"text": text}

    def do_sendphoto(self, chat_id, photo, reply_parameters=None):
        self.require(isinstance(photo, bytes) and len(photo) <= 10 << 20, "bad photo")
        return self.publish(Send(str(chat_id), photo=photo), reply_parameters)

    def publish(self, send, reply_parameters):
        if send.chat in self.moved:
            upgraded = "Bad Request: group chat was upgraded to a supergroup chat"
            raise Answer(error(400, upgraded, migrate_to_chat_id=int(self.moved[send.chat])))
        if reply := nested(reply_parameters):
            self.require(isinstance(reply["message_id"], int), "message_id is not a number")
            send.quote = str(reply["message_id"])
        post = Post(send.chat, self.take(send))
        return self.message(post) | {"from": BOT}


class TelegramWebhook(Telegram):
    mode = "webhook"
