"""Times albums from their arrival to the customer's message, beside the time to read them alone.

Each album has three views of a door and one of its seal, drawn at the size that chat apps send.
The reading time is what `quayside read` needs on all cores for the same albums, also one at a time.
On both sides, start-up and the first album are left out. Back to back, albums are read faster,
since no core waits for an album's last photo; that time is given too.
"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path

import draw

from harness import PROGRAM, ROOT, Api, Server
from numbers_and_photos import container, door, seal

ALBUMS = 20
BURST = 50
IDLE_SECONDS = 20


@dataclass
class Album:
    booking: str
    caption: str
    photos: list[bytes]


def make_album(serial: int) -> Album:
    box, sealed, booking = container(serial), f"QS{4471000 + serial}", f"BENCH{serial:03}"
    photos = [door(box), door(box, paint=draw.RED), door(box, paint=draw.GREEN)]
    # A seal takes longest to read, so its place decides how evenly the cores share the album.
    photos.insert(serial % 4, seal(sealed))
    return Album(booking, f"bk {booking} seal {sealed}", photos)


def await_reply(api: Api, album: Album) -> float:
    """The Unix time at which the customer's message was posted."""
    deadline = time.monotonic() + 300
    while not (replies := api.items("chat/customer/messages", q=album.booking)):
        if time.monotonic() > deadline:
            raise SystemExit(f"{album.booking} never reached the customer")
        time.sleep(0.1)
    return float(datetime.fromisoformat(replies[0]["at"]).timestamp())


def time_album(api: Api, album: Album) -> float:
    sent = time.time()
    api.post(album.caption, album.photos)
    return (await_reply(api, album) - sent) * 1000


def time_reading(batches: list[list[bytes]]) -> list[float]:
    """Milliseconds from handing over each batch of photos to its last line of output.

    The files are named pipes, so one process reads every batch and none is begun early.
    """
    with tempfile.TemporaryDirectory() as folder:
        pipes = [Path(folder, str(place)) for place in range(sum(map(len, batches)))]
        for pipe in pipes:
            os.mkfifo(pipe)
        waiting = iter(pipes)
        times_ms = []
        command = [PROGRAM, "read", "--json", *pipes]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as reader:
            assert reader.stdout
            for batch in batches:
                begun = time.monotonic()
                for photo in batch:
                    next(waiting).write_bytes(photo)
                for _ in batch:
                    reader.stdout.readline()
                times_ms.append((time.monotonic() - begun) * 1000)
    return times_ms


def time_burst(api: Api, albums: list[Album]) -> dict[str, float]:
    """Posts all at once, and meanwhile times a light call."""

    def post(album: Album) -> None:
        Api(api.url, api.token).post(album.caption, album.photos, sender=album.booking)

    sent = time.time()
    calls_ms = []
    with ThreadPoolExecutor(10) as pool:
        posts = [pool.submit(post, album) for album in albums]
        while len(api.items("sheet/rows", limit=1000)) < ALBUMS + 1 + len(albums):
            for _ in range(10):
                begun = time.monotonic()
                api.session.get(f"{api.url}/api/v1/cases?reference={albums[0].booking}")
                calls_ms.append((time.monotonic() - begun) * 1000)
                time.sleep(0.05)
            if time.time() - sent > 600:
                raise SystemExit("the burst never finished")
    for posted in posts:
        posted.result()
    return {
        "albums": len(albums),
        "seconds": round(max(await_reply(api, album) for album in albums) - sent, 1),
        "api_p50_ms": round(statistics.median(calls_ms), 1),
        "api_max_ms": round(max(calls_ms), 1),
    }


def cpu_seconds(pid: int) -> float:
    """Of a process and all below it, PostgreSQL included."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    own = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return own + sum(cpu_seconds(int(child)) for child in children)


def idle_percent(pid: int) -> float:
    before = cpu_seconds(pid)
    time.sleep(IDLE_SECONDS)
    return (cpu_seconds(pid) - before) / IDLE_SECONDS * 100


def main() -> None:
    load_before = os.getloadavg()[0]
    albums = [make_album(serial) for serial in range(1 + ALBUMS + BURST)]
    timed = albums[: 1 + ALBUMS]
    first, *rest = (album.photos for album in timed)
    reading_ms = statistics.mean(time_reading([first, *rest])[1:])
    back_to_back_ms = time_reading([first, list(chain(*rest))])[1] / ALBUMS
    # Beside the program, since /tmp may be in memory, where fsync costs nothing.
    with (
        tempfile.TemporaryDirectory(dir=ROOT / "build") as folder,
        Server(Path(folder) / "data") as server,
    ):
        server.api.add_groups()
        for album in albums:
            server.api.book(album.booking)
        times_ms = [time_album(server.api, album) for album in timed][1:]
        album_ms = statistics.mean(times_ms)
        report = {
            "workload": "album",
            "load_before": round(load_before, 2),
            "photos_per_album": len(albums[0].photos),
            "album_ms": round(album_ms),
            "album_max_ms": round(max(times_ms)),
            "reading_ms": round(reading_ms),
            "reading_back_to_back_ms": round(back_to_back_ms),
            "ratio": round(album_ms / reading_ms, 2),
            "burst": time_burst(server.api, albums[1 + ALBUMS :]),
            "peak_memory_mb": server.memory_mb("VmHWM"),
            "idle_cpu_percent": round(idle_percent(server.process.pid), 2),
        }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
