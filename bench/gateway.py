"""Times the acknowledgement of Zalo OA webhooks while the photos among them are being read.

Webhooks leave on a fixed schedule, each on a new connection, and are timed from when they were due:
a server that stalls cannot slow the load down. One in ten is a drawn door, which is more than the
reader keeps up with, and the rest are texts.
"""

import argparse
import asyncio
import json
import os
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from channel import Gateway, open_channel
from doubles.front import Front
from doubles.service import File
from doubles.zalo_oa import ZaloOa
from harness import ROOT, eventually
from numbers_and_photos import container, door

PER_SECOND = 200
PHOTO_EVERY = 10
GROUPS = 50
# Not counted: reading starts only once the first albums have had their quiet period.
WARM_UP_SECONDS = 20
# The server's own, in place of the quick ones that tests use.
DEFAULTS = {
    "quiet_ms": 15_000,
    "download_wait_ms": 60_000,
    "call_timeout_ms": 30_000,
    "check_ms": 60_000,
    "pace": 1,
}
STORED = """
SELECT count(*) FILTER (WHERE photos = '[]') + coalesce(sum(jsonb_array_length(photos)), 0)
FROM messages
"""


def make_webhooks(zalo: ZaloOa, chats: list[str], count: int) -> list[bytes]:
    doors = [door(container(serial)) for serial in range(20)]
    path = urlsplit(zalo.webhook_url).path
    webhooks = []
    for serial in range(count):
        photo = None
        if serial % PHOTO_EVERY == 0:
            # Bytes after a JPEG's end make it a new file, which has to be read.
            photo = File(doors[serial // PHOTO_EVERY % len(doors)] + str(serial).encode())
        chat = chats[serial // PHOTO_EVERY % len(chats)]
        text = "" if photo else "xe đang vào cảng"
        body = zalo.encode(zalo.post(chat, text, photo, sender=str(serial)))
        headers = {"Host": "quayside", "Connection": "close", "Content-Length": len(body)}
        headers |= {"Content-Type": "application/json"} | zalo.signature(body)
        lines = [f"POST {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        webhooks.append("\r\n".join([*lines, "", ""]).encode() + body)
    return webhooks


async def time_webhook(port: int, webhook: bytes, due: float) -> float:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(webhook)
    answer = await reader.read()
    writer.close()
    if not answer.startswith(b"HTTP/1.1 200"):
        raise SystemExit(f"a webhook was answered with {answer[:200]!r}")
    return (time.monotonic() - due) * 1000


async def run_load(server: Gateway, webhooks: list[bytes]) -> tuple[list[float], list[int]]:
    """Gives each webhook's milliseconds, and the server's resident megabytes each second."""
    port = urlsplit(server.url).port
    calls, memory_mb = [], []
    start = time.monotonic()
    for serial, webhook in enumerate(webhooks):
        due = start + serial / PER_SECOND
        await asyncio.sleep(due - time.monotonic())
        calls.append(asyncio.create_task(time_webhook(port, webhook, due)))
        if serial % PER_SECOND == 0:
            memory_mb.append(server.memory_mb("VmRSS"))
    times_ms = await asyncio.gather(*calls)
    return times_ms[WARM_UP_SECONDS * PER_SECOND :], memory_mb[WARM_UP_SECONDS:]


def medians_by_fifth(samples: list[int]) -> list[int]:
    size = len(samples) // 5
    return [statistics.median_low(samples[size * part :][:size]) for part in range(5)]


def measure(server: Gateway, seconds: int) -> dict[str, object]:
    with open_channel(server, server.api, ZaloOa()) as channel:
        chats = [channel.bind() for _ in range(GROUPS)]
        webhooks = make_webhooks(channel.service, chats, (WARM_UP_SECONDS + seconds) * PER_SECOND)
        times_ms, memory_mb = asyncio.run(run_load(server, webhooks))
        [[photos_read]] = server.query("SELECT count(*) FROM evidence WHERE reading IS NOT NULL")
        ended = time.monotonic()
        eventually(lambda: server.query(STORED)[0][0] == len(webhooks), 600, every_s=0.5)
        percentiles = statistics.quantiles(times_ms, n=100)
        return {
            "webhooks": len(webhooks),
            "ack_p50_ms": round(percentiles[49], 1),
            "ack_p99_ms": round(percentiles[98], 1),
            "ack_max_ms": round(max(times_ms), 1),
            "photos_posted": len(channel.service.files),
            "photos_read_meanwhile": photos_read,
            "all_stored_after_s": round(time.monotonic() - ended, 1),
            "memory_mb_by_fifth": medians_by_fifth(memory_mb),
        }


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--seconds", type=int, default=120)
    seconds = arguments.parse_args().seconds
    report = {"workload": "gateway", "load_before": round(os.getloadavg()[0], 2)}
    # Beside the program, since /tmp may be in memory, where fsync costs nothing.
    with (
        tempfile.TemporaryDirectory(dir=ROOT / "build") as folder,
        Front() as front,
        Gateway(Path(folder), front, **DEFAULTS) as server,
    ):
        print(json.dumps(report | {"per_second": PER_SECOND} | measure(server, seconds)))


if __name__ == "__main__":
    main()
