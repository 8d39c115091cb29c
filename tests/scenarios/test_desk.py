"""What operators assign, move, merge and undo, and the data that a tenant keeps."""

from concurrent.futures import ThreadPoolExecutor

from firm import CUSTOMER, doubts, notice
from harness import Api
from props import BOX, BOX_2, SEAL, SEAL_2

GONE = f"Correction for booking BK100: please disregard {BOX} / {SEAL}."


def test_undoing_an_assignment_takes_back_its_facts_and_tells_the_customer(small_firm):
    firm = small_firm
    firm.book("BK100")
    firm.book("BK200")
    message = firm.say(f"cont {BOX} seal {SEAL}")
    done = firm.act("POST", f"messages/{message['id']}/assign", reference="BK100")
    firm.act("POST", f"operations/{done['operation']}/undo")
    firm.act("POST", f"operations/{done['operation']}/undo", 409)
    assert (firm.moves("BK100"), firm.sheet("BK100")) == ([(None, None)], [("", "")])
    firm.act("POST", f"messages/{message['id']}/assign", reference="BK200")
    assert firm.told() == [notice("BK100", BOX, SEAL), GONE, notice("BK200", BOX, SEAL)]


def test_a_dismissed_message_can_be_brought_back(small_firm):
    firm = small_firm
    message = firm.say(f"cont {BOX}")
    done = firm.act("POST", f"messages/{message['id']}/dismiss")
    assert firm.work() == firm.items("messages", state="unmatched") == []
    firm.act("POST", f"operations/{done['operation']}/undo")
    assert len(firm.items("messages", state="unmatched")) == 1


def test_a_box_moves_to_another_booking_with_its_evidence_and_costs_and_back(firm):
    firm.book("BK100")
    firm.book("BK200")
    firm.assign("BK200", "second")
    message = firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say("phí nâng 850k")
    firm.answer(firm.task(), decision="confirm")
    case = firm.case("BK100")
    path = f"cases/{case['id']}/moves/{case['moves'][0]['id']}/move"
    done = firm.act("POST", path, reference="BK200")
    assert (firm.moves("BK100"), firm.moves("BK200")) == ([(None, None)], [(BOX, SEAL)])
    assert sorted(firm.told()[1:]) == [notice("BK200", BOX, SEAL), GONE]
    [fact] = [one for one in firm.detail("BK200")["facts"] if one["name"] == "container"]
    assert (fact["sources"][0]["message"], fact["approver"]) == (message["id"], "admin")
    assert [sum(amount for _, amount in firm.ledger(one)) for one in ("BK100", "BK200")] == [
        0,
        850_000,
    ]

    firm.act("POST", f"operations/{done['operation']}/undo")
    assert firm.case("BK100") == case
    assert firm.case("BK200")["moves"][0]["driver"] == "second"
    assert [sum(amount for _, amount in firm.ledger(one)) for one in ("BK100", "BK200")] == [
        850_000,
        0,
    ]


def test_a_merge_keeps_both_numbers_tells_nobody_twice_and_can_be_undone(small_firm):
    firm = small_firm
    firm.book("BK100", quantity=2)
    firm.book("BK200")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say(f"bk BK100 cont {BOX_2} seal {SEAL_2}")
    before = firm.case("BK100"), firm.case("BK200")
    done = firm.act("POST", f"cases/{before[0]['id']}/merge", reference="BK200")
    assert firm.case("BK100")["id"] == before[1]["id"]
    assert firm.moves("BK200") == [(BOX, SEAL), (BOX_2, SEAL_2)]
    firm.act("POST", f"operations/{done['operation']}/undo")
    assert (firm.case("BK100"), firm.case("BK200")) == before
    assert len(firm.told()) == 2


def at_once(firm, posts):
    with ThreadPoolExecutor(len(posts)) as pool:
        list(pool.map(lambda post: Api(firm.url, firm.token).post(**post), posts))
    firm.town.rest()


