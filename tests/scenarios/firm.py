"""A trucking firm on the real program, whose clock moves when the test says so.

Each action returns once all that it set off has come to rest, so a test can also say what did not
happen.
"""

import re
import time
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from harness import OPENAPI, Api, Server, command, eventually

ZONE = ZoneInfo("Asia/Ho_Chi_Minh")
STEPS = OPENAPI["components"]["schemas"]["Step"]["enum"]
CUSTOMER, OTHER_CUSTOMER = "Demo Customer", "Other Customer"
STAFF = {
    "dispatcher": "fleet_dispatch",
    "documents": "documentation",
    "service": "customer_service",
    "accountant": "finance",
}

UNDER_WAY = """
    SELECT EXISTS (SELECT FROM inbox)
        OR EXISTS (SELECT FROM messages WHERE state IN ('received', 'reading'))
        OR EXISTS (SELECT FROM units WHERE node IS NOT NULL)
        OR EXISTS (SELECT FROM outbox WHERE state IN ('pending', 'sending'))
        OR EXISTS (SELECT FROM subscriptions WHERE due_at <= %s)"""


class Town:
    """One server for all the firms. libfaketime gives it, and it alone, the test's clock."""

    def __init__(self, folder, postgres, *options, server=Server):
        self.clock_file = folder / "clock"
        self.ahead = 0
        self.clock_file.write_text("+0")
        self.storage = ["--data", folder / "data", "--database-url", postgres.url]
        self.db = postgres.connect()
        [library] = Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
        faked = {
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(self.clock_file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_DISABLE_SHM": "1",
        }
        self.server = server(folder / "data", *self.storage[2:], *options, environment=faked)

    def now(self):
        return datetime.fromtimestamp(time.time() + self.ahead, ZONE)

    def advance(self, by):
        self.ahead += round(by.total_seconds())
        draft = self.clock_file.with_suffix(".new")
        draft.write_text(f"+{self.ahead}")
        draft.replace(self.clock_file)

    def rest(self):
        eventually(lambda: not self.db.execute(UNDER_WAY, [self.now()]).fetchone()[0])


class Firm(Api):
    def __init__(self, town):
        printed = command("tenant", "add", *town.storage).stdout
        super().__init__(town.server.url, re.search(r"shown only now: (\w+)", printed)[1])
        self.town = town
        # The earlier firms have closed down.
        town.db.execute("DELETE FROM subscriptions WHERE due_at IS NOT NULL")
        self.add_groups()
        self.call("PUT", "groups/office", json={"purpose": "office", "language": "en"})
        drivers = {"purpose": "drivers", "language": "en", "anyone_drives": True}
        self.call("PUT", "groups/drivers", json=drivers)
        for user, role in STAFF.items():
            self.call("PUT", f"users/{user}", json={"roles": [role]})
            self.call("PUT", "senders", json={"channel": "chat", "sender": user, "user": user})
        morning = (town.now() + timedelta(days=1)).replace(hour=6, minute=0, second=1)
        town.advance(morning - town.now())

    def act(self, method, path, expect=None, **body):
        response = self.call(method, path, expect, json=body)
        self.town.rest()
        return response.json() if response.content else None

    def switch_on_everything(self):
        self.act("PUT", "settings", steps=STEPS)

    def signed_in(self, user):
        return Api(self.url, self.call("POST", f"users/{user}/tokens").json()["token"])

    def wait(self, **how_long):
        self.town.advance(timedelta(**how_long))
        self.town.rest()

    def in_(self, **how_long):
        """A time as people type it into a form."""
        return f"{self.town.now() + timedelta(**how_long):%Y-%m-%d %H:%M}"

    def book(self, reference, kind="40HC", quantity=1, customer=CUSTOMER, **terms):
        super().book(reference, kind, quantity, customer)
        if terms:
            self.change(reference, **terms)
        self.town.rest()

    def import_file(self, *lines):
        report = self.call("POST", "bookings/import", data="\n".join(lines).encode()).json()
        assert report["problems"] == []
        self.town.rest()

    def change(self, booking, **terms):
        self.act("POST", "tasks", intent="order_change", case_id=self.case(booking)["id"])
        self.answer(self.task("change_order"), decision="change", **terms)

    def assign(self, reference, driver, move=0, **more):
        case = self.case(reference)
        path = f"cases/{case['id']}/moves/{case['moves'][move]['id']}/truck"
        self.act("PUT", path, driver=driver, **more)

    def say(self, text="", photos=(), **how):
        """Returns the message as Quayside then has it."""
        self.post(text, photos, **how)
        self.town.rest()
        return self.items("messages", limit=1)[0]

    def said(self, group="drivers"):
        """Quayside's own messages there, oldest first."""
        messages = self.items(f"chat/{group}/messages")
        return [one for one in reversed(messages) if one["direction"] == "out"]

    def replies(self, group="drivers"):
        return [one["text"] for one in self.said(group)]

    def open_tasks(self):
        return self.items("tasks", state="open")[::-1]

    def work(self):
        """Who has what to do."""
        return sorted((task["role"], task["subject"]) for task in self.open_tasks())

    def task(self, kind=None):
        """The one open task; or the one of that type or subject."""
        [task] = [one for one in self.open_tasks() if kind in (None, one["type"], one["subject"])]
        return self.call("GET", f"tasks/{task['id']}").json()

    def answer(self, task, expect=204, **form):
        """Fills in what the task has not."""
        return self.act("POST", f"tasks/{task['id']}/complete", expect, **task["prefill"] | form)

    def confirm(self, *boxes, expect=204):
        return self.answer(self.task("review_cont_seal"), expect, decision="approve", boxes=boxes)

    def stages(self, reference):
        return [move["stage"] for move in self.case(reference)["moves"]]

    def ledger(self, reference):
        entries = self.detail(reference)["ledger"]
        return [(one["kind"], one["amount"]) for one in entries if one["kind"] != "claimed"]


def doubts(task):
    return [doubt["code"] for doubt in task["doubts"]]


def notice(booking, box, seal):
    return f"Booking {booking}: container {box}, seal {seal}."
