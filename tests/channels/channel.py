"""A server whose channels point at doubles, and a tenant's view of one channel."""

import contextlib
import io
import json
import uuid
from urllib.parse import quote

import psycopg
import pytest
from PIL import Image
from psycopg.rows import namedtuple_row

from doubles.service import File
from doubles.signed_http import SignedHttp
from doubles.telegram import Telegram, TelegramWebhook
from doubles.whatsapp import WhatsApp
from doubles.zalo_oa import ZaloOa
from doubles.zalo_personal import ZaloPersonal
from harness import Server, eventually

SERVICES = [Telegram, TelegramWebhook, ZaloOa, WhatsApp, SignedHttp, ZaloPersonal]
# Picks the channels that a test runs on: by their classes, or by an attribute they are `having`.
on = pytest.mark.on.with_args

QUIET_MS = 2500
QUICK = {
    "quiet_ms": QUIET_MS,
    "download_wait_ms": 20_000,
    "call_timeout_ms": 4000,
    "check_ms": 1000,
    "pace": 0,
}
ARRIVALS = """
SELECT external_id AS id, sender, sender_name, text, quoted, amends, recalls,
       jsonb_path_query_array(photos, '$[*].hash') AS hashes
FROM messages WHERE group_name = %s ORDER BY messages.id
"""


def tiny_photo(name="", **more):
    """A real JPEG like no other. The reader enlarges a small square, but a sliver stays cheap."""
    file = io.BytesIO()
    Image.new("L", (64, 1)).save(file, "JPEG", comment=uuid.uuid4().hex)
    return File(file.getvalue(), name, **more)


def tiny_photos(count):
    return [tiny_photo() for _ in range(count)]


def hashes(posts):
    return [post.file.hash for post in posts]


class Gateway(Server):
    """Keeps its address across restarts, and its log in a file."""

    def __init__(self, folder, front, *options, alerts=None, **channels):
        self.front, self.db = front, None
        local = ["127.0.0.1"]
        urls = ["telegram_url", "zalo_url", "zalo_oauth_url"]
        channels |= dict.fromkeys(urls, front.url) | {"whatsapp_url": f"{front.url}/v23.0"}
        channels |= {"zalo_media_hosts": local, "whatsapp_media_hosts": local}
        settings = {"private_hosts": local, "channels": QUICK | channels, "alerts": alerts or {}}
        folder.mkdir(exist_ok=True)
        (folder / "settings.json").write_text(json.dumps(settings))
        self.log_path = folder / "log"
        self.log = self.log_path.open("a")
        super().__init__(folder / "data", "--settings", folder / "settings.json", *options)
        self.listen = self.url.removeprefix("http://")
        self.database_url = f"postgresql://quayside@/postgres?host={self.data / 'postgres'}"

    def stop(self, *how):
        if self.db:
            self.db.close()
        self.db = None
        return super().stop(*how)

    def query(self, sql, *values):
        options = {"autocommit": True, "row_factory": namedtuple_row}
        self.db = self.db or psycopg.connect(self.database_url, **options)
        return self.db.execute(sql, values).fetchall()

    def traces(self, *texts):
        """The tables and files that hold any of the texts, as they are or as bytes."""
        patterns = [f"%{form}%" for text in texts for form in (text, text.encode().hex())]
        tables = self.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        search = "(SELECT '{0}' FROM {0} AS r WHERE r::text LIKE ANY (%s) LIMIT 1)"
        union = " UNION ".join(search.format(table) for [table] in tables)
        found = [table for [table] in self.query(union, *[patterns] * len(tables))]
        files = [self.log_path, *self.data.glob("*.*"), *self.data.glob("evidence/**/*")]
        for file in filter(lambda file: file.is_file(), files):
            with contextlib.suppress(FileNotFoundError):
                if any(text in file.name or text.encode() in file.read_bytes() for text in texts):
                    found.append(file.name)
        return found


