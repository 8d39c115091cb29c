"""The far end of the signed HTTP channel, as docs/channels/http.md describes it."""

import base64
import hmac
import time

from doubles.loopback import Reply, json_reply
from doubles.service import SENDER_NAME, Send, Service, made_up_secret, now_ms, utf16_length


def sign(body, secret, timestamp):
    mac = hmac.new(secret.encode(), f"{timestamp}.".encode() + body, "sha256").hexdigest()
    return {"X-Quayside-Timestamp": str(timestamp), "X-Quayside-Signature": f"sha256={mac}"}


class SignedHttp(Service):
    kind = "http"
    text_limit = 2000
    has_album_ids = has_album_counts = has_edits = has_recalls = True
    retry_after_s = 3

    def __init__(self):
        super().__init__()
        self.secret = made_up_secret()

    def settings(self):
        return {"kind": self.kind, "secret": self.secret, "send_url": f"{self.url}/send"}

    def secrets(self):
        return [self.secret]

    def busy(self):
        return Reply(429, headers={"Retry-After": self.retry_after_s})

    def refused(self):
        return json_reply({"problem": "not a member of the chat"}, 403)

    def attachment(self, file):
        named = {"name": file.name} if file.name else {}
        if file.expired:
            return named | {"lost": "it has expired"}
        return named | {"data": base64.b64encode(file.data).decode()}

    def event(self, post):
        event = {"type": "message", "chat": post.chat, "chat_title": self.titles[post.chat]}
        event |= {"id": post.id, "sender": post.sender, "sender_name": SENDER_NAME}
        event |= {"sent_at": post.at_ms, "text": post.text}
        if post.quote:
            event["quoted"] = post.quote.id
        if post.album:
            event["album"] = {"id": post.album, "index": post.index, "count": post.count}
        if post.file:
            event["files"] = [self.attachment(post.file)]
        return event

    def edit(self, post, text):
        edit = {"type": "edit", "chat": post.chat, "id": post.id, "sender": post.sender}
        return edit | {"text": text, "edited_at": now_ms()}

    def recall(self, post):
        return {"type": "recall", "chat": post.chat, "id": post.id}

    def rename(self, chat, title):
        self.titles[chat] = title
        return {"type": "chat", "chat": chat, "chat_title": title}

    def oddity(self, chat, words):
        return {"type": "hologram", "chat": chat, "id": self.new_message_id(), "text": words}

    def receipt(self, send, state="sent"):
        receipt = {"type": "receipt", "key": send.key, "state": state}
        return receipt | ({"id": send.id} if send.id else {"problem": "undeliverable"})

    def signature(self, body):
        return sign(body, self.secret, int(time.time()))

    def require(self, holds, complaint):
        self.insist(holds, complaint, json_reply({"problem": complaint}, 400))

    def handle(self, request):
        timestamp = request.headers["X-Quayside-Timestamp"]
        proof = sign(request.body, self.secret, timestamp)["X-Quayside-Signature"]
        self.require((request.method, request.path) == ("POST", "/send"), "wrong address")
        self.require(request.headers["X-Quayside-Signature"] == proof, "wrong signature")
        self.require(abs(time.time() - int(timestamp)) < 300, "stale timestamp")
        call = request.json()
        self.require(call["type"] == "send", "unknown call")
        self.require(("text" in call) != ("photo" in call), "a send is a text or a photo")
        self.require(utf16_length(call.get("text", "")) <= self.text_limit, "the text is too long")
        photo = base64.b64decode(call.get("photo", ""), validate=True)
        send = Send(call["chat"], call.get("text", ""), photo, call.get("quote"), call["key"])
        return json_reply({"id": self.take(send)})
