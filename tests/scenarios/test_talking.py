"""What Quayside says in chats, and what people's answers do."""

from firm import CUSTOMER, OTHER_CUSTOMER, notice
from harness import eventually
from numbers_and_photos import door, seal
from props import BOX, BOX_2, BOX_3, SEAL, SEAL_2, SEAL_3


def ask_about_seal(firm):
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX}", [seal(SEAL)], id="album")
    [question] = firm.said()
    assert (question["quote"], SEAL in question["text"]) == ("album", True)
    return question["id"]


def test_an_ok_counts_only_from_the_driver_and_only_for_the_question(small_firm):
    firm = small_firm
    question = ask_about_seal(firm)
    firm.say("ok", sender="second", quoted=question)
    firm.say("ok", sender="accountant", quoted=question)
    firm.say("nhớ mang nón nha anh", sender="dispatcher", id="aside")
    firm.say("ok")
    firm.say("ok", quoted="aside")
    assert firm.told() == []
    firm.say("ok", quoted=question)
    assert firm.told() == [notice("BK100", BOX, SEAL)]
    assert firm.items("tasks")[0]["completed_by"] == "driver"


def test_the_right_number_answers_the_question_and_a_no_leaves_it_to_the_office(small_firm):
    firm = small_firm
    question = ask_about_seal(firm)
    firm.say("sai", quoted=question)
    assert len(firm.work()) == 1
    firm.say("QS4471992", quoted=question)
    assert firm.told() == [notice("BK100", BOX, "QS4471992")]
    assert firm.work() == []


def test_a_driver_with_two_jobs_is_asked_which_and_is_not_asked_again(small_firm):
    firm = small_firm
    for reference in "BK100", "BK200":
        firm.book(reference)
        firm.assign(reference, "driver")
    firm.say("", [door(BOX), seal(SEAL)])
    assert "BK100, BK200" in firm.replies()[0]
    firm.say("BK200")
    assert firm.moves("BK200") == [(BOX, None)]
    assert (len(firm.said()), firm.task()["asked"]) == (1, False)
    firm.say("ok", quoted=firm.said()[0]["id"])
    assert firm.told() == []


