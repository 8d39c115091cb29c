"""Plays a day of 150 containers, and one of 1,500, on a tenant that has 100,000 old cases.

The server is the real one, driven over HTTP on the scenario tests' clock, with containers and seals
only. The photos are tiny files whose readings are stored beforehand, so the cost is that of all but
the reader, which has a benchmark of its own. How drivers behave is a model: see the shares below.
"""

import argparse
import hashlib
import json
import os
import random
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from firm import CUSTOMER, Firm, Town, notice
from numbers_and_photos import container
from outside_postgres import OutsidePostgres

OLD_CASES = 100_000
TRIP_HOURS = (7, 10, 13, 16)
CAPTIONED = 0.2
# As measured on real photos. Half of the rest lack their check digit.
DOORS_ACCEPTED = 0.916
# A guess, for want of real seal photos. Half of the rest are misread.
SEALS_CLEAR = 0.9
CHATTER = ("ok a", "kẹt xe quá", "tới kho rồi", "ăn cơm chưa mn", "đang chờ đóng hàng")


@dataclass
class Trip:
    driver: str
    plate: str
    hour: int
    # Where its dispatcher puts assignments: in the "chat", or in the file by "hour" or by "day".
    told_by: str
    booking: str
    box: str
    seal: str
    album: str = ""


def plan_trips(count: int, first: int, chance: random.Random) -> list[Trip]:
    """Bookings have one to five boxes, and each driver up to four trips."""
    bookings = [f"SGN{first + i:07}" for i in range(count) for _ in range(chance.randint(1, 5))]
    bookings = chance.sample(bookings[:count], count)
    trips = []
    for i, booking in enumerate(bookings):
        truck, serial = i // len(TRIP_HOURS), first + i
        trips.append(
            Trip(
                driver=f"driver {first + truck}",
                plate=f"51C{first + truck:05}",
                hour=TRIP_HOURS[i % len(TRIP_HOURS)],
                told_by=("chat", "hour", "day")[truck % 3],
                booking=booking,
                box=container(serial),
                seal=f"QS{4000000 + 1237 * serial}",
            )
        )
    return trips


def booking_rows(trips: list[Trip], day: str) -> Iterator[str]:
    yield "Booking,Customer,Type,Driver,Pickup date"
    for trip in trips:
        planned = {"chat": "", "hour": f"{day} {trip.hour}:00", "day": day}[trip.told_by]
        yield f"{trip.booking},{CUSTOMER},40HC,{trip.driver if planned else ''},{planned}"


def readings_of(trip: Trip, chance: random.Random) -> list[dict[str, Any]]:
    accepted, clear = chance.random() < DOORS_ACCEPTED, chance.random() < SEALS_CLEAR
    box = trip.box if accepted or chance.random() < 0.5 else trip.box[:10]
    seal = trip.seal if clear or chance.random() < 0.5 else "QS9" + trip.seal[3:]
    return [
        {
            "containers": [
                {"number": box, "accepted": accepted, "confidence": 0.6 + 0.39 * accepted}
            ]
        },
        {"seals": [{"number": seal, "clear": clear, "confidence": 0.6 + 0.39 * clear}]},
    ]


class Day:
    def __init__(self, firm: Firm, trips: list[Trip], answering: float) -> None:
        self.firm, self.trips, self.answering = firm, trips, answering
        self.chance = random.Random(len(trips))
        self.messages = 0
        self.office: set[int] = set()
        self.last_question = self.sql("SELECT coalesce(max(id), 0) FROM chat_messages")[0][0]

    def sql(self, query: str, *values: object) -> list[Any]:
        cursor = self.firm.town.db.execute(query, values)
        return list(cursor.fetchall()) if cursor.description else []

    def post(self, text: str, sender: str, **more: object) -> str:
        self.messages += 1
        return str(self.firm.post(text, sender=sender, **more)["id"])

    def post_album(self, trip: Trip) -> None:
        photos = [f"{trip.box} {part}".encode() for part in ("door", "seal")]
        for photo, reading in zip(photos, readings_of(trip, self.chance), strict=True):
            self.sql(
                "INSERT INTO evidence SELECT max(id), %s, %s, %s FROM tenants",
                hashlib.sha256(photo).hexdigest(),
                len(photo),
                json.dumps(reading),
            )
        captioned = self.chance.random() < CAPTIONED
        caption = f"bk {trip.booking} seal {trip.seal}" if captioned else ""
        trip.album = self.post(caption, trip.driver, photos=photos)

    def answer_questions(self) -> None:
        """A driver who answers does so truthfully, and quotes the question."""
        by_album = {trip.album: trip for trip in self.trips}
        questions = self.sql(
            "SELECT id, external_id, quoted, text FROM chat_messages"
            " WHERE (group_name, direction) = ('drivers', 'out') AND id > %s ORDER BY id",
            self.last_question,
        )
        for self.last_question, key, album, text in questions:
            trip = by_album.get(album)
            if trip is None or self.chance.random() >= self.answering:
                continue
            numbers = f"cont {trip.box} seal {trip.seal}"
            is_right = trip.box in text and trip.seal in text
            if "Which booking" in text:
                reply = trip.booking if is_right else f"bk {trip.booking} {numbers}"
            else:
                reply = "ok" if is_right else numbers
            self.post(reply, trip.driver, quoted=key)

    def clear_the_office(self) -> None:
        """Whatever is open when the drivers' ten minutes are over has reached the office."""
        by_album = {trip.album: trip for trip in self.trips}
        while tasks := self.firm.items("tasks", state="open", limit=1000):
            for task in tasks:
                self.office.add(task["id"])
                posted = "SELECT external_id FROM messages WHERE id = %s"
                trip = by_album.get(self.sql(posted, task["message"]["id"])[0][0])
                form: dict[str, object]
                if task["type"] == "choose_booking":
                    form = (
                        {"decision": "assign", "reference": trip.booking}
                        if trip
                        else {"decision": "dismiss"}
                    )
                elif trip:
                    form = {
                        "decision": "approve",
                        "boxes": [{"container": trip.box, "seal": trip.seal}],
                    }
                else:
                    form = {"decision": "reject"}
                self.firm.call("POST", f"tasks/{task['id']}/complete", json=form)
            self.firm.town.rest()

    def play_hour(self, hour: int) -> None:
        firm, now = self.firm, self.firm.town.now()
        trips = [trip for trip in self.trips if trip.hour == hour]
        firm.wait(seconds=(now.replace(hour=hour, minute=0) - now).total_seconds())
        self.answer_questions()
        for trip in trips:
            if trip.told_by == "chat":
                self.post(f"xe {trip.plate} chạy bk {trip.booking}", "dispatcher")
        firm.town.rest()
        firm.wait(minutes=40)
        for trip in trips:
            self.post_album(trip)
        firm.town.rest()
        self.answer_questions()
        for trip in trips * 2:
            self.post(self.chance.choice(CHATTER), trip.driver)
        firm.town.rest()
        firm.wait(minutes=10)
        self.clear_the_office()