class Channel:
    def __init__(self, server, api, service, name):
        self.server, self.api, self.service, self.name = server, api, service, name
        self.path = f"channels/{name}"

    def save(self):
        return self.api.call("PUT", self.path, json=self.service.settings()).json()

    def connect(self):
        self.service.connected(self.save()["webhook_url"])
        if isinstance(self.service, ZaloPersonal):
            self.save()
            self.scan_qr_code()
        self.await_state("ok")

    def scan_qr_code(self):
        eventually(lambda: self.session()["needs_login"])
        self.service.scans.put(True)
        self.api.call("POST", f"{self.path}/login", 204)

    def disconnect(self):
        for group in self.api.items("groups"):
            if group["name"].startswith(f"{self.name}:"):
                self.api.call("DELETE", f"groups/{quote(group['name'], safe='')}")
        self.api.call("DELETE", self.path)

    def session(self):
        return self.api.call("GET", self.path).json()

    def await_state(self, state):
        return eventually(lambda: (session := self.session())["state"] == state and session)

    def events(self, kind):
        events = self.api.items("channel-events", channel=self.name)
        return [event for event in events if event["kind"] == kind]

    def group(self, chat):
        return f"{self.name}:{chat}"

    def group_path(self, chat):
        return f"groups/{quote(self.group(chat), safe='')}"

    def bind(self, chat=None, **binding):
        """Makes a chat, or a new one, a live group of drivers, unless told otherwise."""
        chat = chat or self.service.group()
        binding = {"purpose": "drivers", "anyone_drives": True, "live": True} | binding
        given = {key: value for key, value in binding.items() if value is not None}
        self.api.call("PUT", self.group_path(chat), json=given)
        return chat

    def bind_customer(self, chat=None, **binding):
        customer = {"purpose": "customer", "customer": "Real Customer", "language": "en"}
        return self.bind(chat, anyone_drives=None, **customer | binding)

    def listed(self, chat, path="groups"):
        return next((one for one in self.api.items(path) if one["name"] == self.group(chat)), None)

    def arrivals(self, chat):
        """The chat's Message Events, oldest first."""
        return self.server.query(ARRIVALS, self.group(chat))

    def await_arrivals(self, chat, count=1):
        return eventually(lambda: len(arrived := self.arrivals(chat)) >= count and arrived)

    def all_arrivals(self, chat, count=1):
        """Also shows that no more are coming, since a text never overtakes its sender's album."""
        eventually(lambda: len(self.arrivals(chat)) >= count)
        last = f"over {uuid.uuid4().hex}"
        self.service.deliver(self.service.post(chat, last))
        eventually(lambda: any(last in one.text for one in self.arrivals(chat)))
        return [one for one in self.arrivals(chat) if one.text != last]

    def send(self, chat, text, **more):
        body = {"id": uuid.uuid4().hex, "text": text} | more
        return self.api.call("POST", f"{self.group_path(chat)}/messages", 202, json=body)

    def sends(self, chat, **query):
        """Oldest first."""
        return self.api.items("sends", group=self.group(chat), **query)[::-1]

    def await_sends(self, chat, *states):
        def look():
            sends = self.sends(chat)
            return tuple(send["state"] for send in sends) == states and sends

        return eventually(look)

    def all_heard(self, chat):
        """Also shows that no more is coming, since a chat's sends leave in order."""
        last = f"over {uuid.uuid4().hex}"
        self.send(chat, last)
        eventually(lambda: last in self.service.heard(chat))
        return [text for text in self.service.heard(chat) if text != last]


@contextlib.contextmanager
def open_channel(server, api, service, name="line", connect=True):
    """Fails at the end if Quayside made a call that the real service would not take."""
    channel = Channel(server, api, service, name)
    with service, server.front.serving(service):
        if connect:
            channel.connect()
        yield channel
        channel.disconnect()
    assert service.complaints == []
