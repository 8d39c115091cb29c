"""Times events on their way to three subscribers, and counts the calls of 1,000 sheet updates.

The events are those of a real import, and each run replays them all. A webhook and NATS take them
alone, and then beside a webhook that fails until both are done. That one must then catch up.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from counterparts.faults import outage
from counterparts.google import Google, Tab, key_file
from counterparts.subscribers import Nats, Webhook, is_in_order
from harness import ROOT, Api, Server, eventually
from numbers_and_photos import container

CUSTOMER = "Demo Customer"
# A booking's events are its opening and one for each move.
MOVES_EACH = 19
SLOWDOWN_MAX = 1.2
CALLS_MAX = 50
PATIENCE_S = 1800


def connect(api: Api, name: str, kind: str, settings: dict[str, Any]) -> None:
    api.call("PUT", f"connectors/{name}", json={"kind": kind, "settings": settings})


def make_events(api: Api, count: int) -> int:
    """Returns how many there are, once the server has come to rest."""
    connect(api, "count", "pull", {})
    rows = [
        f"BK{100_000 + n},{CUSTOMER},40HC,{MOVES_EACH}" for n in range(count // (MOVES_EACH + 1))
    ]
    file = "\n".join(["Booking,Customer,Type,Quantity", *rows]).encode()
    api.session.post(f"{api.url}/api/v1/bookings/import", data=file).raise_for_status()
    made = 0
    while api.call("GET", "connectors/count").json()["feed"]["lag"]:
        pulled = api.session.post(f"{api.url}/api/v1/connectors/count/pull", json={"limit": 1000})
        ids = [event["id"] for event in pulled.json()["items"]]
        api.call("POST", "connectors/count/ack", json={"ids": ids})
        made += len(ids)
    api.call("DELETE", "connectors/count")
    return made


def require_whole(name: str, events: list[dict[str, Any]], count: int) -> None:
    if len({event["id"] for event in events}) != count or not is_in_order(events):
        raise SystemExit(f"{name} did not get every event in order")


def deliver(api: Api, folder: Path, count: int, with_failing: bool) -> dict[str, float]:
    """The seconds until each healthy subscriber had all."""
    with (
        tempfile.TemporaryDirectory(dir=folder) as store,
        Nats(Path(store)) as broker,
        Webhook() as healthy,
        Webhook() as failing,
    ):
        broker.add_stream()
        failing.faults.lasting["post"] = outage
        links = {"failing": ("webhook", failing)} if with_failing else {}
        links |= {"webhook": ("webhook", healthy), "nats": ("nats", broker)}
        for name, (kind, subscriber) in links.items():
            connect(api, name, kind, subscriber.settings())
        begun = time.time()
        for name in links:
            api.call("POST", f"connectors/{name}/replay", json={"from": "2000-01-01 00:00"})
        eventually(
            lambda: len(healthy.events) >= count and broker.count() >= count, PATIENCE_S, 0.5
        )
        if with_failing:
            if not failing.requests or failing.events:
                raise SystemExit("the third subscriber did not fail")
            failing.faults.lasting.clear()
            eventually(lambda: len(failing.events) >= count, PATIENCE_S, 0.5)
            require_whole("the failing webhook", failing.events, count)
        for name in links:
            api.call("DELETE", f"connectors/{name}")
        messages = broker.messages()
        require_whole("the webhook", healthy.events, count)
        require_whole("NATS", [json.loads(message.data) for message in messages], count)
        stored_at = messages[-1].metadata.timestamp.timestamp()
        return {"webhook": healthy.last_at - begun, "nats": stored_at - begun}


def update_sheet(api: Api, google: Google, count: int) -> dict[str, float]:
    """Each update is a driver's message, and puts a container and a seal into one row."""
    boxes = [
        (f"BK{1000 + n // 5}", container(n), f"QS{5_000_000 + 1111 * n}") for n in range(count)
    ]
    header = ["Booking", "Customer", "Type", "Container", "Seal"]
    tab = Tab("Plan", header, *[[booking, CUSTOMER, "40HC"] for booking, _, _ in boxes])
    settings = {"spreadsheet": google.share(tab).id, "key": key_file(), "mode": "write"}
    connect(api, "sheet", "google_sheets", settings)
    eventually(lambda: api.call("GET", "connectors/sheet/sheet").json()["import"], PATIENCE_S, 0.5)
    begun = time.monotonic()
    for booking, box, seal in boxes:
        api.post(f"bk {booking} cont {box} seal {seal}", sender=box[4:])

    def is_done() -> bool:
        is_right = sorted(tab.columns("Booking", "Container", "Seal")) == sorted(boxes)
        return is_right and not api.call("GET", "connectors/sheet").json()["backlog"]

    eventually(is_done, PATIENCE_S, 0.5)
    if google.complaints:
        raise SystemExit(f"Google would have refused: {google.complaints[0]}")
    seconds = round(time.monotonic() - begun, 1)
    return {"updates": count, "api_calls": len(google.requests), "seconds": seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--updates", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=1, help="each time is the median of so many")
    asked = parser.parse_args()
    load_before = round(os.getloadavg()[0], 2)
    # Beside the program, since /tmp may be in memory, where fsync costs nothing.
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as name, Google(has_quota=True) as google:
        folder = Path(name)
        settings = {"private_hosts": ["127.0.0.1"], "connectors": google.settings()}
        (folder / "settings.json").write_text(json.dumps(settings))
        with Server(folder / "data", "--settings", folder / "settings.json") as server:
            count = make_events(server.api, asked.events)
            sheet = update_sheet(api := server.new_tenant(), google, asked.updates)
            api.call("DELETE", "connectors/sheet")
            runs = [deliver(server.api, folder, count, n % 2 == 1) for n in range(2 * asked.rounds)]
    figures = {}
    for name in "webhook", "nats":
        alone, beside = (statistics.median(run[name] for run in runs[n::2]) for n in (0, 1))
        figures[name] = {
            "alone_seconds": round(alone, 1),
            "beside_failing_seconds": round(beside, 1),
            "ratio": round(beside / alone, 2),
        }
    outcome = {"workload": "events", "load_before": load_before, "events": count}
    print(json.dumps(outcome | figures | {"sheet": sheet}))
    is_slow = any(figure["ratio"] > SLOWDOWN_MAX for figure in figures.values())
    sys.exit(is_slow or sheet["api_calls"] > CALLS_MAX)


if __name__ == "__main__":
    main()
