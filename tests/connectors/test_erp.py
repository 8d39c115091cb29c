"""A shipment and an invoice are each made once, whatever becomes of the calls."""

import json
import threading

import pytest

from counterparts import faults
from counterparts.erps import ErpNext, Odoo
from firm import CUSTOMER
from harness import ROOT, eventually
from props import BOX, BOX_2, SEAL, SEAL_2

SHIPMENT = f"BK100: container {BOX}, seal {SEAL}"
both = pytest.mark.parametrize("erp", [ErpNext, Odoo], indirect=True)


@pytest.fixture
def erp(request, firm, serve):
    double = serve(getattr(request, "param", ErpNext)())
    firm.connect("erp", "erp", **double.settings())
    return double


def report_box(firm):
    firm.book("BK100")
    firm.post(f"bk BK100 cont {BOX} seal {SEAL}")
    eventually(lambda: firm.told() and firm.sends("erp"))


def await_written(firm):
    firm.town.rest()
    firm.until(lambda: firm.link("erp")["backlog"] == 0, minutes=0.5)


@both
def test_a_move_is_one_shipment_that_follows_its_facts(firm, erp):
    firm.book("BK100", quantity=2)
    firm.say(f"bk BK100 cont {BOX}")
    assert erp.shipments() == [f"BK100: container {BOX}, seal "]
    firm.say(f"cont {BOX} seal {SEAL}")
    firm.say(f"bk BK100 cont {BOX_2} seal {SEAL_2}", sender="second")
    assert erp.shipments() == [SHIPMENT, f"BK100: container {BOX_2}, seal {SEAL_2}"]
    made = [call for call in firm.calls("erp") if call["action"] == "create shipment"]
    assert [(one["role"], one["task"]) for one in made] == [
        ("field_operations", "write_erp_shipments")
    ] * 2


@both
def test_each_debit_note_is_one_invoice_with_its_own_lines(firm, erp):
    firm.bill("BK100", BOX, 3_000_000)
    erp.faults.plan("create", faults.answer_lost)
    firm.say(f"cont {BOX} phí hạ 1tr1")
    firm.answer(firm.task(), decision="confirm")
    firm.answer(firm.task("debit_note"))
    await_written(firm)
    assert erp.invoices() == [(CUSTOMER, [3_000_000]), (CUSTOMER, [1_100_000])]


@pytest.mark.parametrize(
    ("action", "fault", "cause"),
    [
        ("find", faults.outage, "503"),
        ("find", faults.rate_limited(30), "429"),
        ("find", faults.oversized, "too large"),
        ("create", faults.malformed, "not JSON"),
        ("create", faults.dropped, ""),
        ("create", faults.bad_gateway, "502"),
    ],
)
def test_a_failed_call_is_named_and_ends_in_one_record(firm, erp, action, fault, cause):
    erp.faults.plan(action, fault)
    report_box(firm)
    await_written(firm)
    [problem] = firm.problems("erp")
    assert (erp.shipments(), cause in problem) == ([SHIPMENT], True)


@both
def test_an_answer_of_another_shape_does_not_pass_for_no_record(firm, erp):
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX}")
    erp.faults.plan("find", faults.misshapen)
    firm.say(f"cont {BOX} seal {SEAL}")
    await_written(firm)
    assert erp.shipments() == [SHIPMENT]


def test_an_answer_of_another_shape_does_not_pass_for_a_new_record(firm, erp):
    erp.faults.plan("create", faults.misshapen)
    firm.import_file("Booking,Customer,Type,Container,Seal", f"BK100,{CUSTOMER},40HC,{BOX},{SEAL}")
    await_written(firm)
    assert erp.shipments() == [SHIPMENT]


def test_a_record_that_is_still_on_its_way_after_a_kill_is_not_made_again(firm, erp):
    arrived, may_land = threading.Event(), threading.Event()
    erp.faults.plan("create", lambda act: (arrived.set(), may_land.wait(90), act())[2])
    report_box(firm)
    eventually(arrived.is_set)
    firm.town.server.kill()
    firm.town.server.start()
    eventually(lambda: "may yet land" in (firm.sends("erp")[0]["problem"] or ""))
    may_land.set()
    eventually(erp.shipments)
    await_written(firm)
    assert erp.shipments() == [SHIPMENT]


@both
def test_an_unknown_customer_is_an_incident_that_a_retry_ends(firm, erp):
    erp.customers.clear()
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX}")
    incident = firm.incident()
    assert CUSTOMER in incident["cause"]
    erp.customers.append(CUSTOMER)
    firm.retry(incident)
    assert erp.shipments() == [f"BK100: container {BOX}, seal "]


def test_an_expired_key_is_an_incident_whose_retry_brings_no_old_values_back(firm, erp):
    erp.key = "renewed:secret"
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX}")
    incident = firm.incident()
    assert "credentials are wrong, expired" in incident["cause"]
    firm.connect("erp", "erp", **erp.settings())
    firm.say(f"cont {BOX} seal {SEAL}")
    firm.retry(incident)
    assert erp.shipments() == [SHIPMENT]


@both
def test_the_connection_test_names_what_is_wrong(firm, erp):
    assert firm.test("erp") == (True, "The ERP answers, and takes the key.")
    erp.faults.plan("find", faults.misshapen)
    assert firm.test("erp") == (False, "The answer to test is not a list of records.")
    erp.key = "another"
    assert "401" in firm.test("erp")[1]


def test_a_firms_own_mapping_is_checked_and_its_values_stay_text(firm, erp):
    mapping = json.loads((ROOT / "adapters/connectors/share/erp/erpnext.json").read_text())
    custom = erp.settings() | {"system": "custom", "mapping": mapping}
    del mapping["records"]["shipment"]["update"]["path"]
    assert "shipment.update needs" in firm.connect("erp", "erp", 422, **custom)["detail"]
    del mapping["records"]["shipment"]["update"]
    assert "company" in firm.connect("erp", "erp", 422, **custom | {"values": {}})["detail"]

    mapping["records"]["shipment"]["create"]["body"]["description_of_content"] = "For {customer}"
    firm.connect("erp", "erp", **custom)
    erp.customers.append("A&B {key}")
    firm.book("BK100", customer="A&B {key}")
    firm.say(f"bk BK100 cont {BOX}")
    assert erp.shipments() == ["For A&B {key}"]
