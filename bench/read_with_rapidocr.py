"""Runs RapidOCR over photos, for photos.py to time."""

import argparse
import os


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--one-thread", action="store_true")
    parser.add_argument("photos", nargs="+")
    args = parser.parse_args()

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-not-found, import-untyped, unused-ignore]
    import rapidocr  # type: ignore[import-not-found, import-untyped, unused-ignore]

    onnxruntime.disable_telemetry_events()
    threads = {"EngineConfig.onnxruntime.intra_op_num_threads": 1} if args.one_thread else {}
    engine = rapidocr.RapidOCR(params={"Global.log_level": "error", **threads})
    for photo in args.photos:
        print(photo, engine(photo).txts)


if __name__ == "__main__":
    main()
