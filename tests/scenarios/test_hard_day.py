"""Twenty-five situations of a hard day. Those about a firm's own sheet (21, 22) are in
tests/connectors/test_sheets.py, and the one about Zalo (23) in tests/channels/test_zalo_bridge.py.
"""

from bank import Bank, memo_of
from firm import OTHER_CUSTOMER, doubts, notice
from harness import eventually
from numbers_and_photos import door, seal
from props import (
    BOX,
    BOX_2,
    BOX_3,
    BOX_4,
    SEAL,
    SEAL_2,
    SEAL_3,
    SEAL_4,
    lunch,
    receipt,
    recompressed,
    stack,
)

# Photos


def test_01_two_boxes_and_two_seals_are_paired_only_on_evidence(firm):
    firm.book("BK100", "20DC", 2)
    firm.say("bk BK100", [door(BOX, "22G1"), seal(SEAL), door(BOX_2, "22G1"), seal(SEAL_2)])
    assert sorted(firm.moves("BK100")) == [(BOX, None), (BOX_2, None)]
    assert {move["driver"] for move in firm.case("BK100")["moves"]} == {"driver"}
    review = firm.task()
    assert (review["role"], doubts(review).count("seal_unpaired")) == ("field_operations", 2)
    assert firm.told() == []

    firm.say(f"cont {BOX} seal {SEAL_2}, cont {BOX_2} seal {SEAL}")
    assert sorted(firm.told()) == [notice("BK100", BOX, SEAL_2), notice("BK100", BOX_2, SEAL)]
    assert firm.work() == []


def test_02_a_seal_photo_that_comes_later_joins_its_box(firm):
    firm.book("BK100", quantity=2)
    firm.say("bk BK100", [door(BOX)])
    firm.wait(minutes=3)
    firm.say("", [seal(SEAL)])
    firm.say("ok")
    assert firm.told() == [notice("BK100", BOX, SEAL)]
    assert firm.sheet("BK100") == [(BOX, SEAL)]


def test_02_with_no_seal_in_the_set_time_the_driver_is_reminded(firm):
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX}", id="album")
    firm.wait(minutes=119)
    assert firm.replies() == firm.told() == []
    firm.wait(minutes=2)
    [reminder] = firm.said()
    assert (reminder["quote"], BOX in reminder["text"]) == ("album", True)
    firm.wait(hours=13)
    firm.say(f"chì {SEAL}", quoted=reminder["id"])
    assert len(firm.said()) == 1
    assert firm.told() == [
        f"Booking BK100: container {BOX}, seal to follow.",
        notice("BK100", BOX, SEAL),
    ]


def test_03_no_seal_crosses_to_another_drivers_box(firm):
    firm.book("BK100", quantity=2)
    firm.post("bk BK100", [door(BOX)], sender="first")
    firm.post("bk BK100", [door(BOX_2)], sender="second")
    firm.post(f"seal {SEAL_2}", [seal(SEAL_2)], sender="second")
    firm.say(f"seal {SEAL}", [seal(SEAL)], sender="first")
    assert sorted(firm.moves("BK100")) == [(BOX, SEAL), (BOX_2, SEAL_2)]
    assert firm.work() == []


def test_04_a_forwarded_album_is_only_more_evidence(firm):
    firm.book("BK100", quantity=2)
    album = [door(BOX), seal(SEAL)]
    firm.say(f"bk BK100 seal {SEAL}", album)
    sends = firm.detail("BK100")["sends"]
    firm.say("", map(recompressed, album), sender="dispatcher", group="office")
    assert len(firm.detail("BK100")["messages"]) == 2
    assert firm.moves("BK100") == [(BOX, SEAL), (None, None)]
    assert firm.detail("BK100")["sends"] == sends
    assert firm.work() == []


def test_05_a_neighbouring_box_never_fills_a_slot(firm):
    firm.book("BK100", quantity=4)
    firm.say("bk BK100", [stack(BOX, behind=BOX_2, scale=0.6)])
    assert [box for box, _ in firm.moves("BK100")] == [BOX, None, None, None]
    firm.say("bk BK100", [stack(BOX_3, behind=BOX_4, scale=1)], sender="second")
    assert [box for box, _ in firm.moves("BK100")] == [BOX, None, None, None]
    assert firm.task()["role"] == "field_operations"