def test_with_no_booking_list_each_container_has_one_case_however_it_arrives(small_firm):
    firm = small_firm
    firm.act("PUT", "settings", case_per_container=CUSTOMER)
    text = f"cont {BOX} seal {SEAL}"
    at_once(firm, [{"text": text, "id": str(i // 2), "sender": f"d{i // 2}"} for i in range(8)])
    [case] = firm.items("cases")
    assert firm.told() == [notice(case["reference"], BOX, SEAL)]
    assert firm.work() == []


def test_of_two_drivers_racing_for_one_move_one_wins(small_firm):
    firm = small_firm
    firm.book("BK100")
    boxes = {"first": (BOX, SEAL), "second": (BOX_2, SEAL_2)}
    at_once(
        firm, [{"text": f"bk BK100 cont {b} seal {s}", "sender": k} for k, (b, s) in boxes.items()]
    )
    assert firm.moves("BK100") == [boxes[firm.case("BK100")["moves"][0]["driver"]]]
    assert (len(firm.told()), doubts(firm.task())) == (1, ["no_free_move"])


def test_each_driver_gets_the_move_that_was_assigned_to_them_and_saying_it_twice_assigns_once(firm):
    firm.book("BK100", quantity=3)
    firm.act("PUT", "drivers/first", plate="51C11111")
    firm.act("PUT", "drivers/second", plate="51C22222")
    for text in (
        "xe 51C-111.11 chạy bk BK100",
        "xe 222.22 chạy bk BK100",
        "xe 51C-111.11 chạy bk BK100",
    ):
        firm.say(text, sender="dispatcher")
    firm.say(f"cont {BOX_2}", sender="second")
    assert [move["facts"].get("plate") for move in firm.case("BK100")["moves"]] == [
        "51C11111",
        "51C22222",
        None,
    ]
    assert [box for box, _ in firm.moves("BK100")] == [None, BOX_2, None]


def test_a_confirmed_alias_brings_its_bookings_to_the_customer(small_firm):
    firm = small_firm
    firm.book("BK100", customer="Demo Cust. Ltd")
    firm.act("PUT", f"customers/{CUSTOMER}/aliases/demo cust. ltd")
    firm.act("PUT", f"customers/Demo Cust. Ltd/aliases/{CUSTOMER}")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    assert firm.told() == [notice("BK100", BOX, SEAL)]
    assert [(one["name"], one["aliases"]) for one in firm.items("customers")] == [
        (CUSTOMER, ["Demo Cust. Ltd"])
    ]
    firm.act("DELETE", f"customers/{CUSTOMER}/aliases/demo cust. ltd")
    assert firm.case("BK100")["customer"] == "Demo Cust. Ltd"


def test_a_roles_policy_and_context_apply_to_the_cases_that_start_afterwards(small_firm):
    firm = small_firm
    firm.book("BK100")
    catalog = firm.call("GET", "documents/catalog").json()
    catalog["roles"]["field_operations"]["reviews"] = ["seal"]
    firm.act("PUT", "documents/catalog", **catalog)
    firm.book("BK200")
    firm.say(f"bk BK100 cont {BOX} seal {SEAL}")
    firm.say(f"bk BK200 cont {BOX_2} seal {SEAL_2}")
    assert (firm.told(), doubts(firm.task())) == ([notice("BK100", BOX, SEAL)], ["policy"])
    assert firm.call("GET", "documents/catalog", params={"version": 1}).json() != catalog


def test_bad_documents_and_settings_are_refused_with_their_cause(small_firm):
    firm = small_firm
    catalog = firm.call("GET", "documents/catalog").json()
    catalog["tasks"]["record_seal"]["validators"] = ["luck"]
    for path, body, cause in [
        ("documents/catalog", catalog, "no validator luck"),
        ("documents/policy", {"intents": {"expense": {"step": "cost"}}}, "expense.step"),
        ("documents/templates", {"vi": 1}, "templates"),
        ("settings", {"steps": ["everything"]}, "steps[0]"),
        ("settings", {"seal_wait_minutes": -1}, "at least 0"),
        (f"customers/{CUSTOMER}", {"quiet_from": "9pm"}, "Quiet hours"),
    ]:
        assert cause in firm.act("PUT", path, 422, **body)["detail"]


def test_only_the_admin_lets_a_sender_act_as_a_user(small_firm):
    dispatcher = small_firm.signed_in("dispatcher")
    link = {"channel": "chat", "sender": "u-1"}
    dispatcher.call("PUT", "senders", 403, json=link | {"user": "accountant"})
    dispatcher.call("PUT", "senders", json=link | {"driver": "Driver Seven"})
    small_firm.signed_in("accountant").call("PUT", "drivers/x", 403, json={})
    dispatcher.post("bk BK100 thanh lý xong", sender="documents", group="office", expect=403)


def test_a_merge_keeps_the_trucks_that_are_on_their_way(small_firm):
    firm = small_firm
    firm.book("BK100", quantity=3)
    firm.book("BK200")
    firm.assign("BK100", "first")
    firm.assign("BK100", "second", move=1)
    firm.act("POST", f"cases/{firm.case('BK100')['id']}/merge", reference="BK200")
    assert [move["driver"] for move in firm.case("BK200")["moves"]] == ["first", "second"]
