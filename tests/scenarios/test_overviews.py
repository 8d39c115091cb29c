"""Today, the finance lists and the reports."""

import pytest

from firm import CUSTOMER
from numbers_and_photos import container, door

BOX, OTHER_BOX, THIRD_BOX = map(container, (1, 2, 3))


def get(firm, path, **query):
    return firm.call("GET", path, params=query).json()


def deadlines(firm):
    items = get(firm, "today")["deadlines"]["items"]
    return [(one["reference"], one["kind"], one["urgent"], one["lacking"]) for one in items]


def test_a_cut_off_shows_from_two_days_ahead_until_it_is_met(small_firm):
    firm = small_firm
    firm.act("PUT", "settings", steps=["orders", "transport"])
    firm.book("BK100", quantity=2, cut_off=firm.in_(hours=50))
    firm.book("BK200")
    assert deadlines(firm) == []

    firm.wait(hours=3)
    firm.say(f"bk BK100 cont {BOX} seal QS1234567")
    assert deadlines(firm) == [("BK100", "cut_off", False, {"picked_up": 1, "gated_in": 2})]
    firm.wait(hours=44)
    firm.say(f"cont {BOX} đã hạ bãi")
    assert deadlines(firm) == [("BK100", "cut_off", True, {"picked_up": 1, "gated_in": 1})]
    assert [
        [one[name] for name in ("reference", "moves", "unassigned", "waiting", "done")]
        for one in get(firm, "today")["bookings"]["items"]
    ] == [["BK100", 2, 1, 1, 1], ["BK200", 1, 1, 1, 0]]

    firm.say(f"bk BK100 cont {OTHER_BOX} seal QS7654321")
    firm.say(f"cont {OTHER_BOX} đã hạ bãi")
    assert deadlines(firm) == []
    assert get(firm, "today")["bookings"]["count"] == 1


def test_free_time_shows_for_an_import_and_what_waits_is_counted(firm):
    firm.import_file(
        "Booking,Direction,Customer,Type,Container,Last free day DEM,Last free day DET",
        f"BL100,import,{CUSTOMER},40HC,{BOX},{firm.in_(hours=20)},{firm.in_(hours=40)}",
    )
    assert deadlines(firm) == [
        ("BL100", "demurrage_from", True, {"picked_up": 1}),
        ("BL100", "detention_from", False, {"returned": 1}),
    ]
    firm.book("BK100", customer="No Group")
    firm.say(f"bk BK100 cont {OTHER_BOX} seal QS1234567")
    firm.say(f"bk BK999 cont {THIRD_BOX}", sender="other")
    today = get(firm, "today")
    assert (today["unmatched"], today["not_told"], today["sends_failed"]) == (1, 1, 0)


def test_a_move_goes_from_unbilled_to_owed_to_paid(small_firm):
    firm = small_firm
    firm.act("PUT", "settings", steps=["transport", "costs", "billing"], bill_wait_minutes=0)
    firm.import_file("Booking,Customer,Type,Freight", f"BK100,{CUSTOMER},40HC,3000000")
    firm.say(f"bk BK100 cont {BOX} seal QS1234567")
    assert firm.items("unbilled") == []

    def add_cost(text):
        firm.say(text)
        firm.answer(firm.task("confirm_expense"), decision="confirm")

    add_cost("phí nâng 800k")
    firm.say(f"cont {BOX} đã hạ bãi")
    [unbilled] = firm.items("unbilled")
    assert [(move["container"], move["freight"]) for move in unbilled["moves"]] == [(BOX, 3000000)]
    assert unbilled["costs"] == 800000

    firm.answer(firm.task("issue_debit_note"))
    assert firm.items("unbilled") == []
    firm.wait(days=10)
    add_cost("bk BK100 phí hạ 500k")
    firm.answer(firm.task("issue_debit_note"))
    costs = firm.items("ledger", kind="cost", customer=CUSTOMER)
    assert [(one["reference"], one["amount"]) for one in costs] == [
        ("BK100", 500000),
        ("BK100", 800000),
    ]

    def owed_after(amount):
        firm.act("POST", "tasks", intent="billing", detail="paid")
        payment = {"customer": CUSTOMER, "amount": amount, "transfer": f"FT{amount}"}
        firm.answer(firm.task("confirm_payment"), decision="confirm", **payment)
        return [(one["number"], one["owed"], one["age_days"]) for one in firm.items("debts")]

    assert owed_after(1000000) == [("BK100-1", 2800000, 10), ("BK100-2", 500000, 0)]
    assert owed_after(2900000) == [("BK100-2", 400000, 0)]
    assert owed_after(400000) == []


@pytest.mark.parametrize("path", ["ledger", "debts", "unbilled"])
def test_money_is_only_for_roles_that_see_it(small_firm, path):
    small_firm.signed_in("dispatcher").call("GET", path, 403)
    small_firm.signed_in("accountant").call("GET", path, 200)


def test_reports_tell_who_settled_each_album_and_how_long_it_took(small_firm):
    firm = small_firm
    firm.book("BK100", quantity=4)
    firm.say("bk BK100 seal QS1000001", [door(BOX)], sender="first")

    firm.say("bk BK100 seal QS2000002", [door(OTHER_BOX, rusted_check_digit=True)], sender="second")
    firm.wait(minutes=2)
    firm.say(f"cont {OTHER_BOX}", sender="second", quoted=firm.said()[-1]["id"])

    firm.wait(days=1)
    firm.say("bk BK100 seal QS3000003", [door(THIRD_BOX, rusted_check_digit=True)], sender="third")
    firm.wait(minutes=30)
    firm.confirm({"container": THIRD_BOX, "seal": "QS3000003"})
    firm.say(f"bk BK100 cont {BOX} seal QS1000009", sender="first")
    firm.confirm({"container": BOX, "seal": "QS1000009"})
    firm.say("bk BK999", [door(container(4))], sender="fourth")

    yesterday, today = get(firm, "reports/albums", days=2)["days"]
    assert today == {"day": f"{firm.town.now():%F}"} | dict(
        automatic=0, driver=0, office=1, waiting=1
    )
    assert [yesterday[who] for who in ("automatic", "driver", "office")] == [1, 1, 0]

    corrections = get(firm, "reports/corrections", days=2)
    assert [day["corrected"] for day in corrections["days"]] == [1, 0]
    assert corrections["days"][0]["written"] >= 2
    [fix] = corrections["latest"]
    assert (fix["from"], fix["to"], fix["by"]) == ("QS1000001", "QS1000009", "admin")

    replies = get(firm, "reports/replies", days=2)
    assert [day["count"] for day in replies["days"]] == [2, 1]
    assert 120 <= replies["total"]["median_seconds"] < 1800 <= replies["total"]["p90_seconds"]

    [step] = get(firm, "reports/work", days=1)["steps"]
    assert (step["role"], step["type"], step["count"]) == (
        "field_operations",
        "review_cont_seal",
        2,
    )
    assert step["p90_seconds"] >= 1800


def test_a_report_of_nothing_still_has_its_days(small_firm):
    for report in ["albums", "corrections", "replies"]:
        assert len(get(small_firm, f"reports/{report}")["days"]) == 30
    assert get(small_firm, "reports/work") == {"roles": [], "steps": []}
    small_firm.call("GET", "reports/work", 422, params={"days": 367})
