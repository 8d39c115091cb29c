"""A partner's webhook, and a real nats-server."""

import asyncio
import base64
import json
import os
import shutil
import subprocess
import time
import uuid
from collections import defaultdict

import nats

from counterparts.faults import Faults
from doubles.loopback import Loopback, Reply
from harness import eventually


def is_in_order(events):
    """Each case's events are there from its first on, with no gap. Repeats do not count."""
    reached = defaultdict(int)
    for event in events:
        case, sequence = event["correlationid"], int(event["sequence"])
        if sequence > reached[case] + 1:
            return False
        reached[case] = max(reached[case], sequence)
    return True


class Webhook(Loopback):
    """Its one action is `post`."""

    def __init__(self):
        super().__init__()
        self.secret = "whsec_" + base64.b64encode(os.urandom(32)).decode()
        self.faults = Faults()
        self.refuses = lambda event: False
        self.posts, self.events, self.last_at = [], [], 0.0

    def settings(self):
        return {"url": f"{self.url}/events", "secret": self.secret}

    def handle(self, request):
        def take():
            event = json.loads(request.body)
            if self.refuses(event):
                return Reply(500)
            self.posts.append(request)
            self.events.append(event)
            self.last_at = time.time()
            return Reply(200)

        return self.faults.befall("post", take)


class Nats:
    """Keeps its port and its streams across restarts."""

    def __init__(self, folder):
        self.folder, self.port, self.token = folder, -1, uuid.uuid4().hex
        self.start()

    def start(self):
        program = shutil.which("nats-server") or "/usr/sbin/nats-server"
        words = [program, "-js", "-sd", self.folder, "-a", "127.0.0.1", "-p", str(self.port)]
        words += ["--auth", self.token, "--ports_file_dir", self.folder]
        self.process = subprocess.Popen(words, stderr=subprocess.DEVNULL)
        ports = self.folder / f"nats-server_{self.process.pid}.ports"
        [self.url] = json.loads(eventually(lambda: ports.exists() and ports.read_text()))["nats"]
        self.port = self.url.rpartition(":")[2]

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def settings(self):
        return {"url": self.url, "token": self.token}

    def run(self, work):
        async def connected():
            async with await nats.connect(self.url, token=self.token) as connection:
                return await work(connection.jetstream(timeout=60))

        return asyncio.run(connected())

    def add_stream(self, name="quayside"):
        self.run(lambda streams: streams.add_stream(name=name, subjects=[f"{name}.>"]))

    def count(self, name="quayside"):
        return self.run(lambda streams: streams.stream_info(name)).state.messages

    def messages(self, name="quayside"):
        count = self.count(name)

        async def fetch(streams):
            consumer, found = await streams.pull_subscribe(f"{name}.>", stream=name), []
            while len(found) < count:
                batch = await consumer.fetch(min(500, count - len(found)), timeout=60)
                for message in batch:
                    await message.ack()
                found += batch
            return found

        return self.run(fetch)
