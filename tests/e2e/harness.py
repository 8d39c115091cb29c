"""Runs the real program and talks to it as a client would."""

import csv
import io
import json
import os
import re
import signal
import subprocess
import time
import uuid
from pathlib import Path

import jsonschema
import requests

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ.get("QUAYSIDE_BIN", ROOT / "build/quayside")
OPENAPI = json.loads((ROOT / "build/share/openapi.json").read_text())
PATIENCE_S = int(os.environ.get("TEST_PATIENCE_S", "90"))


def eventually(look, seconds=PATIENCE_S, every_s=0.02):
    """Returns what `look` gives once that is true."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(every_s)
    return seen


def command(*words, check=True):
    """The timeout is only for a program that never ends, as on an endless model."""
    words = [PROGRAM, *words]
    return subprocess.run(words, capture_output=True, text=True, check=check, timeout=600)


class Server:
    listen = "127.0.0.1:0"
    log = None

    def __init__(self, data, *options, environment=None):
        self.environment = os.environ | (environment or {})
        self.data = data
        self.options = options
        self.start()

    def start(self):
        words = [PROGRAM, "serve", "--data", self.data, "--listen", self.listen, *self.options]
        self.process = subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=self.log, text=True, env=self.environment
        )
        self.printed = ""
        while "API token" not in self.printed:
            line = self.process.stdout.readline()
            assert line, "the server did not start"
            self.printed += line
        self.url = re.search(r"Listening on (\S+)", self.printed)[1]
        self.api = Api(self.url, (self.data / "admin.token").read_text().strip())

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait()

    def kill(self):
        self.stop(signal.SIGKILL)

    def memory_mb(self, measure):
        """`VmRSS` is what the process holds now, and `VmHWM` the most that it has."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{measure}:\s+(\d+)", status)[1]) // 1024

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def new_tenant(self):
        """A tenant of its own, with the demo's two groups."""
        printed = command("tenant", "add", "--data", self.data).stdout
        api = Api(self.url, re.search(r"token, shown only now: (\w+)", printed)[1])
        api.add_groups()
        api.tenant = re.search(r"Added the tenant (\S+)", printed)[1]
        return api


def check_against_openapi(method, path, response):
    """Every answer that a test gets must be one that the OpenAPI file describes."""
    for pattern, operations in OPENAPI["paths"].items():
        if method.lower() in operations and re.fullmatch(re.sub(r"{\w+}", "[^/]+", pattern), path):
            described = operations[method.lower()]["responses"]
            break
    else:
        assert response.status_code in (404, 405)
        described = {}
    problem = OPENAPI["components"]["responses"]["problem"]
    answer = problem if response.status_code >= 400 else described[str(response.status_code)]
    if "content" not in answer:
        return
    kind = response.headers["Content-Type"].split(";")[0]
    schema = answer["content"][kind]["schema"] | {"components": OPENAPI["components"]}
    if kind.endswith("json"):
        jsonschema.Draft202012Validator(schema).validate(response.json())


class Api:
    def __init__(self, url, token):
        self.url = url
        self.token = token
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {token}"

    def call(self, method, path, expect=None, **options):
        path = path if path.startswith("/") else f"/api/v1/{path}"
        response = self.session.request(method, self.url + path, timeout=120, **options)
        check_against_openapi(method, path, response)
        assert response.status_code == expect if expect else response.ok, response.text
        return response

    def items(self, path, **query):
        return self.call("GET", path, params=query).json()["items"]

    def add_groups(self):
        self.call("PUT", "groups/drivers", json={"purpose": "drivers", "anyone_drives": True})
        customer = {"purpose": "customer", "customer": "Demo Customer", "language": "en"}
        self.call("PUT", "groups/customer", json=customer)

    def book(self, reference, kind="40HC", quantity=1, customer="Demo Customer", expect=200):
        file = f"Booking,Customer,Type,Quantity\n{reference},{customer},{kind},{quantity}\n"
        return self.call("POST", "bookings/import", expect, data=file.encode()).json()

    def post(
        self, text="", photos=(), id=None, sender="driver", group="drivers", expect=202, **more
    ):
        fields = {"id": id or str(uuid.uuid4()), "sender": sender, "text": text, **more}
        parts = [(name, (None, value)) for name, value in fields.items()]
        parts += [("photo", (f"{i}.jpg", photo)) for i, photo in enumerate(photos)]
        return self.call("POST", f"chat/{group}/messages", expect, files=parts).json()

    def case(self, reference):
        [case] = self.items("cases", reference=reference)
        return case

    def detail(self, reference):
        return self.call("GET", f"cases/{self.case(reference)['id']}").json()

    def moves(self, reference):
        return [(move["container"], move["seal"]) for move in self.case(reference)["moves"]]

    def told(self, reference=""):
        """What the customer's group has been told, oldest first."""
        messages = self.items("chat/customer/messages", q=reference)
        return [message["text"] for message in reversed(messages) if message["direction"] == "out"]

    def sheet(self, reference):
        rows = csv.DictReader(io.StringIO(self.call("GET", "sheet.csv").text))
        return [(row["Container"], row["Seal"]) for row in rows if row["Booking"] == reference]

    def await_task(self):
        [task] = eventually(lambda: self.items("tasks", state="open"))
        return task

    def approve(self, task, *boxes, expect=204):
        answer = {"decision": "approve", "boxes": boxes}
        return self.call("POST", f"tasks/{task['id']}/complete", expect, json=answer)
