"""Whole shipments, and the clocks and money along their way."""

from firm import CUSTOMER, notice
from harness import eventually
from numbers_and_photos import door, seal
from props import BOX, BOX_2, SEAL, SEAL_2, receipt


def bill(firm, amount):
    note = firm.task("debit_note")
    firm.answer(note, freight=[line | {"amount": amount} for line in note["prefill"]["freight"]])


def pay(firm, amount, transfer, expect=204):
    firm.act("POST", "tasks", intent="billing", detail="paid")
    claim = firm.task("confirm_payment")
    firm.answer(
        claim, expect, decision="confirm", customer=CUSTOMER, amount=amount, transfer=transfer
    )


def assert_closed(firm, reference):
    case = firm.case(reference)
    assert not case["open"]
    assert firm.call("GET", f"instances/{case['id']}").json()["instance"]["status"] == "completed"
    assert firm.work() == []


def test_an_export_runs_from_order_to_closed(firm):
    firm.act("PUT", f"customers/{CUSTOMER}", milestones=["cont_seal", "gated_in"])
    firm.say("book giúp chị 1x40HC bk SGN5001 đóng hàng ngày mai", group="customer", sender="buyer")
    order = firm.task()
    assert (order["role"], firm.items("cases")) == ("customer_service", [])
    firm.answer(order, decision="create", planned=firm.in_(hours=26), cut_off=firm.in_(days=4))
    assert firm.work() == []

    firm.wait(hours=3)
    firm.answer(firm.task("release"), decision="done", value="R-17")
    firm.wait(hours=8)
    firm.answer(firm.task("assignment"), decision="assign", trucks=[{"driver": "driver"}])
    firm.wait(hours=15)
    firm.say("", [door(BOX), seal(SEAL)])
    firm.say("ok")
    firm.say("phí nâng 850k")
    firm.answer(firm.task(), decision="confirm")
    firm.say("đóng hàng xong rồi")
    assert firm.stages("SGN5001") == ["stuffed"]

    firm.wait(hours=23)
    firm.answer(firm.task("si"), decision="done")
    firm.wait(hours=24)
    assert firm.work() == [("documentation", "customs"), ("documentation", "vgm")]
    firm.answer(firm.task("vgm"), decision="done", value="24100")
    firm.say("bk SGN5001 thanh lý xong", sender="documents", group="office")
    firm.say(f"cont {BOX} đã hạ bãi")
    assert firm.work() == []
    assert firm.told()[0] == notice("SGN5001", BOX, SEAL)
    assert [text.partition(" at ")[0] for text in firm.told()[1:]] == [
        f"Booking SGN5001: container {BOX} was gated in"
    ]

    firm.wait(hours=25)
    bill(firm, 3_500_000)
    firm.wait(days=31)
    assert firm.work() == [("finance", "payment")]
    pay(firm, 4_350_000, "FT1")
    assert_closed(firm, "SGN5001")


def test_an_import_runs_from_order_to_closed(firm):
    firm.import_file(
        "B/L,Customer,Type,Container,Seal,Freight", f"BL900,{CUSTOMER},40HC,{BOX},{SEAL},4.200.000"
    )
    firm.wait(hours=25)
    assert firm.work() == [
        ("documentation", "customs"),
        ("documentation", "delivery_order"),
        ("fleet_dispatch", "assignment"),
    ]
    firm.answer(firm.task("delivery_order"), decision="done")
    firm.answer(firm.task("customs"), decision="done")
    firm.act("PUT", "drivers/driver", plate="51C12345")
    firm.say(f"xe 51C-123.45 kéo cont {BOX}", sender="dispatcher")
    assert firm.work() == []

    firm.say("đã lấy cont", [door(BOX), seal(SEAL)])
    assert (firm.moves("BL900"), firm.stages("BL900")) == ([(BOX, SEAL)], ["picked_up"])
    firm.say("đã rút hàng xong")
    firm.say("đã trả rỗng", [receipt("EIR", "EMPTY IN")])
    firm.wait(hours=25)
    firm.answer(firm.task("debit_note"))
    assert firm.ledger("BL900") == [("freight", 4_200_000), ("debit_note", 4_200_000)]
    pay(firm, 4_200_000, "FT2")
    assert_closed(firm, "BL900")
    assert firm.told() == firm.replies() == []


def gate_in(firm, reference, box, sealed):
    firm.book(reference)
    firm.say(f"bk {reference} cont {box} seal {sealed} đã hạ bãi")


def test_a_payment_goes_to_the_oldest_debts_once_and_the_rest_is_credit(small_firm):
    firm = small_firm
    firm.act("PUT", "settings", steps=["transport", "billing"], bill_wait_minutes=0)
    for reference, box, sealed in ("BK100", BOX, SEAL), ("BK200", BOX_2, SEAL_2):
        gate_in(firm, reference, box, sealed)
        bill(firm, 3_000_000)
    pay(firm, 4_000_000, "FT1")
    assert [firm.case(one)["open"] for one in ("BK100", "BK200")] == [False, True]
    pay(firm, 4_000_000, "ft-1", expect=422)
    firm.answer(firm.task(), decision="reject")
    pay(firm, 2_500_001, "FT2")
    payments = firm.items("ledger", customer=CUSTOMER, kind="payment")
    assert [one["amount"] for one in payments] == [500_001, 2_000_000, 1_000_000, 3_000_000]
    assert payments[0]["case_id"] is None


