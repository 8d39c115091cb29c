"""A small HTTP server that can also misbehave."""

import contextlib
import email
import json
import socket
import threading
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes
    target: str = ""

    def each(self, name):
        """The values of a parameter that the query repeats."""
        return parse_qs(urlsplit(self.target).query).get(name, [])

    def has_type(self, kind):
        return self.headers.get_content_type() == kind

    def json(self):
        return json.loads(self.body) if self.has_type("application/json") else {}

    def form(self):
        is_form = self.has_type("application/x-www-form-urlencoded")
        return dict(parse_qsl(self.body.decode())) if is_form else {}

    def parts(self):
        """A multipart form's fields: bytes for a file, else text."""
        if not self.has_type("multipart/form-data"):
            return {}
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        fields = {}
        for part in email.message_from_bytes(head + self.body).get_payload():
            value = part.get_payload(decode=True)
            name = part.get_param("name", header="Content-Disposition")
            fields[name] = value if part.get_filename() else value.decode()
        return fields


@dataclass
class Reply:
    """A body in pieces is sent with no length, unless the headers claim one."""

    status: int
    body: bytes | Iterable[bytes] = b""
    headers: dict = field(default_factory=dict)


def json_reply(value, status=200, headers=None):
    headers = {"Content-Type": "application/json"} | (headers or {})
    return Reply(status, json.dumps(value).encode(), headers)


class HangUp(Exception):
    """Closes the connection with no answer."""


def hang_up():
    raise HangUp


class Answer(Exception):
    """Ends a call early, with this reply."""

    def __init__(self, reply):
        self.reply = reply


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError, HangUp):
            super().handle()

    def answer(self):
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:
            raise HangUp
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        request = Request(self.command, url.path, query, self.headers, body, self.path)
        self.write(self.server.owner.reply_to(request))

    do_GET = do_POST = do_PUT = answer

    def write(self, reply):
        whole = isinstance(reply.body, bytes)
        framing = {"Content-Length": len(reply.body)} if whole else {"Connection": "close"}
        self.send_response(reply.status)
        for name, value in (framing | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        for piece in [reply.body] if whole else reply.body:
            self.wfile.write(piece)

    def log_message(self, *_):
        pass


class Listener(ThreadingHTTPServer):
    request_queue_size = socket.SOMAXCONN


class Loopback:
    """`complaints` gathers the calls that no correct client makes. Any one fails the test."""

    def __init__(self):
        self.complaints = []
        self.requests = []
        self.closed = threading.Event()
        self.listener = Listener(("127.0.0.1", 0), Handler)
        self.listener.owner = self
        self.host = f"127.0.0.1:{self.listener.server_port}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self.listener.serve_forever, args=[0.02], daemon=True).start()

    def handle(self, request):
        return Reply(404)

    def reply_to(self, request):
        if self.closed.is_set():
            raise HangUp
        self.requests.append(request.path)
        try:
            return self.handle(request)
        except Answer as early:
            return early.reply
        except HangUp:
            raise
        except Exception:
            self.complaints.append(f"{request.method} {request.path}: {traceback.format_exc()}")
            return Reply(400)

    def insist(self, holds, complaint, reply):
        if not holds:
            self.complaints.append(complaint)
            raise Answer(reply)

    def close(self):
        self.closed.set()
        self.listener.shutdown()
        self.listener.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
