"""Messages that come in an awkward order, and must still put no number on the wrong booking."""

import pytest

from firm import OTHER_CUSTOMER, doubts, notice
from harness import eventually
from numbers_and_photos import seal
from props import BOX, BOX_2, BOX_3, SEAL, SEAL_2, SEAL_3, lunch


def test_a_seal_typed_before_its_box_joins_that_box_and_no_other(small_firm):
    firm = small_firm
    firm.book("BK100", quantity=2)
    firm.book("BK200")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say(f"bk BK100 cont {BOX_2}", sender="second")
    firm.say(f"seal {SEAL_3}")
    firm.say(f"bk BK200 cont {BOX_3}")
    assert firm.told()[1:] == [notice("BK200", BOX_3, SEAL_3)]
    assert firm.work() == firm.items("messages", state="unmatched") == []


def test_a_late_seal_from_a_driver_with_another_job_is_asked_about(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.book("BK200")
    firm.say(f"bk BK100 cont {BOX}")
    firm.assign("BK200", "driver")
    firm.wait(hours=1)
    firm.say(f"seal {SEAL}")
    assert firm.told() == []
    firm.say("ok")
    assert firm.told() == [notice("BK100", BOX, SEAL)]


def test_nothing_goes_out_while_its_correction_is_in_review(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.book("BK200")
    firm.assign("BK200", "driver")
    firm.say(f"bk BK100 cont {BOX}", id="first")
    firm.say(f"nhầm, cont đúng là {BOX_2}")
    firm.say(f"seal {SEAL}", quoted="first")
    firm.wait(minutes=121)
    assert (firm.task()["reference"], firm.told()) == ("BK100", [])
    firm.answer(firm.task(), decision="reject")
    firm.wait(minutes=6)
    assert firm.told() == [notice("BK100", BOX, SEAL)]


def test_a_message_that_was_corrected_while_it_waited_goes_to_review(small_firm):
    firm = small_firm
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say(f"nhầm, seal đúng là {SEAL_2}")
    firm.book("BK100")
    eventually(lambda: not firm.items("messages", state="unmatched"))
    firm.town.rest()
    assert (firm.told(), firm.moves("BK100")) == ([], [(None, None)])
    assert "questioned" in doubts(firm.open_tasks()[0])


def test_the_next_trips_assignment_does_not_take_the_last_trips_box(small_firm):
    firm = small_firm
    firm.book("BK200")
    firm.say(f"cont {BOX} seal {SEAL}")
    firm.say("đã hạ bãi")
    firm.wait(hours=1)
    firm.assign("BK200", "driver")
    firm.say(f"cont {BOX_2} seal {SEAL_2}")
    assert firm.told() == [notice("BK200", BOX_2, SEAL_2)]


def test_a_booking_on_each_line_gets_its_own_box(small_firm):
    firm = small_firm
    firm.book("BK100", quantity=2)
    firm.book("BK200")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}\nbk BK200 cont {BOX_2} seal {SEAL_2}")
    assert sorted(firm.told()) == [notice("BK100", BOX, SEAL), notice("BK200", BOX_2, SEAL_2)]


def test_one_truck_for_two_bookings_is_assigned_to_both(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.book("BK200")
    firm.say("xe 51C-111.11 chạy bk BK100 và bk BK200", sender="dispatcher")
    assert [case["moves"][0]["facts"] for case in firm.items("cases")] == [
        {"plate": "51C11111"}
    ] * 2


def test_names_that_differ_in_their_diacritics_are_two_names(small_firm):
    firm = small_firm
    firm.act("PUT", "groups/customer", purpose="customer", customer="Minh Thanh", language="en")
    for reference, customer in (
        ("BK100", "Minh Thành"),
        ("BK200", "Minh Thạnh"),
        ("BK300", "MINH THÀNH"),
    ):
        firm.book(reference, customer=customer)
    assert [one["name"] for one in firm.items("customers")][:2] == ["Minh Thạnh", "Minh Thành"]
    firm.assign("BK100", "Hùng")
    firm.assign("BK200", "Hưng")
    firm.say(f"cont {BOX_2} seal {SEAL_2}", sender="Hưng")
    firm.say(f"cont {BOX} seal {SEAL}", sender="hùng")
    assert firm.told() == [notice("BK100", BOX, SEAL)]


def test_a_booking_typed_after_the_album_overrules_the_assignment_by_a_review(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.book("BK200", customer=OTHER_CUSTOMER)
    firm.assign("BK100", "driver")
    firm.say(f"cont {BOX}", id="first")
    firm.say("bk BK200")
    firm.say(f"seal {SEAL}", quoted="first")
    assert (firm.task()["reference"], firm.told()) == ("BK100", [])


def test_lunch_does_not_take_the_booking_of_the_next_album(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.book("BK200")
    firm.assign("BK100", "driver")
    firm.say("", [lunch()])
    firm.say("bk BK200")
    firm.say(f"cont {BOX} seal {SEAL}")
    assert (firm.told(), firm.work()) == ([notice("BK200", BOX, SEAL)], [])


@pytest.mark.parametrize(
    "text",
    [
        "xe 51C-111.11 không chạy bk BK100 nữa",
        "xe 51C-222.22 chạy thay bk BK100",
        "xe 51C-111.11 nghỉ, xe 51C-222.22 chạy bk BK100",
    ],
)
def test_a_truck_that_may_be_off_a_booking_fills_no_move_by_itself(small_firm, text):
    firm = small_firm
    firm.book("BK100", quantity=2)
    firm.act("PUT", "drivers/driver", plate="51C11111")
    firm.say("xe 51C-111.11 chạy bk BK100", sender="dispatcher")
    firm.say(text, sender="dispatcher")
    firm.say(f"cont {BOX} seal {SEAL}")
    assert firm.told() == []
    assert [task["type"] for task in firm.open_tasks()] == ["assign_trucks", "review_cont_seal"]


def test_an_ok_after_a_no_confirms_nothing(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX}", [seal(SEAL)])
    firm.say("sai")
    firm.say("ok")
    assert firm.told() == []


def test_a_customers_correction_and_a_drivers_report_in_their_group_reach_a_person(small_firm):
    firm = small_firm
    firm.book("BK100", quantity=2)
    firm.act("PUT", "senders", channel="chat", sender="u-1", driver="Driver Seven")
    firm.say(f"số seal sai rồi em, seal đúng là {SEAL_2}", group="customer", sender="buyer")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}", group="customer", sender="u-1")
    assert firm.work() == [("customer_service", "correction"), ("fleet_dispatch", "unknown_sender")]
    assert firm.told() == []


def test_what_follows_a_gate_in_is_of_that_trip_and_not_of_the_next(firm):
    firm.book("BK100")
    firm.book("BK200")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.assign("BK200", "driver")
    for text in "đã hạ bãi", "hạ bãi xong rồi nha anh", "phí hạ 1tr1":
        firm.say(text)
    assert (firm.stages("BK200"), firm.task()["reference"]) == ([None], "BK100")


def test_a_newer_pickup_ends_the_trip_before_it_and_has_its_own_fee(firm):
    firm.book("BK100", quantity=2)
    for box, sealed in (BOX, SEAL), (BOX_2, SEAL_2):
        firm.say(f"bk BK100 cont {box} seal {sealed}")
        firm.say("phí nâng 850k")
        firm.wait(hours=3)
    firm.say("đã hạ bãi")
    assert firm.stages("BK100") == [None, "gated_in"]
    assert [task["prefill"]["container"] for task in firm.open_tasks()] == [BOX, BOX_2]
