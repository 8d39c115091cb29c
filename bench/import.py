"""Times the import of 5,000 and of 50,000 rows: live and history, CSV and xlsx.

Each import has a new server and database to itself, and is timed as one HTTP call. The small one is
the median of three. Arguments such as `live_csv` choose among the four.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from booking_files import as_csv, as_workbook, ledger
from harness import ROOT, Server

FEW, MANY = 5_000, 50_000
RATIO_MAX = 12


def time_import(file: bytes, outcome: str, rows: int) -> float:
    # Beside the program, since /tmp may be in memory, where fsync costs nothing.
    with (
        tempfile.TemporaryDirectory(dir=ROOT / "build") as folder,
        Server(Path(folder) / "data") as server,
    ):
        begun = time.monotonic()
        answer = server.api.session.post(f"{server.url}/api/v1/bookings/import", data=file)
        seconds = time.monotonic() - begun
    if answer.json().get(outcome) != (rows + 2) // 3 or answer.json()["problems"]:
        raise SystemExit(f"not every row was imported: {answer.text[:500]}")
    return seconds


def measure(name: str) -> dict[str, float]:
    kind, form = name.split("_")
    outcome, first_day = ("created", 2) if kind == "live" else ("history", -365)
    write = as_csv if form == "csv" else as_workbook
    small = write(ledger(FEW, first_day, 365))
    few = statistics.median(time_import(small, outcome, FEW) for _ in range(3))
    many = time_import(write(ledger(MANY, first_day, 365)), outcome, MANY)
    return {
        "few_seconds": round(few, 2),
        "many_seconds": round(many, 2),
        "ratio": round(many / few, 1),
    }


def main() -> None:
    load_before = round(os.getloadavg()[0], 2)
    names = sys.argv[1:] or ["live_csv", "live_xlsx", "history_csv", "history_xlsx"]
    figures = {name: measure(name) for name in names}
    print(
        json.dumps(
            {"workload": "import", "load_before": load_before, "rows": [FEW, MANY], **figures}
        )
    )
    sys.exit(any(figure["ratio"] > RATIO_MAX for figure in figures.values()))


if __name__ == "__main__":
    main()
