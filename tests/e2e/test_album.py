"""An album's way from the drivers' group to the sheet and the customer."""

from concurrent.futures import ThreadPoolExecutor

from harness import Api, eventually
from numbers_and_photos import container, door, seal

BOX, OTHER_BOX = container(1), container(2)
SEAL, OTHER_SEAL = "QS4471902", "QS5820417"
NOTICE = f"Booking BK100: container {BOX}, seal {SEAL}."


def await_done(api, box=BOX, sealed=SEAL):
    assert eventually(api.told) == [f"Booking BK100: container {box}, seal {sealed}."]
    assert api.moves("BK100")[0] == (box, sealed)
    eventually(lambda: api.sheet("BK100") == [(box, sealed)])


def codes(task):
    return [doubt["code"] for doubt in task["doubts"]]


def test_a_clean_album_needs_nobody_and_keeps_its_evidence(api):
    api.book("BK100")
    photo = door(BOX)
    api.post(f"bk BK100 seal {SEAL}", [photo, seal(SEAL)])
    await_done(api)
    assert api.items("tasks") == []

    facts = {fact["name"]: fact for fact in api.detail("BK100")["facts"]}
    assert facts["size_type"]["value"] == "45G1"
    assert [source["kind"] for source in facts["seal"]["sources"]] == ["caption", "photo"]
    [source] = facts["container"]["sources"]
    assert source["region"]["width"] > 0
    assert "check_digit" in facts["container"]["checks"]
    assert api.call("GET", f"photos/{source['photo']}/original").content == photo
    assert (
        api.call("GET", f"photos/{source['photo']}", params={"side": 64}).content[:2] == b"\xff\xd8"
    )


def test_text_alone_works_and_a_repost_adds_nothing(api):
    api.book("BK100", quantity=2)
    api.post(f"bk BK100 cont {BOX} seal {SEAL}")
    await_done(api)
    api.post("", [door(BOX)], sender="dispatcher")
    api.post(f"bk BK100 cont {BOX} seal {SEAL}")
    eventually(lambda: any(fact["name"] == "size_type" for fact in api.detail("BK100")["facts"]))
    api.post(f"bk BK100 cont {OTHER_BOX} seal {OTHER_SEAL}")
    eventually(lambda: OTHER_BOX in api.told()[-1])
    assert len(api.told()) == 2
    assert api.moves("BK100") == [(BOX, SEAL), (OTHER_BOX, OTHER_SEAL)]
    assert api.case("BK100")["moves"][0]["driver"] == "driver"


def test_the_customer_waits_for_a_seal_that_comes_later(api):
    api.book("BK100", quantity=2)
    api.post("BK100", [door(BOX)])
    eventually(lambda: api.sheet("BK100") == [(BOX, "")])
    assert api.told() == []
    api.post(f"chì {SEAL}")
    await_done(api)


def test_a_seal_seen_in_one_photo_waits_for_a_person(api):
    api.book("BK100")
    api.post("bk BK100", [door(BOX), seal(SEAL)])
    task = api.await_task()
    assert (task["role"], task["case_id"]) == ("field_operations", api.case("BK100")["id"])
    assert codes(task) == ["seal_unconfirmed"]
    assert task["draft"][0]["seal"]["value"] == SEAL
    eventually(lambda: api.sheet("BK100") == [(BOX, "")])
    assert api.told() == []
    api.approve(task, {"container": BOX, "seal": SEAL})
    await_done(api)


def test_a_seal_typed_in_the_sheet_confirms_its_photo(api):
    api.book("BK100")
    api.post(f"bk BK100 cont {BOX}")
    [row] = eventually(lambda: api.items("sheet/rows"))
    api.call("PUT", f"sheet/rows/{row['id']}/seal", json={"seal": "qs-4471902"})
    api.post("", [seal(SEAL)])
    await_done(api)
    assert api.items("tasks") == []