def mispainted(number):
    return number[:10] + str((int(number[10]) + 3) % 10)


def test_06_a_failed_check_digit_is_not_guessed_at_and_a_new_photo_settles_it(firm):
    firm.book("BK100")
    firm.say(f"bk BK100 seal {SEAL}", [door(BOX, rusted_check_digit=True)])
    assert firm.moves("BK100") == [(None, None)]
    [question] = firm.said()
    firm.say("ok", quoted=question["id"])
    assert firm.moves("BK100") == [(None, None)]
    firm.say("", [door(BOX)], quoted=question["id"])
    assert firm.told() == [notice("BK100", BOX, SEAL)]
    assert firm.work() == []


def test_06_a_box_that_is_painted_so_needs_the_supervisors_reason(firm):
    own = {"container": mispainted(BOX), "seal": SEAL}
    firm.book("BK100")
    firm.say(f"bk BK100 seal {SEAL}", [door(own["container"])])
    firm.confirm(own, expect=422)
    firm.confirm(own | {"override_reason": "Shipper's own box"}, expect=403)
    firm.answer(firm.task(), decision="escalate")
    assert firm.task()["role"] == "supervisor"
    firm.confirm(own, expect=422)
    firm.confirm(own | {"override_reason": "Shipper's own box"})
    assert firm.told() == [notice("BK100", own["container"], SEAL)]
    [fact] = [one for one in firm.detail("BK100")["facts"] if one["name"] == "container"]
    assert fact["sources"][-1]["override_reason"] == "Shipper's own box"
    assert "check_digit" not in fact["checks"]


def test_07_a_caption_and_a_photo_that_differ_are_both_shown(firm):
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX_2} seal {SEAL}", [door(BOX)])
    review = firm.task()
    assert (review["role"], doubts(review)) == ("field_operations", ["sources_differ"])
    assert {one["value"] for one in review["draft"][0]["container"]["sources"]} == {BOX, BOX_2}
    assert firm.sheet("BK100") == firm.told() == firm.replies() == []


def test_08_lunch_and_a_fuel_receipt_start_no_case(firm):
    firm.book("BK100")
    firm.assign("BK100", "driver")
    firm.say("", [lunch()])
    assert firm.work() == []
    firm.say("đổ dầu 1tr5", [receipt("DIESEL", "No 0047719", "1.500.000")])
    expense = firm.task()
    assert (expense["role"], expense["prefill"]["amount"]) == ("finance", 1_500_000)
    assert expense["prefill"]["kind"] == "own_cost"
    assert len(firm.items("cases")) == 1
    assert firm.moves("BK100") == [(None, None)]
    assert firm.told() == firm.replies() == []


# Matching


def test_09_an_album_with_no_caption_goes_by_its_senders_assignment(firm):
    firm.book("BK100")
    firm.book("BK200")
    firm.act("PUT", "drivers/driver", plate="51C-123.45")
    firm.say("xe 51C-123.45 chạy bk BK200", sender="dispatcher")
    firm.say("", [door(BOX)])
    assert (firm.moves("BK100"), firm.moves("BK200")) == ([(None, None)], [(BOX, None)])


def test_09_with_no_assignment_fleet_dispatch_chooses(firm):
    firm.book("BK100")
    firm.book("BK200")
    firm.say("", [door(BOX)])
    assert firm.work() == [("fleet_dispatch", "no_booking")]
    assert firm.moves("BK100") == firm.moves("BK200") == [(None, None)]
    firm.answer(firm.task(), decision="assign", reference="BK200")
    assert firm.moves("BK200") == [(BOX, None)]


def test_10_photos_wait_for_their_booking_and_keep_their_time(firm):
    album = firm.say(f"bk BK100 seal {SEAL}", [door(BOX)])
    assert firm.items("messages", state="unmatched") == [album]
    firm.wait(hours=2, minutes=30)
    assert firm.work() == []
    firm.book("BK100")
    assert eventually(firm.told) == [notice("BK100", BOX, SEAL)]
    [fact] = [one for one in firm.detail("BK100")["facts"] if one["name"] == "container"]
    assert fact["happened_at"] == album["at"] < fact["at"]


