"""A firm that connects things, on a server whose clock the test moves."""

import json
from datetime import timedelta

from counterparts.google import key_file
from firm import Firm, Town
from harness import ROOT, Server, eventually
from operating import Operator

MCP_SERVERS = ROOT / "tests/connectors/mcp_servers"
REFERENCE_SERVER = MCP_SERVERS / "node_modules/@modelcontextprotocol/server-everything"
QUICK = {"sheet_poll_ms": 1000, "sheet_spacing_ms": 100}


class LastingServer(Server):
    """Keeps its address across restarts, and its log in a file."""

    def start(self):
        self.log_path = self.data.parent / "log"
        with self.log_path.open("a") as self.log:
            super().start()
        self.listen = self.url.removeprefix("http://")


class LinkedTown(Town):
    def __init__(self, folder, postgres, google, **settings):
        self.google, self.postgres = google, postgres
        self.gate_log = folder / "gate.log"
        commands = {
            "reference": ["node", f"{REFERENCE_SERVER}/dist/index.js", "stdio"],
            "gate": ["node", f"{MCP_SERVERS}/gate.js", "stdio", str(self.gate_log)],
            "absent": [str(folder / "absent")],
        }
        connectors = QUICK | google.settings() | {"mcp_commands": commands} | settings
        file = folder / "settings.json"
        file.write_text(json.dumps({"private_hosts": ["127.0.0.1"], "connectors": connectors}))
        super().__init__(folder, postgres, "--settings", file, server=LastingServer)
        google.clock = lambda: self.now().timestamp()

    def traces(self, secret):
        """The tables that hold it, and the log."""
        tables = self.db.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        search = "SELECT FROM {} AS r WHERE strpos(r::text, %s) > 0 LIMIT 1"
        found = [t for [t] in tables if self.db.execute(search.format(t), [secret]).rowcount]
        return found + ["log"] * (secret in self.server.log_path.read_text())


class LinkedFirm(Firm, Operator):
    def connect(self, name, kind, expect=200, **settings):
        body = {"kind": kind, "settings": settings}
        return self.call("PUT", f"connectors/{name}", expect, json=body).json()

    def link(self, name):
        return self.call("GET", f"connectors/{name}").json()

    def test(self, name):
        tested = self.call("POST", f"connectors/{name}/test").json()
        return tested["works"], tested["detail"]

    def calls(self, name):
        """The audit, oldest first."""
        return self.items("connector-calls", connector=name, limit=200)[::-1]

    def problems(self, name):
        return [call["problem"] for call in self.calls(name) if call["problem"]]

    def sends(self, kind):
        return [one for one in self.items("sends", limit=200)[::-1] if one["destination"] == kind]

    def until(self, look, minutes=1):
        """Waits while the clock runs fast, so that each backoff is soon over."""
        return eventually(lambda: look() or self.skip(minutes=minutes), every_s=0.25)

    def skip(self, **how_long):
        self.town.advance(timedelta(**how_long))

    def incident(self):
        [incident] = self.until(lambda: self.items("incidents"))
        return incident

    def retry(self, incident):
        self.act("POST", f"incidents/{incident['id']}/retry", 204)

    def connect_sheet(self, spreadsheet, **settings):
        """Returns the report of its first reading."""
        given = {"spreadsheet": spreadsheet.id, "key": key_file(), "mode": "write"} | settings
        self.connect("sheet", "google_sheets", **{k: v for k, v in given.items() if v is not None})
        return self.reconcile()

    def reconcile(self):
        """Returns the report, once what it mends has been written."""
        url = f"{self.url}/api/v1/connectors/sheet/sheet"
        eventually(lambda: self.session.post(url, timeout=120).ok, every_s=0.1)
        report = self.call("GET", "connectors/sheet/sheet").json()
        self.town.rest()
        return report

    def bill(self, reference, box, freight, customer="Demo Customer"):
        """Runs a booking up to its debit note, and returns that entry of the ledger."""
        self.act("PUT", "settings", steps=["transport", "costs", "billing"], bill_wait_minutes=0)
        self.book(reference, customer=customer)
        self.say(f"bk {reference} cont {box} seal QS{box[-7:]} đã hạ bãi")
        draft = self.task("debit_note")
        self.answer(draft, freight=[draft["prefill"]["freight"][0] | {"amount": freight}])
        return self.items("ledger", kind="debit_note")[0]
