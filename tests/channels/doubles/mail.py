"""An SMTP server that keeps what it is sent."""

import asyncio
import email
import email.policy
import threading

from aiosmtpd.smtp import SMTP


class Mailbox:
    def __init__(self):
        self.letters = []
        self.loop = asyncio.new_event_loop()
        listening = self.loop.create_server(self.converse, "127.0.0.1", 0)
        self.listener = self.loop.run_until_complete(listening)
        self.url = f"smtp://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def converse(self):
        return SMTP(self, hostname="localhost", loop=self.loop)

    async def handle_DATA(self, _server, _session, envelope):
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.letters.append((envelope.rcpt_tos, letter))
        return "250 OK"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.loop.call_soon_threadsafe(self.listener.close)
        self.loop.call_soon_threadsafe(self.loop.stop)
