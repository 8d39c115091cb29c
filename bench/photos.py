#!/usr/bin/env python3
"""Compares the CPU time of `quayside read` with RapidOCR's, on the same photos.

Both are timed alike: a process that reads one photo to warm up and then the set, less a process
that reads only that one. So start-up is left out, and is given apart. Decoding counts, ours in
child processes. `cpu_ratio` is RapidOCR's time over ours, at its default settings, on the set where
we lead by less. Those settings use every core, so it is also timed on one thread, where it wastes
less.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import IO, NamedTuple

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
QUAYSIDE = Path(os.environ.get("QUAYSIDE_BIN", ROOT / "build/quayside"))
WARM_UP = ROOT / "samples/clean-door.jpg"
Command = list[str | Path]
RAPIDOCR: Command = [sys.executable, ROOT / "bench/read_with_rapidocr.py"]


class Cost(NamedTuple):
    start_ms: float
    photo_ms: float
    peak_mb: float


def apart[T](work: Callable[..., T], *arguments: object) -> T:
    """Runs in another process. A child inherits its parent's peak memory, so ours must stay low."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(work, *arguments).result()


def enlarge(photos: list[Path], folder: Path) -> list[Path]:
    for photo in photos:
        image = Image.open(photo)
        scale = (12e6 / (image.width * image.height)) ** 0.5
        size = round(image.width * scale), round(image.height * scale)
        image.resize(size, Image.Resampling.BICUBIC).save(folder / photo.name, quality=92)
    return [folder / photo.name for photo in photos]


def cost(command: Command, stdin: IO[bytes] | None = None) -> tuple[float, float]:
    """CPU milliseconds and peak megabytes."""
    child = subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return 1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss / 1024


def measure(reader: Command, photos: list[Path]) -> Cost:
    start_ms, _ = cost([*reader, WARM_UP])
    total_ms, peak_mb = cost([*reader, WARM_UP, *photos])
    return Cost(start_ms, (total_ms - start_ms) / len(photos), peak_mb)


def compare(photos: list[Path]) -> dict[str, float]:
    ours = measure([QUAYSIDE, "read", "--json", "--threads", "1"], photos)
    theirs = measure(RAPIDOCR, photos)
    one_thread = measure([*RAPIDOCR, "--one-thread"], photos)
    with max(photos, key=lambda photo: photo.stat().st_size).open("rb") as largest:
        _, decoder_mb = cost([QUAYSIDE.with_name("quayside-decode"), "pixels", "2048"], largest)
    return {
        "photos": len(photos),
        "cpu_ms": round(ours.photo_ms),
        "rapidocr_cpu_ms": round(theirs.photo_ms),
        "rapidocr_one_thread_cpu_ms": round(one_thread.photo_ms),
        "cpu_ratio": round(theirs.photo_ms / ours.photo_ms, 2),
        "start_cpu_ms": round(ours.start_ms),
        "rapidocr_start_cpu_ms": round(theirs.start_ms),
        "peak_memory_mb": round(ours.peak_mb + decoder_mb),
        "rapidocr_peak_memory_mb": round(theirs.peak_mb),
    }


def spread(photos: list[Path], count: int) -> list[Path]:
    return photos[:: max(1, len(photos) // count)][:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT.parent / "shared/photos")
    parser.add_argument(
        "--count", type=int, default=40, help="photos, taken evenly from the folder"
    )
    args = parser.parse_args()
    photos = spread(sorted(args.folder.glob("*.jpg")), max(1, args.count))
    if not photos:
        sys.exit(f"{args.folder} holds no .jpg photos; name a folder that does")

    results = {}
    with tempfile.TemporaryDirectory() as folder:
        large = apart(enlarge, spread(photos, max(1, args.count // 2)), Path(folder))
        for name, files in (("small", photos), ("12_megapixel", large)):
            results[name] = compare(files)
            print(name, results[name], flush=True)
    summary = {
        "cpu_ratio": min(result["cpu_ratio"] for result in results.values()),
        "peak_memory_mb": max(result["peak_memory_mb"] for result in results.values()),
    }
    print(json.dumps({"benchmark": "photos", **summary, **results}))


if __name__ == "__main__":
    main()