def test_answering_the_question_about_the_booking_confirms_the_seal_that_it_showed(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.say("", [door(BOX), seal(SEAL)])
    [question] = firm.said()
    assert f"Container {BOX}, seal {SEAL}." in question["text"]
    firm.say("BK100", quoted=question["id"])
    assert (firm.told(), firm.work()) == ([notice("BK100", BOX, SEAL)], [])


def test_retyping_an_unmatched_album_settles_it(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.say("", [door(BOX), seal(SEAL)])
    firm.say(f"bk BK100 cont {BOX} seal {SEAL_2}", quoted=firm.said()[0]["id"])
    assert (firm.told(), firm.work()) == ([notice("BK100", BOX, SEAL_2)], [])
    assert len(firm.detail("BK100")["messages"]) == 2


def test_a_booking_given_afterwards_is_awaited_and_the_seal_waits_with_it(small_firm):
    firm = small_firm
    firm.say(f"cont {BOX}")
    firm.say("bk BK100")
    firm.say(f"seal {SEAL}")
    assert firm.work() == []
    firm.book("BK100")
    assert eventually(firm.told) == [notice("BK100", BOX, SEAL)]


def test_an_album_goes_on_when_its_assignment_comes(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.say(f"cont {BOX} seal {SEAL}")
    firm.wait(hours=2)
    firm.assign("BK100", "driver")
    assert eventually(firm.told) == [notice("BK100", BOX, SEAL)]
    assert firm.work() == []


def test_a_strangers_album_is_read_and_goes_on_once_they_are_linked(small_firm):
    firm = small_firm
    firm.act("PUT", "groups/drivers", purpose="drivers")
    firm.book("BK100")
    firm.assign("BK100", "Driver Seven")
    assert firm.say(f"seal {SEAL}", [door(BOX)], sender="u-771")["reason"] == "unknown_sender"
    assert firm.replies() == []
    firm.answer(firm.task(), decision="link", driver="driver seven")
    assert eventually(firm.told) == [notice("BK100", BOX, SEAL)]


def test_a_correction_with_no_number_still_reaches_a_person(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say("số cuối của chì là 8 chứ ko phải 2")
    move = firm.case("BK100")["moves"][0]["id"]
    firm.confirm({"container": BOX, "seal": "QS4471908", "move_id": move, "replaces": BOX})
    assert "QS4471908" in firm.told()[1]


def test_quiet_hours_hold_a_message_and_then_tell_what_is_true(small_firm):
    firm = small_firm
    firm.act("PUT", f"customers/{CUSTOMER}", quiet_from="21:00", quiet_until="07:00")
    firm.book("BK100")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say(f"nhầm, seal đúng là {SEAL_2}")
    firm.confirm({"container": BOX, "seal": SEAL_2})
    assert (firm.told(), firm.sheet("BK100")) == ([], [(BOX, SEAL_2)])
    firm.wait(hours=1)
    assert firm.told() == [notice("BK100", BOX, SEAL_2)]


def test_one_message_for_a_booking_waits_for_its_boxes_but_not_for_ever(small_firm):
    firm = small_firm
    firm.act("PUT", f"customers/{CUSTOMER}", per_booking=True, language="vi", photos=True)
    firm.book("BK100", quantity=2)
    firm.book("BK200", quantity=2)
    firm.say(f"bk BK100 seal {SEAL}", [door(BOX)])
    firm.say(f"bk BK200 cont {BOX_3} seal {SEAL_3}")
    assert firm.told() == []
    firm.say(f"bk BK100 cont {BOX_2} seal {SEAL_2}")
    [message] = firm.said("customer")
    assert message["text"].splitlines() == [
        f"Booking BK100: số cont {BOX}, số seal {SEAL}.",
        f"Booking BK100: số cont {BOX_2}, số seal {SEAL_2}.",
    ]
    assert len(message["photos"]) == 1
    firm.wait(hours=4, minutes=1)
    assert BOX_3 in firm.told()[1]


def test_a_customer_with_no_group_is_listed_with_the_text_to_copy(small_firm):
    firm = small_firm
    firm.book("BK100", customer=OTHER_CUSTOMER)
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    [copied] = firm.items("not-told")
    firm.say(f"nhầm, seal đúng là {SEAL_2}")
    firm.confirm({"container": BOX, "seal": SEAL_2})
    firm.act("POST", f"cases/{copied['case_id']}/told", 409, text=copied["text"])
    firm.wait(days=8)
    [untold] = firm.items("not-told")
    assert untold["text"] == f"Booking BK100: số cont {BOX}, số seal {SEAL_2}."
    firm.act("POST", f"cases/{untold['case_id']}/told", text=untold["text"])
    assert firm.items("not-told") == []
    assert firm.case("BK100")["moves"][0]["customer_told"]


def test_what_no_rule_decides_is_triaged_and_then_confirmed(firm):
    firm.book("BK100")
    message = firm.say("bk BK100 vụ hôm bữa 500k", sender="dispatcher", group="office")
    assert (message["reason"], firm.task()["type"]) == ("undecided", "triage_message")
    firm.answer(firm.task(), intents=["expense"])
    expense = firm.task()
    assert (expense["reference"], expense["prefill"]["amount"]) == ("BK100", 500_000)


def test_a_customers_word_on_a_paper_is_only_a_task(firm):
    firm.book("BK100")
    firm.say("bk BK100 thanh lý xong", group="customer")
    assert firm.case("BK100")["facts"] == {}
    firm.answer(firm.task(), decision="done")
    assert firm.case("BK100")["facts"] == {"customs": "done"}