def test_11_a_fourth_box_on_a_booking_for_three_is_for_customer_service(firm):
    firm.book("BK100", quantity=3)
    for box, sealed in (BOX, SEAL), (BOX_2, SEAL_2), (BOX_3, SEAL_3), (BOX_4, SEAL_4):
        firm.say(f"bk BK100 cont {box} seal {sealed}")
    assert firm.sheet("BK100") == [(BOX, SEAL), (BOX_2, SEAL_2), (BOX_3, SEAL_3)]
    assert (firm.task()["role"], doubts(firm.task())) == ("customer_service", ["no_free_move"])
    firm.confirm({"container": BOX_4, "seal": SEAL_4, "add_move": True})
    assert firm.told()[3:] == [notice("BK100", BOX_4, SEAL_4)]


def test_11_or_it_is_of_another_booking(firm):
    firm.book("BK100")
    firm.book("BK200")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say(f"bk BK100 cont {BOX_2} seal {SEAL_2}")
    firm.answer(firm.task(), decision="other_booking", reference="BK200")
    assert eventually(lambda: firm.told()[1:]) == [notice("BK200", BOX_2, SEAL_2)]


def test_12_a_box_of_the_wrong_height_alerts_fleet_dispatch_at_once(firm):
    firm.book("BK100", "40HC", 2)
    firm.say("bk BK100", [door(BOX, "45G1")])
    firm.say("bk BK100", [door(BOX_2, "42G1")], sender="second")
    assert firm.moves("BK100") == [(BOX, None), (None, None)]
    alert = firm.task()
    assert (alert["role"], alert["urgent"], doubts(alert)) == (
        "fleet_dispatch",
        True,
        ["wrong_size"],
    )


def test_13_a_box_that_comes_back_is_a_new_move(small_firm):
    firm = small_firm
    firm.act("PUT", "settings", steps=["transport"], close_wait_minutes=60 * 24 * 60)
    firm.book("OLD100", quantity=2)
    firm.say(f"bk OLD100 cont {BOX} seal {SEAL}")
    firm.say(f"cont {BOX} đã hạ bãi")
    firm.say(f"bk OLD100 cont {BOX_2} seal {SEAL_2}", sender="second")
    old = firm.case("OLD100")
    firm.wait(days=28)
    firm.book("BK100", quantity=2)
    firm.assign("BK100", "driver")
    firm.assign("BK100", "second", move=1)
    firm.say(f"cont {BOX} seal {SEAL_3}")
    assert firm.moves("BK100")[0] == (BOX, SEAL_3)
    assert firm.case("OLD100") == old

    # The other one's move was never finished.
    firm.say(f"cont {BOX_2} seal {SEAL_4}", sender="second")
    assert doubts(firm.task("review_cont_seal")) == ["container_elsewhere"]


def test_14_a_swapped_box_is_one_correction_and_the_papers_are_amended(firm):
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say("đã gửi SI bk BK100", sender="documents", group="office")
    firm.say(f"cont thủng, depot đổi cont {BOX} sang {BOX_2} seal {SEAL_2}")
    assert firm.task("review_cont_seal")["role"] == "field_operations"
    assert firm.moves("BK100") == [(BOX, SEAL)]
    slot = firm.case("BK100")["moves"][0]["id"]
    firm.confirm({"container": BOX_2, "seal": SEAL_2, "move_id": slot, "replaces": BOX})
    assert firm.sheet("BK100") == [(BOX_2, SEAL_2)]
    assert BOX in [fact["value"] for fact in firm.detail("BK100")["facts"] if fact["superseded"]]
    assert firm.told()[1:] == [
        f"Correction for booking BK100: container {BOX_2}, seal {SEAL_2}."
        f" This replaces {BOX} / {SEAL}."
    ]
    assert firm.task("amend_papers")["role"] == "documentation"


