"""What all chat services share: people post, events are delivered, and sends have a fate."""

import enum
import hashlib
import itertools
import json
import secrets
import threading
import time
from collections import deque
from dataclasses import dataclass, field

import requests

from doubles.loopback import Answer, HangUp, Loopback, Reply

DRIVER, OTHER_DRIVER = "9000000001", "9000000002"
SENDER_NAME = "Tài Xế Mẫu"
serials = itertools.count(1)


def now_ms():
    return int(time.time() * 1000)


def utf16_length(text):
    return len(text.encode("utf-16-le")) // 2


@dataclass(eq=False)
class File:
    """With a name it is sent as a file, else as a photo.

    Each download takes the next of `mishaps`, a function that gives the reply in the file's place.
    """

    data: bytes
    name: str = ""
    expired: bool = False
    mishaps: deque = field(default_factory=deque)
    id: str = field(default_factory=lambda: str(900_000_000_000_000 + next(serials)))
    downloads: int = 0

    @property
    def hash(self):
        return hashlib.sha256(self.data).hexdigest()


@dataclass(eq=False)
class Post:
    """One message of one person. It reaches nobody until it is delivered."""

    chat: str
    id: str
    text: str = ""
    file: File | None = None
    sender: str = DRIVER
    at_ms: int = field(default_factory=now_ms)
    quote: Post | None = None
    album: str = ""
    index: int = 0
    count: int = 1


class Fate(enum.Enum):
    """What becomes of a send."""

    SENT = enum.auto()
    BUSY = enum.auto()
    REFUSED = enum.auto()
    DROPPED = enum.auto()
    SENT_THEN_DROPPED = enum.auto()
    SENT_THEN_STALLED = enum.auto()
    SENT_THEN_502 = enum.auto()


@dataclass
class Send:
    chat: str
    text: str = ""
    photo: bytes = b""
    quote: str | None = None
    key: str | None = None
    id: str = ""
    at: float = field(default_factory=time.monotonic)


class Service(Loopback):
    kind = ""
    text_limit = 0
    # What the real service has, so that a test knows whether it applies.
    has_album_ids = has_album_counts = has_edits = has_recalls = has_media_urls = False
    retry_after_s = None

    def __init__(self):
        super().__init__()
        self.titles = {}
        self.files = {}
        self.attempts = []
        self.sent = []
        self.fates = deque()
        self.webhook_url = None
        self.revoked = False
        self.down = False
        self.sessions = threading.local()

    # Each service says how it names and words things.

    def settings(self):
        """The body of the call that connects Quayside to this service."""
        raise NotImplementedError

    def secrets(self):
        raise NotImplementedError

    def new_chat_id(self):
        return str(4_000_000_000_000_000_000 + next(serials))

    def new_message_id(self):
        return str(8_000_000_000_000 + next(serials))

    def event(self, post):
        raise NotImplementedError

    def signature(self, body):
        """The headers that prove a webhook's body."""
        raise NotImplementedError

    def markup(self, text):
        """The pieces of a plain text that the service would turn into a mention or a style."""
        return []

    def busy(self):
        raise NotImplementedError

    def refused(self):
        raise NotImplementedError

    def connected(self, webhook_url):
        """What a user does in the service's console once Quayside has shown its address."""
        self.webhook_url = webhook_url

    # What people do.

    def group(self, title="Đội xe Mẫu"):
        chat = self.new_chat_id()
        self.titles[chat] = title
        return chat

    def post(self, chat, text="", file=None, **more):
        if file:
            self.files[file.id] = file
        return Post(chat, self.new_message_id(), text, file, **more)

    def album(self, chat, files, captions=(), apart_ms=0, **more):
        whole = {"album": str(14_390_000_000 + next(serials)), "count": len(files)} | more
        parts = itertools.zip_longest(files, captions, fillvalue="")
        posts = [self.post(chat, text, file, **whole) for file, text in parts]
        for index, post in enumerate(posts):
            post.index = index
            post.at_ms -= apart_ms * (len(posts) - index)
        return posts

    # How it reaches Quayside.

    def encode(self, happening):
        event = self.event(happening) if isinstance(happening, Post) else happening
        return json.dumps(event, ensure_ascii=False).encode()

    def call_webhook(self, body, headers, timeout=30):
        if not hasattr(self.sessions, "own"):
            self.sessions.own = requests.Session()
            self.sessions.own.trust_env = False
        headers = {"Content-Type": "application/json"} | headers
        return self.sessions.own.post(self.webhook_url, body, headers=headers, timeout=timeout)

    def offer(self, happening):
        """One try at delivering a post or an event. True if Quayside acknowledged it."""
        body = self.encode(happening)
        return self.call_webhook(body, self.signature(body)).status_code == 200

    def deliver(self, *happenings):
        for happening in happenings:
            assert self.offer(happening), f"not acknowledged: {happening}"

    def await_handover(self):
        """Returns once Quayside has all that was delivered. Only a bridge holds any back."""

    # What Quayside asks for.

    def change(self, **how):
        """Makes the service `down`, say, or its credentials `revoked`."""
        vars(self).update(how)

    def reply_to(self, request):
        return Reply(503, b"Service Unavailable") if self.down else super().reply_to(request)

    def download(self, file):
        file.downloads += 1
        if file.expired:
            return Reply(404)
        if file.mishaps:
            return file.mishaps.popleft()()
        return Reply(200, file.data, {"Content-Type": "application/octet-stream"})

    def next_fate(self):
        return self.fates.popleft() if self.fates else Fate.SENT

    def take(self, send):
        """Gives the new message's id, unless the send's fate is another answer or none."""
        self.attempts.append(send)
        fate = self.next_fate() if send.chat in self.titles else Fate.REFUSED
        if fate in (Fate.BUSY, Fate.REFUSED):
            raise Answer(self.busy() if fate is Fate.BUSY else self.refused())
        if fate is Fate.DROPPED:
            raise HangUp
        send.id = self.new_message_id()
        self.sent.append(send)
        if fate is Fate.SENT:
            return send.id
        if fate is Fate.SENT_THEN_502:
            raise Answer(Reply(502, b"<html>Bad Gateway</html>", {"Content-Type": "text/html"}))
        if fate is Fate.SENT_THEN_STALLED:
            self.closed.wait(60)
        raise HangUp

    def heard(self, chat):
        """The texts that a chat's members have got."""
        return [send.text for send in self.sent if send.chat == chat]


def made_up_secret():
    return secrets.token_hex(16)
