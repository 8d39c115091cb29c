"""The WhatsApp Cloud API, for one business number and its groups."""

import base64
import hashlib
import hmac
import json
import re
import time

from doubles.loopback import Reply, json_reply
from doubles.service import SENDER_NAME, Post, Send, Service, made_up_secret, serials

VERSION = "v23.0"
PHONE_NUMBER_ID = "100000000000002"
MESSAGE_FIELDS = {"messaging_product", "recipient_type", "to", "type"}
OPTIONAL_FIELDS = {"context", "biz_opaque_callback_data"}
# A style needs its marks at the edges of words, with no space on their inner sides.
STYLE = r"(?<!\w)(```|[*_~`])(?!\s).*?(?<!\s)\1(?!\w)"


def error(status, code, message):
    about = {"message": message, "type": "OAuthException", "code": code, "fbtrace_id": "MADEUP"}
    return json_reply({"error": about}, status)


def sign(body, app_secret):
    return "sha256=" + hmac.new(app_secret.encode(), body, "sha256").hexdigest()


class WhatsApp(Service):
    kind = "whatsapp"
    text_limit = 4096
    has_media_urls = True

    def __init__(self):
        super().__init__()
        self.access_token, self.app_secret = made_up_secret(), made_up_secret()
        self.verify_token = made_up_secret()
        self.links = {}
        self.uploads = {}
        self.bodies = []

    def settings(self):
        keys = {"access_token": self.access_token, "app_secret": self.app_secret}
        account = {"kind": self.kind, "phone_number_id": PHONE_NUMBER_ID}
        return account | keys | {"verify_token": self.verify_token}

    def secrets(self):
        return [self.access_token, self.app_secret, self.verify_token]

    def new_chat_id(self):
        return base64.b64encode(f"MADE-UP-GROUP-{next(serials):07}".encode()).decode()

    def new_message_id(self):
        return f"wamid.HBgL{next(serials):012}AA=="

    def markup(self, text):
        return [found[0] for found in re.finditer(rf"{STYLE}|@\d{{7,}}", text)]

    def busy(self):
        return error(400, 130429, "Rate limit hit")

    def refused(self):
        return error(400, 131009, "Parameter value is not valid")

    # Webhooks

    def change_of(self, field="messages", **value):
        metadata = {"display_phone_number": "84000000000", "phone_number_id": PHONE_NUMBER_ID}
        value |= {"messaging_product": "whatsapp", "metadata": metadata}
        entry = {"id": "100000000000001", "changes": [{"field": field, "value": value}]}
        return {"object": "whatsapp_business_account", "entry": [entry]}

    def content(self, post):
        if not post.file:
            return {"type": "text", "text": {"body": post.text}}
        digest = base64.b64encode(hashlib.sha256(post.file.data).digest()).decode()
        media = {"id": post.file.id, "mime_type": "image/jpeg", "sha256": digest}
        if post.text:
            media["caption"] = post.text
        if not post.file.name:
            return {"type": "image", "image": media}
        media |= {"filename": post.file.name, "mime_type": "application/octet-stream"}
        return {"type": "document", "document": media}

    def event(self, post, content=None):
        user = f"VN.{post.sender}"
        message = {"id": post.id, "from": post.sender, "from_user_id": user, "group_id": post.chat}
        message |= {"timestamp": str(post.at_ms // 1000)} | (content or self.content(post))
        if post.quote:
            message["context"] = {"from": post.quote.sender, "id": post.quote.id}
        contact = {"profile": {"name": SENDER_NAME}, "wa_id": post.sender, "user_id": user}
        return self.change_of(contacts=[contact], messages=[message])

    def batch(self, *happenings):
        events = [self.event(one) if isinstance(one, Post) else one for one in happenings]
        return events[0] | {"entry": [entry for event in events for entry in event["entry"]]}

    def rename(self, chat, title):
        self.titles[chat] = title
        group = {"timestamp": int(time.time()), "group_id": chat, "request_id": made_up_secret()}
        group |= {"type": "group_settings_update", "subject": title}
        return self.change_of("group_settings_update", groups=[group])

    def oddity(self, chat, words):
        return self.event(self.post(chat), {"type": "hologram", "hologram": {"body": words}})

    def receipt(self, send, state="sent"):
        status = {"id": send.id or self.new_message_id(), "status": state}
        status |= {"timestamp": str(int(time.time())), "recipient_id": send.chat}
        status |= {"recipient_type": "group", "biz_opaque_callback_data": send.key}
        if state == "failed":
            status["errors"] = [{"code": 131026, "title": "Message undeliverable"}]
        return self.change_of(statuses=[status])

    def encode(self, happening):
        """Meta escapes all that is not ASCII, and signs the escaped bytes."""
        return json.dumps(json.loads(super().encode(happening))).encode()

    def signature(self, body):
        return {"X-Hub-Signature-256": sign(body, self.app_secret)}

    # Calls

    def handle(self, request):
        if request.headers["Authorization"] != f"Bearer {self.access_token}" or self.revoked:
            return error(401, 190, "Error validating access token")
        match request.method, request.path.split("/")[1:]:
            case "GET", ["attachments", link]:
                # A link lasts five minutes. Here it lasts for one use.
                return self.download(self.links.pop(link)) if link in self.links else Reply(404)
            case "GET", [version, id] if version == VERSION and id == PHONE_NUMBER_ID:
                return json_reply({"id": id, "display_phone_number": "84000000000"})
            case "GET", [version, id] if version == VERSION:
                return self.describe(self.files[id])
            case "POST", [version, id, "messages"] if (version, id) == (VERSION, PHONE_NUMBER_ID):
                return self.send(request.json())
            case "POST", [version, id, "media"] if (version, id) == (VERSION, PHONE_NUMBER_ID):
                return self.upload(request.parts())
        self.require(False, f"no such call: {request.method} {request.path}")

    def require(self, holds, message):
        self.insist(holds, message, error(400, 100, message))

    def describe(self, file):
        if file.expired:
            return error(400, 100, f"Object with ID '{file.id}' does not exist")
        self.links[link := made_up_secret()] = file
        about = {"id": file.id, "messaging_product": "whatsapp", "mime_type": "image/jpeg"}
        about |= {"sha256": file.hash, "file_size": str(len(file.data))}
        return json_reply(about | {"url": f"{self.url}/attachments/{link}"})

    def upload(self, form):
        self.require(form["messaging_product"] == "whatsapp", "wrong messaging_product")
        self.require(len(form["file"]) <= 5_000_000, "the image is over 5 MB")
        self.uploads[id := str(next(serials))] = form["file"]
        return json_reply({"id": id})

    def send(self, body):
        self.bodies.append(body)
        fields = body.keys() - OPTIONAL_FIELDS
        self.require(fields == MESSAGE_FIELDS | {body["type"]}, f"wrong fields: {fields}")
        self.require(body["messaging_product"] == "whatsapp", "wrong messaging_product")
        self.require(body["recipient_type"] == "group", "a group is not an individual")
        send = Send(body["to"], key=body.get("biz_opaque_callback_data"))
        self.require(len(send.key or "") <= 512, "the callback data is too long")
        send.quote = body.get("context", {}).get("message_id")
        if body["type"] == "image":
            send.photo = self.uploads[body["image"]["id"]]
        else:
            send.text = body["text"]["body"]
            self.require(0 < len(send.text) <= self.text_limit, "the text's length is wrong")
        contacts = [{"input": send.chat, "wa_id": send.chat}]
        accepted = {"contacts": contacts, "messages": [{"id": self.take(send)}]}
        return json_reply({"messaging_product": "whatsapp"} | accepted)
