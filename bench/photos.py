#!/usr/bin/env python3
"""Compares the CPU time of `quayside read` with RapidOCR's, on the same photos.

Our time includes start-up and the decoder processes. RapidOCR's leaves out its start-up and its
first photo. `cpu_ratio` is its time over ours, at its default settings, on the set where we lead
by less. Those settings use every core, so it is also timed on one thread, where it wastes less.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import IO, TypeVar

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
QUAYSIDE = Path(os.environ.get("QUAYSIDE_BIN", ROOT / "build/quayside"))
T = TypeVar("T")


def apart(work: Callable[..., T], *arguments: object) -> T:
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


def cost(command: list[str | Path], stdin: IO[bytes] | None = None) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    child = subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def rapidocr_seconds(photos: list[Path], params: dict[str, int]) -> float:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-not-found, import-untyped, unused-ignore]
    import rapidocr  # type: ignore[import-not-found, import-untyped, unused-ignore]

    onnxruntime.disable_telemetry_events()
    engine = rapidocr.RapidOCR(params={"Global.log_level": "error", **params})
    engine(photos[0])
    start = time.process_time()
    for photo in photos:
        engine(photo)
    return time.process_time() - start


def compare(photos: list[Path]) -> dict[str, float]:
    ours, reader_mb = cost([QUAYSIDE, "read", "--json", "--threads", "1", *photos])
    with max(photos, key=lambda photo: photo.stat().st_size).open("rb") as largest:
        _, decoder_mb = cost([QUAYSIDE.with_name("quayside-decode"), "pixels", "2048"], largest)
    theirs = apart(rapidocr_seconds, photos, {})
    one_thread = apart(
        rapidocr_seconds, photos, {"EngineConfig.onnxruntime.intra_op_num_threads": 1}
    )
    return {
        "photos": len(photos),
        "cpu_ms": round(1000 * ours / len(photos)),
        "rapidocr_cpu_ms": round(1000 * theirs / len(photos)),
        "rapidocr_one_thread_cpu_ms": round(1000 * one_thread / len(photos)),
        "cpu_ratio": round(theirs / ours, 2),
        "peak_memory_mb": round(reader_mb + decoder_mb),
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