def test_an_unread_check_digit_is_typed_by_a_person_and_checked(api):
    api.book("BK100")
    api.post(f"bk BK100 seal {SEAL}", [door(BOX, rusted_check_digit=True)])
    task = api.await_task()
    assert api.moves("BK100") == [(None, None)]
    mistyped = BOX[:10] + str((int(BOX[10]) + 1) % 10)
    assert codes(api.approve(task, {"container": mistyped}, expect=422).json()) == ["check_digit"]
    api.approve(task, {"container": BOX.lower(), "seal": SEAL})
    await_done(api)
    assert api.detail("BK100")["facts"][0]["approver"] == "admin"
    assert "by admin" in api.approve(task, {"container": BOX}, expect=409).json()["detail"]


def test_a_caption_that_disagrees_with_the_photo_shows_both(api):
    api.book("BK100")
    api.post(f"bk BK100 cont {OTHER_BOX} seal {SEAL}", [door(BOX)])
    task = api.await_task()
    assert {s["value"] for s in task["draft"][0]["container"]["sources"]} == {BOX, OTHER_BOX}
    api.call("POST", f"tasks/{task['id']}/complete", json={"decision": "reject"})
    assert api.moves("BK100") == [(None, None)]
    assert api.items("tasks", state="open") == []


def test_a_box_of_another_size_needs_a_person_to_choose_its_move(api):
    api.book("BK100", "20DC")
    api.post(f"bk BK100 seal {SEAL}", [door(BOX, "45G1")])
    task = api.await_task()
    assert codes(task) == ["wrong_size"]
    api.approve(task, {"container": BOX, "seal": SEAL}, expect=422)
    move = api.case("BK100")["moves"][0]["id"]
    api.approve(task, {"container": BOX, "seal": SEAL, "move_id": move})
    await_done(api)


def test_a_swapped_box_reaches_the_customer_as_one_correction(api):
    api.book("BK100")
    api.post(f"bk BK100 cont {BOX} seal {SEAL}")
    await_done(api)
    api.post(f"bk BK100 cont {OTHER_BOX}")
    task = api.await_task()
    assert codes(task) == ["no_free_move"]
    box = {"container": OTHER_BOX, "move_id": api.case("BK100")["moves"][0]["id"]}
    assert codes(api.approve(task, box, expect=422).json()) == ["move_taken"]
    api.approve(task, box | {"replaces": BOX})
    eventually(lambda: api.sheet("BK100") == [(OTHER_BOX, "")])
    api.post(f"seal {OTHER_SEAL}")
    eventually(lambda: len(api.told()) > 1)
    assert api.told() == [
        NOTICE,
        f"Correction for booking BK100: container {OTHER_BOX}, seal {OTHER_SEAL}."
        f" This replaces {BOX} / {SEAL}.",
    ]
    assert {BOX, SEAL} <= {f["value"] for f in api.detail("BK100")["facts"] if f["superseded"]}


def test_a_box_comes_back_only_once_its_case_is_closed(api):
    api.book("OLD1")
    api.book("BK100")
    api.post(f"bk OLD1 cont {BOX}")
    eventually(lambda: api.sheet("OLD1"))
    api.post(f"bk BK100 cont {BOX} seal {SEAL}")
    task = api.await_task()
    assert codes(task) == ["container_elsewhere"]
    api.call("POST", f"cases/{api.case('OLD1')['id']}/close")
    api.approve(task, {"container": BOX, "seal": SEAL})
    await_done(api)
    assert api.moves("OLD1") == [(BOX, None)]


def test_of_many_bookings_racing_for_a_box_one_wins(api):
    references = [f"RACE{i}" for i in range(8)]
    for reference in references:
        api.book(reference)

    def report(reference):
        text = f"bk {reference} cont {BOX} seal {SEAL}"
        Api(api.url, api.token).post(text, sender=reference)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(report, references))
    eventually(lambda: len(api.items("tasks", state="open")) == 7 and api.told())
    assert len(api.told()) == 1
    assert [api.moves(reference) for reference in references].count([(BOX, SEAL)]) == 1


def test_an_unmatched_album_completes_when_its_booking_is_imported(api):
    api.post(f"bk BK100 seal {SEAL}", [door(BOX)])
    [message] = eventually(lambda: api.items("messages", state="unmatched"))
    assert message["reason"] == "unknown_booking"
    api.book("BK100")
    await_done(api)
    assert api.detail("BK100")["messages"][0]["at"] == message["at"]


