"""A Zalo Official Account with its groups. Errors come inside HTTP 200."""

import hashlib
import hmac
import json
import re
import threading

from doubles.loopback import Answer, Reply, json_reply
from doubles.service import (
    SENDER_NAME,
    Post,
    Send,
    Service,
    made_up_secret,
    now_ms,
    serials,
    utf16_length,
)

APP_ID, OA_ID = "1000000000000000001", "2000000000000000003"


def error(code, message):
    return json_reply({"error": code, "message": message})


def sign(app_id, body, key):
    timestamp = json.loads(body)["timestamp"]
    return (
        "mac=" + hashlib.sha256(app_id.encode() + body + f"{timestamp}{key}".encode()).hexdigest()
    )


class ZaloOa(Service):
    kind = "zalo_oa"
    text_limit = 2000
    has_media_urls = True

    def __init__(self):
        super().__init__()
        self.app_secret, self.oa_secret_key = made_up_secret(), made_up_secret()
        self.refresh_tokens = [made_up_secret()]
        self.access_tokens = []
        self.access_expired = False
        self.reused_refresh_tokens = 0
        self.before_grant = lambda: None
        self.granting = threading.Lock()
        self.history = {}
        self.uploads = {}
        # Zalo's documentation leaves these open.
        self.signature_prefix = "mac="
        self.expires_in = "90000"

    def settings(self):
        account = {"kind": self.kind, "app_id": APP_ID, "oa_id": OA_ID}
        keys = {"app_secret": self.app_secret, "oa_secret_key": self.oa_secret_key}
        return account | keys | {"refresh_token": self.refresh_tokens[-1]}

    def secrets(self):
        return [self.app_secret, self.oa_secret_key, *self.refresh_tokens, *self.access_tokens]

    def new_chat_id(self):
        return f"dd{next(serials):018x}"

    def new_message_id(self):
        return f"ee{next(serials):018x}"

    def markup(self, text):
        return re.findall(r"\[@\w+\]", text)

    def busy(self):
        return error(-32, "Your OA reached limit call api")

    def refused(self):
        return error(-237, "The group has expired")

    # Events

    def media_url(self, file):
        return f"{self.url}/media/{file.id}"

    def attachment(self, file):
        url = self.media_url(file)
        if not file.name:
            return {"type": "image", "payload": {"url": url, "thumbnail": f"{url}-small"}}
        about = {"name": file.name, "size": str(len(file.data)), "type": file.name.split(".")[-1]}
        checksum = hashlib.md5(file.data).hexdigest()
        return {"type": "file", "payload": {"url": url, "checksum": checksum} | about}

    def event(self, post):
        message = {"msg_id": post.id}
        if post.text:
            message["text"] = post.text
        if post.quote:
            message["quote_msg_id"] = post.quote.id
        if post.file:
            message["attachments"] = [self.attachment(post.file)]
        what = message["attachments"][0]["type"] if post.file else "text"
        return {
            "app_id": APP_ID,
            "oa_id": OA_ID,
            "event_name": f"user_send_group_{what}",
            "sender": {"id": post.sender},
            "recipient": {"id": post.chat},
            "message": message,
            "timestamp": str(post.at_ms),
        }

    def in_one_event(self, album):
        """The other shape that an album may have."""
        event = self.event(album[0])
        event["message"]["attachments"] = [self.attachment(post.file) for post in album]
        return event

    def rename(self, chat, title):
        self.titles[chat] = title
        about = {"app_id": APP_ID, "oa_id": OA_ID, "timestamp": str(now_ms())}
        return about | {"event_name": "update_group_info", "group_id": chat, "group_name": title}

    def oddity(self, chat, words):
        return self.event(self.post(chat, words)) | {"event_name": "user_send_group_hologram"}

    def echo(self, send):
        own = self.event(Post(send.chat, send.id, send.text, sender=OA_ID))
        return own | {"event_name": "oa_send_group_text"}

    def signature(self, body):
        mac = sign(APP_ID, body, self.oa_secret_key).replace("mac=", self.signature_prefix)
        return {"X-ZEvent-Signature": mac}

    def offer(self, happening):
        try:
            return super().offer(happening)
        finally:
            if isinstance(happening, Post):
                self.remember(happening)

    def remember(self, *posts):
        """Puts posts in their group's history, whether or not a webhook told of them."""
        for post in posts:
            self.history.setdefault(post.chat, {})[post.id] = post

    # Calls

    def handle(self, request):
        if request.path.startswith("/media/"):
            self.insist("access_token" not in request.headers, "token sent to media", Reply(400))
            return self.download(self.files[request.path.removeprefix("/media/")])
        route = (request.method, request.path)
        if route == ("POST", "/v4/oa/access_token"):
            return self.refresh(request)
        call = {
            ("GET", "/v2.0/oa/getoa"): lambda _: {"oa_id": OA_ID, "name": "Vận tải Mẫu"},
            ("GET", "/v3.0/oa/group/conversation"): self.conversation,
            ("POST", "/v3.0/oa/group/message"): self.send,
            ("POST", "/v2.0/oa/upload/image"): self.upload,
        }.get(route)
        self.insist(call, f"no such call: {route}", error(404, "Empty or invalid API"))
        self.authorise(request)
        return json_reply({"error": 0, "message": "Success", "data": call(request)})

    def require(self, holds, message):
        self.insist(holds, message, error(-201, message))

    def refresh(self, request):
        form = request.form()
        self.require(request.headers["secret_key"] == self.app_secret, "wrong secret_key")
        self.require(form["app_id"] == APP_ID, "wrong app_id")
        self.require(form["grant_type"] == "refresh_token", "wrong grant_type")
        self.before_grant()
        with self.granting:
            self.reused_refresh_tokens += form["refresh_token"] in self.refresh_tokens[:-1]
            if form["refresh_token"] != self.refresh_tokens[-1] or self.revoked:
                return json_reply({"error": -14014, "error_name": "Invalid refresh token."})
            self.refresh_tokens.append(made_up_secret())
            self.access_tokens.append(made_up_secret())
            self.access_expired = False
            pair = {
                "access_token": self.access_tokens[-1],
                "refresh_token": self.refresh_tokens[-1],
            }
        return json_reply(pair | {"expires_in": self.expires_in})

    def authorise(self, request):
        token = request.headers["access_token"]
        if self.revoked or self.access_expired or [token] != self.access_tokens[-1:]:
            raise Answer(error(-216, "Access token is invalid"))
        proof = hmac.new(self.app_secret.encode(), token.encode(), "sha256").hexdigest()
        self.require(request.headers.get("appsecret_proof", proof) == proof, "wrong proof")

    def conversation(self, request):
        chat = request.query["group_id"]
        offset, count = int(request.query.get("offset", 0)), int(request.query.get("count", 5))
        self.require(1 <= count <= 50, "count is out of range")
        if chat not in self.titles:
            raise Answer(error(-403, "The OA does not own this group"))
        posts = sorted(self.history.get(chat, {}).copy().values(), key=lambda p: (p.at_ms, p.id))
        return [self.entry(post) for post in posts[::-1][offset : offset + count]]

    def entry(self, post):
        entry = {
            "src": int(post.sender != OA_ID),
            "time": post.at_ms,
            "message_id": post.id,
            "from_id": post.sender,
            "from_display_name": SENDER_NAME,
            "group_id": post.chat,
        }
        if not post.file:
            return entry | {"type": "text", "message": post.text}
        kind = "file" if post.file.name else "photo"
        return entry | {"type": kind, "url": self.media_url(post.file), "description": post.text}

    def upload(self, request):
        image = request.parts()["file"]
        self.require(image.startswith((b"\xff\xd8", b"\x89PNG")), "not a JPEG or PNG")
        self.require(len(image) <= 1_000_000, "the image is over 1 MB")
        self.uploads[attachment := made_up_secret()] = image
        return {"attachment_id": attachment}

    def send(self, request):
        body = request.json()
        message = body["message"]
        self.require(body["recipient"].keys() == {"group_id"}, "the recipient is not a group")
        self.require(message.keys() <= {"text", "attachment"}, "groups take no quotes")
        send = Send(body["recipient"]["group_id"], message.get("text", ""))
        if "attachment" in message:
            [element] = message["attachment"]["payload"]["elements"]
            self.require("url" not in element, "Zalo may fetch a URL at any time: upload instead")
            send.photo = self.uploads[element["attachment_id"]]
        self.require(send.photo or send.text.strip(), "the message is empty")
        self.require(utf16_length(send.text) <= self.text_limit, "the text is too long")
        try:
            return {"message_id": self.take(send), "group_id": send.chat}
        finally:
            if send.id:
                self.remember(Post(send.chat, send.id, send.text, sender=OA_ID))
