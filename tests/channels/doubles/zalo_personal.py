"""Zalo as a personal account sees it, with the real bridge running against it.

gateway/zalo_bridge/test/main.ts stands in for zca-js and makes these calls, which are ours.
"""

import base64
import json
import os
import queue
import subprocess
import tempfile
import threading
from pathlib import Path

from doubles.loopback import Answer, Reply, json_reply
from doubles.service import (
    SENDER_NAME,
    Post,
    Send,
    Service,
    made_up_secret,
    serials,
    utf16_length,
)
from harness import ROOT, eventually

BRIDGE = ROOT / "gateway/zalo_bridge"
GROUP_THREAD = 1
QR_CODE = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABAQAAAAA3bvkkAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


def error(code, message):
    return json_reply({"error_code": code, "error_message": message})


class Bridge:
    def __init__(self, zalo_url, webhook_url, secret):
        self.folder = tempfile.TemporaryDirectory()
        self.data = Path(self.folder.name)
        self.words = ["node", BRIDGE / "test/main.ts", zalo_url]
        self.environment = os.environ | {
            "BRIDGE_ACCEPT_BAN_RISK": "yes",
            "BRIDGE_WEBHOOK_URL": webhook_url,
            "BRIDGE_SECRET": secret,
            "BRIDGE_DATA": self.data,
            "BRIDGE_PORT": "0",
            "BRIDGE_MEDIA_HOSTS": "127.0.0.1",
        }
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.words, env=self.environment, stdout=subprocess.PIPE)
        self.url = self.process.stdout.readline().decode().split()[-1]
        self.environment["BRIDGE_PORT"] = self.url.rpartition(":")[2]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def spooled(self):
        return list(self.data.glob("spool/*.json"))


class ZaloPersonal(Service):
    kind = "http"
    text_limit = 2000
    has_album_ids = has_album_counts = has_recalls = has_media_urls = True

    def __init__(self):
        super().__init__()
        self.secret, self.cookie = made_up_secret(), made_up_secret()
        self.bridge = None
        self.scans = queue.SimpleQueue()
        self.logins = self.connections = 0
        self.old = []
        self.frames = []
        self.is_listening = False
        self.poll = None
        self.changed = threading.Condition()

    def settings(self):
        address = {"send_url": self.bridge.url} if self.bridge else {}
        return {"kind": self.kind, "secret": self.secret} | address

    def secrets(self):
        return [self.secret, self.cookie]

    def connected(self, webhook_url):
        self.bridge = Bridge(self.url, webhook_url, self.secret)

    def close(self):
        if self.bridge:
            self.bridge.kill()
            self.bridge.folder.cleanup()
        super().close()
        self.scans.put(False)
        self.push({"close": 1000})

    def refused(self):
        return error(164, "made-up: not a member of the group")

    # Frames

    def content(self, post):
        if not post.file:
            return {"msgType": "webchat", "content": post.text}
        url = f"{self.url}/media/{post.file.id}"
        if post.file.name:
            kind, params = "share.file", {"fileSize": str(len(post.file.data))}
            content = {"title": post.file.name, "description": post.text, "href": url}
        else:
            kind, params = "chat.photo", {"width": 1280, "height": 960, "hd": url}
            content = {"title": post.text, "description": "", "href": f"{url}-small"}
        if post.album:
            params |= {"is_group_layout": 1, "group_layout_id": int(post.album)}
            params |= {"id_in_group": post.index, "total_item_in_group": post.count}
        return {"msgType": kind, "content": content | {"thumb": "", "params": json.dumps(params)}}

    def message(self, post):
        data = {"msgId": post.id, "cliMsgId": str(next(serials)), "ts": str(post.at_ms), "ttl": 0}
        data |= {"uidFrom": post.sender, "idTo": post.chat, "dName": SENDER_NAME}
        if post.quote:
            data["quote"] = {"ownerId": post.quote.sender, "globalMsgId": int(post.quote.id)}
        return data | self.content(post)

    def event(self, post):
        return {"message": self.message(post)}

    def recall(self, post):
        content = {"globalMsgId": int(post.id), "deleteMsg": 1}
        return {"undo": self.message(self.post(post.chat)) | {"content": content}}

    def rename(self, chat, title):
        self.titles[chat] = title
        return {"update": {"groupId": chat, "groupName": title, "updateMembers": []}}

    def oddity(self, chat, words):
        odd = {"msgType": "chat.hologram", "content": {"title": words}}
        return {"message": self.message(self.post(chat)) | odd}

    def push(self, frame):
        with self.changed:
            self.frames.append(frame)
            self.changed.notify_all()

    def offer(self, happening):
        """True once the bridge has handled it. Zalo itself asks for no acknowledgement."""
        self.push(self.event(happening) if isinstance(happening, Post) else happening)
        with self.changed:
            return self.changed.wait_for(lambda: self.is_listening and not self.frames, 90)

    def await_handover(self):
        eventually(lambda: not self.bridge.spooled())

    # Calls

    def handle(self, request):
        if request.path.startswith("/media/"):
            return self.download(self.files[request.path.removeprefix("/media/")])
        data = getattr(self, f"do_{request.path[1:]}")(**request.json())
        return json_reply({"error_code": 0, "data": data})

    def do_qr(self):
        return base64.b64encode(QR_CODE).decode()

    def do_scan(self):
        cookie = [{"key": "zpw_sek", "value": self.cookie}]
        return {"cookie": cookie, "imei": "1", "userAgent": "1"} if self.scans.get() else None

    def do_login(self, cookie, **_):
        self.logins += 1
        if self.revoked or cookie[0]["value"] != self.cookie:
            raise Answer(error(102, "made-up: the session has ended"))

    def do_connect(self):
        self.connections += 1

    def do_frames(self):
        with self.changed:
            self.poll = poll = object()
            self.is_listening = True
            self.changed.notify_all()
            self.changed.wait_for(lambda: self.frames or self.poll is not poll)
            if self.poll is not poll:
                return []
            frames, self.frames, self.is_listening = self.frames, [], False
        return frames

    def do_old(self, type):
        return [self.message(post) for post in reversed(self.old) if type == GROUP_THREAD]

    def do_group(self, group):
        return {"gridInfoMap": {group: {"name": self.titles[group]}}}

    def do_send(self, content, thread, type):
        allowed = content.keys() <= {"msg", "quote", "attachments"} and type == GROUP_THREAD
        self.insist(allowed, f"a mention, a style or a private chat: {content}", Reply(400))
        self.insist(utf16_length(content["msg"]) <= self.text_limit, "too long", Reply(400))
        send = Send(thread, content["msg"], quote=content.get("quote", {}).get("msgId"))
        for photo in content.get("attachments", []):
            send.photo = bytes(photo["data"]["data"])
        sent = {"msgId": int(self.take(send))}
        if send.photo:
            return {"message": None, "attachment": [sent]}
        return {"message": sent, "attachment": []}