def test_15_a_seal_that_differs_from_the_sheets_is_for_documentation(firm):
    firm.book("BK100", quantity=2)
    firm.say(f"bk BK100 cont {BOX}")
    firm.say(f"bk BK100 cont {BOX_2}", sender="second")
    second_row, first_row = firm.items("sheet/rows")
    firm.act("PUT", f"sheet/rows/{first_row['id']}/seal", seal="QS4471903")
    firm.act("PUT", f"sheet/rows/{second_row['id']}/seal", seal="qs 582-0417")
    firm.say("", [seal(SEAL)])
    firm.say("", [seal(SEAL_2)], sender="second")
    assert firm.task()["role"] == "documentation"
    assert firm.sheet("BK100")[0] == (BOX, "QS4471903")
    assert firm.told() == [notice("BK100", BOX_2, SEAL_2)]
    firm.confirm({"container": BOX, "seal": SEAL})
    assert firm.told()[1:] == [notice("BK100", BOX, SEAL)]


def book_import(firm, driver="driver"):
    firm.import_file(
        "B/L,Customer,Type,Container,Seal,Driver,Return depot",
        f"BL900,Demo Customer,40HC,{BOX},{SEAL},{driver},Depot One",
    )


def test_16_an_import_seal_that_differs_from_the_bill_is_not_cut(firm):
    book_import(firm)
    firm.say("", [seal(SEAL_2)])
    review = firm.task()
    assert (review["role"], review["urgent"]) == ("supervisor", True)
    [doubt] = [one for one in review["doubts"] if one["code"] == "seal_not_on_bill"]
    assert (doubt["value"], doubt["other"]) == (SEAL_2, SEAL)
    assert len(review["message"]["photos"]) == 1
    assert [text.split(".")[0] for text in firm.replies()] == ["Do not cut the seal"]
    firm.say("ok")
    assert firm.moves("BL900") == [(BOX, None)]


# Plans and deadlines


def test_17_a_rolled_booking_is_the_same_case_on_new_clocks(firm):
    firm.book("BK100", quantity=3, cut_off=firm.in_(hours=10))
    for box, sealed in (BOX, SEAL), (BOX_2, SEAL_2):
        firm.say(f"bk BK100 cont {box} seal {sealed} đã hạ bãi")
    case = firm.case("BK100")
    firm.say("bk BK100 rớt tàu, dời sang bk BK777", group="customer", sender="buyer")
    change = firm.task("change_order")
    assert change["prefill"]["reference"] == "BK777"
    firm.answer(change, decision="change", cut_off=firm.in_(days=7, hours=10))
    assert firm.case("BK100")["id"] == firm.case("BK777")["id"] == case["id"]
    assert firm.stages("BK777") == ["gated_in", "gated_in", None]
    assert firm.work() == [("finance", "storage_costs")]

    firm.answer(firm.task())
    firm.wait(hours=11)
    assert firm.work() == []
    firm.wait(days=6, hours=20)
    assert ("fleet_dispatch", "cut_off_risk") in firm.work()


def test_18_before_the_cut_off_each_role_hears_of_its_own_box(small_firm):
    firm = small_firm
    firm.act("PUT", "settings", steps=["transport", "customs", "clocks"])
    firm.book("BK100", quantity=2, cut_off=firm.in_(hours=30))
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say(f"bk BK100 cont {BOX_2} seal {SEAL_2} đã hạ bãi", sender="second")
    firm.say(f"cont {BOX} thanh lý xong", sender="documents", group="office")
    firm.wait(hours=27)
    at_factory, in_yard = firm.task("cut_off_risk"), firm.task("customs_risk")
    assert (at_factory["role"], at_factory["variables"]["about"]) == ("fleet_dispatch", [BOX])
    assert (in_yard["role"], in_yard["variables"]["about"]) == ("documentation", [BOX_2])

    firm.answer(at_factory, note="On its way")
    firm.wait(minutes=31)
    overdue = firm.task("overdue")
    assert (overdue["role"], overdue["variables"]["about"]) == ("supervisor", ["documentation"])
    firm.say("bk BK100 thanh lý xong", sender="documents", group="office")
    assert firm.work() == []