def test_an_album_with_no_booking_is_never_guessed_at(api):
    api.book("BK100")
    api.post(f"seal {SEAL}", [door(BOX)])
    api.post(f"cont {OTHER_BOX}", sender="another")
    eventually(lambda: len(api.items("messages", state="unmatched")) == 2)
    stray, album = api.items("messages", state="unmatched")
    api.call("POST", f"messages/{stray['id']}/dismiss")
    api.call("POST", f"messages/{album['id']}/assign", 422, json={"reference": "none"})
    api.call("POST", f"messages/{album['id']}/assign", json={"reference": "bk-100"})
    await_done(api)
    api.call("POST", f"messages/{album['id']}/assign", 409, json={"reference": "BK100"})


def test_a_customer_hears_only_of_its_own_bookings_and_cannot_report(api):
    api.book("BK100")
    api.post(f"bk BK100 cont {OTHER_BOX} seal {OTHER_SEAL}", group="customer")
    api.post(f"bk THEIRS1 cont {OTHER_BOX} seal {OTHER_SEAL}")
    api.book("THEIRS1", customer="Another Firm")
    eventually(lambda: api.sheet("THEIRS1"))
    api.post(f"bk BK100 cont {BOX} seal {SEAL}")
    await_done(api)
    assert not api.case("THEIRS1")["moves"][0]["customer_told"]


def test_an_album_follows_a_booking_posted_by_itself(api):
    api.book("BK100")
    api.post("bk BK100")
    api.post(f"seal {SEAL}", [door(BOX)])
    await_done(api)


def test_a_denied_seal_goes_to_a_person_who_must_type_a_real_one(api):
    api.book("BK100")
    api.post(f"bk BK100 cont {BOX} seal {OTHER_SEAL} bị đứt rồi")
    task = api.await_task()
    assert codes(task) == ["questioned"]
    refusal = api.approve(task, {"container": BOX, "seal": "chưa có"}, expect=422)
    assert codes(refusal.json()) == ["seal_shape"]
    api.approve(task, {"container": BOX, "seal": SEAL})
    await_done(api)


def test_a_typed_seal_cannot_get_past_the_review_of_its_photo(api):
    api.book("BK100")
    api.post("bk BK100", [door(BOX), seal(SEAL)])
    first = api.await_task()
    api.post(f"bk BK100 cont {BOX} seal {OTHER_SEAL}")
    second = eventually(lambda: api.items("tasks", state="open")[:-1])[0]
    assert codes(second) == ["sources_differ"]
    api.approve(second, {"container": BOX, "seal": OTHER_SEAL})
    await_done(api, sealed=OTHER_SEAL)
    # Whoever has the older task open has not been shown that seal.
    stale = api.approve(first, {"container": BOX, "seal": SEAL}, expect=422)
    assert codes(stale.json()) == ["seal_differs"]


def test_a_correction_is_reviewed_and_then_told_once(api):
    api.book("BK100")
    api.post(f"bk BK100 cont {BOX} seal {SEAL}")
    await_done(api)
    api.post(f"nhầm, seal đúng là {OTHER_SEAL}")
    api.approve(api.await_task(), {"container": BOX, "seal": OTHER_SEAL})
    assert OTHER_SEAL in eventually(lambda: api.told()[1:])[0]


def test_a_later_write_spares_what_a_person_typed_in_the_sheet(api):
    api.book("BK100")
    api.post(f"bk BK100 cont {BOX} seal {SEAL}")
    await_done(api)
    [row] = api.items("sheet/rows")
    api.call("PUT", f"sheet/rows/{row['id']}/seal", json={"seal": OTHER_SEAL})
    api.post("", [door(BOX)])
    eventually(lambda: api.case("BK100")["moves"][0]["facts"].get("size_type"))
    api.post(f"cont {BOX}")
    eventually(lambda: len(api.items("messages", state="matched")) == 3)
    eventually(lambda: {send["state"] for send in api.detail("BK100")["sends"]} == {"sent"})
    assert api.sheet("BK100") == [(BOX, OTHER_SEAL)]