def cpu_seconds(town: Town, postgres: OutsidePostgres) -> float:
    """Of the server and of PostgreSQL, but for the backend that serves this script."""
    master = postgres.process.pid
    children = Path(f"/proc/{master}/task/{master}/children").read_text().split()
    pids = {town.server.process.pid, *map(int, children)} - {town.db.info.backend_pid}
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(one[11]) + int(one[12]) for one in fields) / os.sysconf("SC_CLK_TCK")


def play(
    firm: Firm, postgres: OutsidePostgres, count: int, first: int, answering: float
) -> dict[str, float]:
    now = firm.town.now()
    firm.wait(seconds=((now + timedelta(days=1)).replace(hour=6) - now).total_seconds())
    trips = plan_trips(count, first, random.Random(count))
    for trip in trips[:: len(TRIP_HOURS)]:
        firm.call("PUT", f"drivers/{trip.driver}", json={"plate": trip.plate})
    firm.import_file(*booking_rows(trips, f"{firm.town.now():%d/%m/%Y}"))
    day = Day(firm, trips, answering)
    [(tasks_before, told_before)] = day.sql(
        "SELECT (SELECT count(*) FROM human_tasks), coalesce(max(id), 0) FROM chat_messages"
    )
    before = cpu_seconds(firm.town, postgres)
    for hour in TRIP_HOURS:
        day.play_hour(hour)
    spent = cpu_seconds(firm.town, postgres) - before

    told = "SELECT text FROM chat_messages WHERE group_name = 'customer' AND id > %s"
    texts = [text for (text,) in day.sql(told, told_before)]
    right = {notice(trip.booking, trip.box, trip.seal) for trip in trips}
    harmless = right | {
        f"Booking {one.booking}: container {one.box}, seal to follow." for one in trips
    }
    opened = day.sql("SELECT count(*) FROM human_tasks")[0][0] - tasks_before
    return {
        "containers": count,
        "messages": day.messages,
        "cpu_ms_per_message": round(1000 * spent / day.messages, 2),
        "tasks_opened_per_100": round(100 * opened / count, 1),
        "office_tasks_per_100": round(100 * len(day.office) / count, 1),
        "told": len(right & set(texts)),
        "told_wrong": sum(text not in harmless for text in texts),
        "told_twice": len(texts) - len(set(texts)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answering", type=float, default=0.95, help="questions that are answered")
    parser.add_argument("--old-cases", type=int, default=OLD_CASES)
    parser.add_argument("--containers", type=int, nargs="+", default=[150, 1500])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cluster:
        postgres = OutsidePostgres(cluster)
        town = Town(Path(folder), postgres)
        try:
            firm = Firm(town)
            firm.import_file(
                "Booking,Customer,Type,Container,Seal,Status",
                *(
                    f"OLD{i:07},{CUSTOMER},40HC,{container(i % 4000)},OS{i:07},done"
                    for i in range(options.old_cases)
                ),
            )
            town.db.execute("VACUUM ANALYZE")
            days, first = [], 1
            for count in options.containers:
                days.append(play(firm, postgres, count, first, options.answering))
                print(days[-1], flush=True)
                first += count
        finally:
            town.server.stop()
            postgres.stop()
    ratio = days[-1]["cpu_ms_per_message"] / days[0]["cpu_ms_per_message"]
    print(json.dumps({"old_cases": options.old_cases, "days": days, "cost_ratio": round(ratio, 2)}))


if __name__ == "__main__":
    main()
