"""Nodes that die or hang lose nothing, and commit nothing twice."""

import collections
import contextlib
import itertools
import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from bpmn import catch, straight, task, timer
from cluster import IDLE_JOB, SPIN, one
from harness import eventually
from numbers_and_photos import container
from working import activation

WAITING_FOR_LOCK = "SELECT count(*) FROM pg_locks WHERE relation = %s::regclass AND NOT granted"
NODE_OF = "SELECT node FROM units WHERE id = %s"
STEPS = ["before", "wait", "count", "after"]
TRIP = straight(
    task("before", job=IDLE_JOB),
    catch("wait", timer("PT1S")),
    task("count"),
    task("after", job=IDLE_JOB),
    id="trip",
)


def report(serial):
    return f"bk SGN{1000 + serial} cont {container(serial)} seal QS{4471000 + serial}"


def check_told_once(admin, serials):
    for serial in serials:
        booking, numbers = f"SGN{1000 + serial}", (container(serial), f"QS{4471000 + serial}")
        eventually(lambda: admin.told(booking) and admin.sheet(booking) == [numbers])  # noqa: B023
        assert admin.moves(booking) == [numbers, (None, None)]
        assert len(admin.told(booking)) == 1


@pytest.mark.parametrize("fault", ["kill", "pause"])
def test_a_job_a_timer_a_send_and_a_message_in_hand_are_taken_over(add_node, postgres, db, fault):
    first = add_node()
    admin = first.api
    admin.add_groups()
    for serial in (1, 2):
        admin.book(f"SGN{1000 + serial}", quantity=2)
    spinning = admin.run(SPIN)
    admin.signal("go")
    eventually(lambda: one(db, NODE_OF, spinning) == 1)

    # The test's locks hold the node in the middle of a send, and of intake's transaction.
    with postgres.connect() as holder, holder.transaction():
        holder.execute("LOCK sheet_rows IN EXCLUSIVE MODE")
        admin.post(report(1))
        eventually(lambda: one(db, WAITING_FOR_LOCK, "sheet_rows"))
        holder.execute("LOCK messages IN EXCLUSIVE MODE")
        admin.post(report(2))
        eventually(lambda: one(db, WAITING_FOR_LOCK, "messages"))
        timed = admin.run(straight(catch("wait", timer("PT2S"))))
        getattr(first, fault)()

    second = add_node()
    admin = second.api
    admin.await_end(timed)
    eventually(lambda: one(db, NODE_OF, spinning) == 2)
    check_told_once(admin, [1, 2])
    if fault == "pause":
        assert any("has hung" in line["message"] for line in second.logged())
        first.resume()
        eventually(lambda: one(db, "SELECT count(*) FROM live_nodes()") == 2)
        admin = first.api
    admin.operate(spinning, "variables", variables={"stop": True})
    admin.await_end(spinning)
    check_told_once(admin, [1, 2])
    assert admin.items("incidents") == []


def test_an_instance_that_never_rests_on_one_node_obeys_another(add_node, db):
    first, second = add_node(), add_node()
    for _ in range(20):
        spinning = first.api.run(SPIN)
        first.api.signal("go")
        eventually(lambda: one(db, NODE_OF, spinning))  # noqa: B023
        for serial, node in enumerate([first, second] * 5):
            node.api.operate(spinning, "variables", variables={"serial": serial})
        second.api.operate(spinning, "cancel")


class Load:
    """Clients that call any node, and repeat a call elsewhere until one answers it."""

    def __init__(self, nodes):
        self.nodes = nodes
        self.serials = itertools.count()
        self.starting, self.working = threading.Event(), threading.Event()
        self.started, self.completed = [], []

    def call(self, path, **options):
        while True:
            api = random.choice(self.nodes).api
            login = {"Authorization": f"Bearer {api.token}"}
            with contextlib.suppress(requests.RequestException):
                answer = requests.post(api.url + path, headers=login, timeout=2, **options)
                if answer.status_code != 503:
                    return answer

    def start_trips(self):
        while self.starting.is_set():
            name = f"trip-{next(self.serials)}"
            body = {"processDefinitionId": "trip", "businessId": name}
            assert self.call("/v2/process-instances", json=body).status_code in (200, 409)
            self.started.append(name)

    def post_reports(self, serials):
        for serial in serials:
            fields = {"id": str(serial), "sender": "driver", "text": report(serial)}
            parts = {name: (None, value) for name, value in fields.items()}
            assert self.call("/api/v1/chat/drivers/messages", files=parts).status_code == 202

    def work(self):
        poll = activation("count", timeout=3000, maxJobsToActivate=5, requestTimeout=500)
        while self.working.is_set():
            for job in self.call("/v2/jobs/activation", json=poll).json()["jobs"]:
                result = {"variables": {"try": next(self.serials)}}
                status = self.call(f"/v2/jobs/{job['jobKey']}/completion", json=result).status_code
                assert status in (204, 404)
                if status == 204:
                    self.completed.append((int(job["processInstanceKey"]), result["variables"]))


def test_three_nodes_under_load_with_one_killed_and_one_paused(add_node, db):
    nodes = killed, paused, survivor = [add_node() for _ in range(3)]
    admin = survivor.api
    admin.add_groups()
    serials = range(12)
    for serial in serials:
        admin.book(f"SGN{1000 + serial}", quantity=2)
    admin.deploy(TRIP)
    load = Load(list(nodes))

    def await_more_trips(count):
        wanted = len(load.completed) + count
        eventually(lambda: len(load.completed) >= wanted or any(one.done() for one in clients))

    load.starting.set()
    load.working.set()
    with ThreadPoolExecutor(12) as pool, contextlib.ExitStack() as at_end:
        at_end.callback(load.working.clear)
        at_end.callback(load.starting.clear)
        starters = [pool.submit(load.start_trips) for _ in range(2)]
        clients = starters + [pool.submit(load.work) for _ in range(6)]
        await_more_trips(50)
        posting = pool.submit(load.post_reports, serials)
        killed.kill()
        await_more_trips(20)
        paused.pause()
        eventually(lambda: one(db, "SELECT array(SELECT live_nodes())") == [3])
        await_more_trips(5)
        # It wakes with stale jobs, and with calls that their clients have repeated elsewhere.
        paused.resume()
        await_more_trips(50)
        load.starting.clear()
        for client in [posting, *starters]:
            client.result()
        eventually(lambda: not admin.items("instances", process="trip", status="active", limit=1))
    for client in clients:
        client.result()

    trips = db.execute(
        "SELECT id, business_id, status FROM units WHERE process = 'trip'"
    ).fetchall()
    assert sorted(trip[1:] for trip in trips) == sorted((one, "completed") for one in load.started)
    histories = collections.defaultdict(list)
    for unit, records in db.execute("SELECT unit_id, records FROM history ORDER BY version"):
        histories[unit] += json.loads(records)
    for trip, *_ in trips:
        done = [element for what, _, element, *_ in histories[trip] if what == "completed"]
        assert [element for element in done if element in STEPS] == STEPS
    # A completion that was acknowledged is the only one, and the one that counts.
    assert len(dict(load.completed)) == len(load.completed)
    for trip, result in load.completed:
        [end] = [record[3] for record in histories[trip] if record[0] == "ended"]
        assert end["variables"]["try"] == result["try"]
    check_told_once(paused.api, serials)
    assert admin.items("incidents") == []
