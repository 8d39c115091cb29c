"""A task that the catalog gives to workers has the schemas, validators and limits of any other."""

from bpmn import boundary, event, model, node, order, straight, task, user_task
from numbers_and_photos import container
from operating import detail
from working import Worker, add_worker_task

BOX = {"required": ["box"], "properties": {"box": {"type": "string"}}}
GROSS = {"required": ["gross"], "properties": {"gross": {"type": "integer", "maximum": 40000}}}


def test_input_and_output_must_fit_their_schemas(admin):
    add_worker_task(admin, "weigh", input=BOX, output=GROSS)
    worker = Worker(admin)
    instance = admin.run(straight(task("weigh")), box="QSDU7312642", price=5_000_000)
    job = worker.take("weigh")
    assert job["variables"] == {"box": "QSDU7312642"}
    for result in [{}, {"gross": "heavy"}, {"gross": 40001}]:
        assert "gross" in detail(worker.complete(job, 400, **result))
    worker.complete(job, gross=30480)
    assert admin.await_end(instance)["gross"] == 30480

    admin.start(box=7)
    assert "box" in admin.await_incident()["cause"]
    assert worker.poll("weigh") == []


def test_a_role_without_the_capability_gets_an_incident_and_no_job(admin):
    add_worker_task(admin, "weigh", capabilities=["fleet.read"])
    admin.run(straight(task("weigh")))
    assert "fleet.read" in admin.await_incident()["cause"]
    assert Worker(admin).poll("weigh") == []


def test_no_worker_gets_a_task_of_the_servers_own(admin):
    instance = admin.run(straight(task("draft_debit_note")))
    assert Worker(admin).poll("draft_debit_note") == []
    admin.await_end(instance)


class Gate:
    """A booking whose process is one task for a worker of Field Operations."""

    def __init__(self, admin, capabilities=("facts.write",)):
        self.admin, self.worker = admin, Worker(admin)
        add_worker_task(admin, "gate", capabilities=capabilities)
        flow = order(
            boundary("doubted", "gate", event("error", "review")),
            user_task("check"),
            "start -> gate -> hold -> end",
            "doubted -> check -> gate",
            id="export",
            role="field_operations",
        )
        admin.deploy(model(flow, node("error", "review", errorCode="review")))
        self.open("SGN1001")

    def open(self, booking):
        self.admin.book(booking)
        self.job = self.worker.take("gate")
        self.move = self.admin.case(booking)["moves"][0]["id"]

    def report(self, expect=204, whole=None, **facts):
        moves = [{"move_id": self.move, "facts": facts}] if facts else []
        return self.worker.complete(
            self.job, expect, quayside={"facts": whole or {}, "moves": moves}
        )

    def doubts(self):
        return [one["code"] for one in self.admin.await_task()["variables"]["doubts"]]


def test_facts_are_recorded_in_their_own_form_with_their_source(admin):
    number = container(1)
    Gate(admin).report(
        container=f"{number[:4].lower()} {number[4:]}",
        seal="qs-4471",
        size_type="40' hq",
        whole={"cut_off": "2099-03-20T17:00:00+07:00"},
    )
    facts = {one["name"]: one for one in admin.detail("SGN1001")["facts"]}
    assert admin.moves("SGN1001") == [(number, "QS4471")]
    assert facts["size_type"]["value"] == "45G1"
    assert facts["cut_off"]["value"].startswith("2099-03-20T10:00:00")
    assert facts["container"]["producer"] == "gate"
    assert [one["kind"] for one in facts["container"]["sources"]] == ["worker"]
    assert "check_digit" in facts["container"]["checks"]


def test_a_wrong_check_digit_records_nothing_and_asks_a_person(admin):
    gate = Gate(admin)
    number = container(1)
    gate.report(container=number[:-1] + str((int(number[-1]) + 1) % 10), seal="QS4471")
    assert gate.doubts() == ["check_digit"]
    assert admin.moves("SGN1001") == [(None, None)]


def test_a_box_on_another_open_move_asks_a_person(admin):
    gate = Gate(admin)
    gate.report(container=container(1))
    gate.open("SGN1002")
    gate.report(container=container(1))
    assert gate.doubts() == ["container_elsewhere"]
    assert admin.moves("SGN1002") == [(None, None)]


def test_facts_that_are_malformed_or_not_the_workers_are_refused(admin):
    gate = Gate(admin)
    for name, value in [
        ("container", "--"),
        ("seal", ""),
        ("seal", 4471),
        ("size_type", "huge"),
        ("gated_in", "yesterday"),
        ("gated_in", "2027-03-20 17:00"),
    ]:
        assert name in detail(gate.report(400, **{name: value}))
    for name in ["freight", "vgm", "customer_told"]:
        assert name in detail(gate.report(403, **{name: "1"}))
    for name in ["container", "gated_in", "reference", "merged_into"]:
        assert name in detail(gate.report(403, whole={name: container(1)}))
    gate.worker.complete(gate.job, 400, quayside={"effects": []})
    assert admin.moves("SGN1001") == [(None, None)]
    gate.report(container=container(1))


def test_facts_need_the_capability(admin):
    gate = Gate(admin, capabilities=[])
    assert "facts.write" in detail(gate.report(403, container=container(1)))


def test_a_cases_process_takes_no_orders_from_a_worker(admin):
    gate = Gate(admin)
    key = gate.job["processInstanceKey"]
    gate.worker.send(f"process-instances/{key}/cancellation", 409)
    gate.worker.send(f"element-instances/{key}/variables", 409, "PUT", json={"variables": {}})
    assert admin.status(key) == "active"