def test_a_cost_that_comes_after_the_debit_note_gets_its_own_without_the_freight(small_firm):
    firm = small_firm
    firm.act("PUT", "settings", steps=["transport", "costs", "billing"], bill_wait_minutes=0)
    gate_in(firm, "BK100", BOX, SEAL)
    bill(firm, 3_000_000)
    firm.say(f"cont {BOX} phí hạ 1tr1")
    firm.answer(firm.task(), decision="confirm")
    bill(firm, 9_999_999)
    assert firm.ledger("BK100")[2:] == [("on_behalf", 1_100_000), ("debit_note", 1_100_000)]

    dispatcher, accountant = firm.signed_in("dispatcher"), firm.signed_in("accountant")
    assert dispatcher.detail("BK100")["ledger"] is None
    assert dispatcher.items("tasks", role="finance") == []
    dispatcher.call("GET", "ledger", 403)
    assert accountant.items("ledger")


def test_reports_out_of_order_never_move_a_case_backwards(firm):
    firm.act("PUT", f"customers/{CUSTOMER}", milestones=["stuffed", "gated_in"])
    gate_in(firm, "BK100", BOX, SEAL)
    first = firm.case("BK100")["moves"][0]["facts"]["gated_in"]
    firm.wait(hours=1)
    firm.say(f"cont {BOX} đóng hàng xong rồi")
    firm.say(f"cont {BOX} đã hạ bãi")
    [move] = firm.case("BK100")["moves"]
    assert (move["stage"], move["facts"]["gated_in"]) == ("gated_in", first)
    assert len(firm.told()) == 1


def test_a_text_that_would_cancel_an_order_only_opens_a_task(firm):
    firm.book("BK100", quantity=2)
    firm.say("hủy bk BK100 nhé", group="customer")
    assert len(firm.moves("BK100")) == 2
    firm.answer(firm.task())
    assert_closed(firm, "BK100")


def test_a_booking_grows_and_shrinks_but_keeps_its_boxes(firm):
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX}")
    firm.change("BK100", quantity=3)
    firm.assign("BK100", "second", move=1)
    firm.change("BK100", quantity=2)
    assert [move["driver"] for move in firm.case("BK100")["moves"]] == ["driver", "second"]
    firm.act("POST", "tasks", intent="order_change", case_id=firm.case("BK100")["id"])
    refusal = firm.answer(firm.task(), 422, decision="change", quantity=0)
    assert "picked up" in refusal["detail"]


def test_no_task_waits_for_ever(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL} đúng ko?")
    firm.say(f"cont {BOX_2}", sender="second")
    waiting = len(firm.work())
    firm.wait(hours=5)
    assert firm.work().count(("supervisor", "overdue")) == waiting > 0
    for task in firm.items("tasks", state="open", role="supervisor"):
        firm.answer(task)
    firm.wait(hours=25)
    assert firm.work().count(("supervisor", "overdue")) == waiting


def test_a_small_firms_cases_close_by_themselves_with_no_task(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.book("UNUSED1")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say("hủy bk BK100 nhé", group="customer")
    firm.wait(days=8)
    assert_closed(firm, "BK100")
    assert firm.case("UNUSED1")["open"]
    firm.wait(days=23)
    eventually(lambda: not firm.case("UNUSED1")["open"])
    assert firm.items("tasks") == []


def test_a_debt_keeps_its_case_open_and_a_credit_pays_the_next_note(small_firm):
    firm = small_firm
    firm.act("PUT", "settings", steps=["transport", "costs", "billing"], bill_wait_minutes=0)
    gate_in(firm, "BK100", BOX, SEAL)
    bill(firm, 3_000_000)
    firm.act("POST", f"cases/{firm.case('BK100')['id']}/close", 422)
    pay(firm, 7_000_000, "FT1")
    firm.say("phí nâng 850k", sender="second")
    gate_in(firm, "BK200", BOX_2, SEAL_2)
    firm.answer(firm.task("confirm_expense"), decision="confirm", reference="BK200")
    bill(firm, 3_000_000)
    assert_closed(firm, "BK200")
    credit = [one for one in firm.items("ledger", kind="payment") if one["case_id"] is None]
    assert sum(one["amount"] for one in credit) == 150_000


def test_a_step_that_is_not_yet_done_comes_back(small_firm):
    firm = small_firm
    firm.act("PUT", "settings", steps=["transport"])
    firm.book("BK100", quantity=2, planned=firm.in_(hours=1))
    firm.wait(hours=26)
    firm.answer(firm.task("picked_up"), decision="not_yet")
    assert firm.work() == []
    firm.wait(hours=25)
    firm.answer(firm.task("picked_up"), decision="done")
    assert firm.stages("BK100") == ["picked_up"] * 2