def test_19_only_evidence_of_the_return_stops_the_detention_clock(firm):
    book_import(firm)
    firm.say(f"cont {BOX} đã rút hàng xong")
    firm.change("BL900", detention_from=firm.in_(hours=41), return_depot="Depot Two")
    moved = firm.task()
    assert (moved["role"], moved["subject"]) == ("fleet_dispatch", "return_depot")
    assert moved["variables"]["about"][0].startswith(f"{BOX}: Depot Two, 23:00")
    firm.answer(moved)
    firm.wait(hours=6)
    firm.say(f"cont {BOX} đã trả rỗng")
    assert firm.work() == [("field_operations", "milestone"), ("fleet_dispatch", "detention_risk")]
    firm.say(f"cont {BOX} đã trả rỗng", [receipt("EIR", "EMPTY IN")])
    assert firm.stages("BL900") == ["returned"]
    assert ("fleet_dispatch", "detention_risk") not in firm.work()


def test_20_one_message_feeds_three_workflows(firm):
    firm.book("BK100")
    firm.book("BK200", cut_off=firm.in_(days=6, hours=11))
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    message = firm.say(f"cont {BOX} hạ bãi rồi, phí hạ 1tr1. bk BK200 cắt máng mấy giờ vậy?")
    assert [one["intent"] for one in message["decisions"]] == ["milestone", "expense", "question"]
    assert firm.stages("BK100") == ["gated_in"]
    expense = firm.task()
    assert (expense["reference"], expense["prefill"]["amount"]) == ("BK100", 1_100_000)
    [answer] = firm.replies()
    assert answer.startswith("Booking BK200:\nCut-off: 17:00")
    assert len(firm.items("cases")) == 2
    assert firm.detail("BK200")["messages"] == [message]


# Channel and money


def test_24_a_customer_learns_nothing_of_anothers_container(firm):
    firm.book("BK100")
    firm.book("THEIRS1", customer=OTHER_CUSTOMER)
    firm.say(f"bk THEIRS1 cont {BOX} seal {SEAL}")
    for subject in f"cont {BOX}", "bk THEIRS1", f"cont {BOX_4}":
        assert firm.say(f"{subject} hạ chưa em?", group="customer")["case_id"] is None
    assert firm.told() == []
    assert firm.work() == [("customer_service", "question")] * 3

    firm.say(f"bk BK100 cont {BOX_2} seal {SEAL_2} đã hạ bãi")
    firm.say(f"cont {BOX_2} hạ chưa em?", group="customer")
    assert firm.told()[-1].startswith(f"Booking BK100:\n{BOX_2}, seal {SEAL_2}, gated in at 06:0")


def test_25_a_receipt_counts_once_and_a_payment_only_when_finance_says(firm):
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    paper = receipt("LIFT ON", "850.000")
    firm.say("phí nâng 850k", [paper])
    firm.say("phí nâng 850k", [recompressed(paper)])
    firm.answer(firm.task(), decision="confirm")
    firm.say(f"cont {BOX} phí nâng 850k", [paper], sender="dispatcher", group="office")
    firm.answer(firm.task(), 422, decision="confirm")
    firm.answer(firm.task(), decision="reject")
    firm.say("bk BK100 đã gửi SI, đã gửi VGM, thanh lý xong", sender="documents", group="office")
    firm.say(f"cont {BOX} đã hạ bãi")
    firm.wait(hours=25)
    note = firm.task()
    firm.answer(note, freight=[note["prefill"]["freight"][0] | {"amount": 3_500_000}])
    billed = [("on_behalf", 850_000), ("freight", 3_500_000), ("debit_note", 4_350_000)]
    assert firm.ledger("BK100") == billed

    firm.say("chị đã ck 3tr nhé", [receipt("TRANSFER", "3.000.000")], group="customer")
    assert firm.ledger("BK100") == billed
    firm.answer(firm.task(), decision="confirm", transfer="FT2701")
    paid = [*billed, ("payment", 3_000_000)]
    assert firm.ledger("BK100") == paid
    assert firm.case("BK100")["open"]

    bank, memo = Bank(firm), memo_of(firm, firm.items("ledger", kind="debit_note")[0])
    bank.transfer(3_000_000, memo, referenceCode="FT2701")
    assert (firm.ledger("BK100"), firm.case("BK100")["open"]) == (paid, True)
    firm.answer(firm.task("bank_transfer"), decision="reject")
    bank.transfer(1_350_000, memo)
    assert firm.ledger("BK100") == [*paid, ("payment", 1_350_000)]
    assert not firm.case("BK100")["open"]
