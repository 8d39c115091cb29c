"""A firm's own sheet, both ways. docs/sheets.md has the rules."""

import threading

import pytest

from bpmn import straight, task
from counterparts import faults
from counterparts.google import ACCOUNT, Formula, Tab, key_file
from firm import CUSTOMER, notice
from harness import eventually
from numbers_and_photos import door, seal
from props import BOX, BOX_2, BOX_3, SEAL, SEAL_2, SEAL_3

HEADER = ["Booking", "Khách hàng", "Loại cont", "Số cont", "Số seal", "Ghi chú"]
EMPTY = ("", "")


def row(reference, *more):
    return [reference, CUSTOMER, "40HC", *more]


def numbers(tab):
    return tab.columns("Số cont", "Số seal")


def report(reference, box, sealed):
    return f"bk {reference} cont {box} seal {sealed}"


@pytest.fixture
def tab():
    return Tab("Kế hoạch", HEADER, row("BK100", "", "", "gấp"), row("BK200"))


@pytest.fixture
def sheet(firm, google, tab):
    spreadsheet = google.share(tab)
    firm.connect_sheet(spreadsheet)
    return spreadsheet


def before_the_write(sheet, edit):
    sheet.faults.plan("write", lambda act: (edit(), act())[1])


# From the sheet


def test_new_and_changed_rows_become_bookings_by_themselves(firm, sheet, tab):
    assert firm.moves("BK100") == firm.moves("BK200") == [(None, None)]
    with sheet.lock:
        tab.insert_row(1, *row("BK300", BOX, SEAL))
        tab.insert_row(3, *row("BK100"))
    eventually(lambda: firm.items("cases", reference="BK300") and len(firm.moves("BK100")) == 2)
    firm.town.rest()
    assert (firm.moves("BK300"), firm.told(), sheet.written) == ([(BOX, SEAL)], [], [])


def test_a_bad_row_is_reported_and_loses_no_other(firm, google):
    tab = Tab("Plan", HEADER, ["BK100", CUSTOMER, "a big one"], row("BK200"))
    [problem] = firm.connect_sheet(google.share(tab))["import"]["problems"]
    assert (problem["tab"], problem["row"]) == ("Plan", 2)
    assert [case["reference"] for case in firm.items("cases")] == ["BK200"]


def test_a_new_sheet_is_only_watched(firm, google, tab):
    sheet = google.share(tab)
    firm.book("BK200")
    preview = firm.connect_sheet(sheet, mode=None)["import"]
    assert [one["outcome"] for one in preview["bookings"] if one["row"] == 2] == ["created"]
    firm.say(report("BK200", BOX, SEAL))
    assert (firm.items("cases", reference="BK100"), sheet.written) == ([], [])
    assert {send["state"] for send in firm.sends("google_sheets")} == {"watched"}
    behind = [(one["cell"], one["should_hold"]) for one in firm.reconcile()["drift"]]
    assert behind == [("Kế hoạch!D3", BOX), ("Kế hoạch!E3", SEAL)]

    firm.connect_sheet(sheet, mode="read")
    assert (firm.moves("BK100"), sheet.written) == ([(None, None)], [])
    firm.connect_sheet(sheet, mode="write")
    assert numbers(tab) == [EMPTY, (BOX, SEAL)]


def test_the_operator_corrects_the_columns_and_picks_the_writable_ones(firm, google):
    header = [*HEADER, "Ai lo", "Trạng thái"]
    sheet = google.share(tab := Tab("Plan", header, row("BK100")))
    assert "Ai lo" in firm.connect_sheet(sheet, mode="watch")["import"]["ignored_columns"]
    firm.act("PUT", "settings", steps=["transport"])
    firm.connect_sheet(sheet, columns="Ai lo:driver", writable=["container", "driver", "status"])
    firm.say(report("BK100", BOX, SEAL), sender="=1+1")
    firm.say(f"cont {BOX} đã hạ bãi", sender="=1+1")
    assert tab.body() == [row("BK100", BOX, "", "", "=1+1", "Đã hạ bãi")]
    assert firm.reconcile()["drift"] == firm.work() == []


def test_a_process_can_look_a_booking_up_in_the_sheet(firm, google):
    firm.connect_sheet(google.share(Tab("Plan", HEADER, row("BK100", BOX, SEAL))), mode="read")
    rows = firm.await_end(
        firm.run(straight(task("read_sheet_rows"), role="field_operations"), booking="bk-100")
    )["rows"]
    assert (rows[-1]["container"], rows[-1]["seal"]) == (BOX, SEAL)


def test_a_seal_typed_beside_our_container_confirms_the_photo(firm, sheet, tab):
    firm.say("bk BK100", [door(BOX)])
    tab.set(tab.rows[1], "Số seal", SEAL)
    firm.reconcile()
    firm.say("bk BK100", [seal(SEAL)])
    assert (firm.told(), firm.work()) == ([notice("BK100", BOX, SEAL)], [])


# A row's identity


def test_a_write_touches_only_our_cells_and_keeps_leading_zeros(firm, sheet, tab):
    firm.say(report("BK200", BOX, "0047719"))
    assert sheet.written == [(tab, 2, 3, BOX), (tab, 2, 4, "0047719")]
    assert {send["state"] for send in firm.sends("google_sheets")} == {"sent"}
    assert sheet.calls[sheet.calls.index("write") :][:3] == ["write", "describe", "read"]


def test_five_identical_rows_fill_one_by_one_and_keep_their_boxes(firm, google):
    sheet = google.share(tab := Tab("Plan", HEADER, *[row("BK100")] * 5))
    firm.connect_sheet(sheet)
    firm.say(f"bk BK100 cont {BOX}", sender="first")
    firm.say(report("BK100", BOX_2, SEAL_2), sender="second")
    with sheet.lock:
        tab.rows[1:] = tab.body()[::-1]
    firm.say(f"cont {BOX} seal {SEAL}", sender="first")
    firm.say(report("BK100", BOX_3, SEAL_3), sender="third")
    assert numbers(tab)[3:] == [(BOX_2, SEAL_2), (BOX, SEAL)]
    assert sorted(numbers(tab)[:3]) == [EMPTY, EMPTY, (BOX_3, SEAL_3)]
    assert (len(firm.moves("BK100")), firm.reconcile()["drift"], firm.work()) == (5, [], [])


def test_one_row_for_a_booking_lists_its_boxes_in_step_with_their_seals(firm, google):
    tab = Tab("Plan", [*HEADER, "SL"], row("BK100", "", "", "", 3))
    firm.connect_sheet(google.share(tab))
    firm.say(f"bk BK100 cont {BOX}", sender="first")
    firm.say(report("BK100", BOX_2, SEAL_2), sender="second")
    assert numbers(tab) == [(f"{BOX}, {BOX_2}", "")]
    firm.say(f"cont {BOX} seal {SEAL}", sender="first")
    assert numbers(tab) == [(f"{BOX}, {BOX_2}", f"{SEAL}, {SEAL_2}")]
    firm.say(report("BK100", BOX_3, SEAL_3), sender="third")
    assert numbers(tab) == [(f"{BOX}, {BOX_2}, {BOX_3}", f"{SEAL}, {SEAL_2}, {SEAL_3}")]
    after = firm.reconcile()
    assert after["drift"] == after["import"]["problems"] == firm.work() == []


def test_a_tab_for_each_month_does_no_harm(firm, google):
    now = firm.town.now()
    first = Tab(f"T{now.month}.{now.year}", HEADER, row("BK100"), row("BK200"))
    hidden = Tab("Old", HEADER, row("BK900"))
    hidden.hidden = True
    sheet = google.share(first, hidden, Tab("Giá", ["Tuyến", "Giá"], ["Cát Lái", 3_500_000]))
    firm.connect_sheet(sheet)
    firm.say(f"bk BK100 cont {BOX}")
    title = f"T{now.month % 12 + 1}.{now.year + now.month // 12}"
    with sheet.lock:
        second = Tab(title, HEADER[::-1], first.rows.pop(1)[::-1])
        sheet.tabs.insert(0, second)
        first.title = f"Tài's {first.title}"
    firm.say(f"cont {BOX} seal {SEAL}")
    firm.say(report("BK200", BOX_2, SEAL_2))
    assert (numbers(first), numbers(second)) == ([(BOX_2, SEAL_2)], [(BOX, SEAL)])
    assert (len(firm.items("cases")), firm.work()) == (2, [])


def test_deleting_rows_removes_only_moves_that_have_no_container(firm, google):
    sheet = google.share(tab := Tab("Plan", HEADER, *[row("BK100")] * 3, row("BK200")))
    firm.connect_sheet(sheet)
    firm.say(report("BK100", BOX, SEAL))
    del tab.rows[3]
    firm.reconcile()
    assert firm.moves("BK100") == [(BOX, SEAL), (None, None)]
    del tab.rows[1:3]
    firm.reconcile()
    firm.say(report("BK100", BOX_2, SEAL_2))
    assert firm.moves("BK100") == [(BOX, SEAL), (BOX_2, SEAL_2)]
    assert tab.body() == [row("BK200", "", "", "")]
    assert firm.sends("google_sheets")[-1]["problem"] == "The sheet has no row for it."


def test_deleting_a_row_that_has_a_container_loses_no_box(firm, google):
    sheet = google.share(tab := Tab("Plan", HEADER, *[row("BK100")] * 2))
    firm.connect_sheet(sheet)
    firm.say(report("BK100", BOX, SEAL))
    del tab.rows[1]
    firm.reconcile()
    assert (firm.moves("BK100"), numbers(tab)) == ([(BOX, SEAL)], [EMPTY])
    firm.answer(firm.task("sheet_conflict"), decision="write_ours")
    firm.answer(firm.task("sheet_conflict"), decision="write_ours")
    assert numbers(tab) == [(BOX, SEAL)]


def test_a_retyped_booking_number_is_a_new_booking_and_takes_no_box(firm, sheet, tab):
    firm.say(report("BK100", BOX, SEAL))
    tab.set(tab.rows[1], "Booking", "BK101")
    [problem, *_] = firm.reconcile()["import"]["problems"]
    assert BOX in problem["message"]
    assert (firm.moves("BK100"), firm.moves("BK101")) == ([(BOX, SEAL)], [(None, None)])
    assert numbers(tab)[0] == (BOX, SEAL)


def test_a_retyped_container_is_a_conflict_and_no_further_box(firm, sheet, tab):
    firm.say(f"bk BK100 cont {BOX}")
    tab.set(tab.rows[1], "Số cont", BOX_2)
    firm.say(f"cont {BOX} seal {SEAL}")
    assert (firm.moves("BK100"), numbers(tab)[0]) == ([(BOX, SEAL)], (BOX_2, ""))
    assert firm.work() == [("documentation", "sheet_conflict")]
    firm.answer(firm.task(), decision="write_ours")
    assert (numbers(tab)[0], firm.work()) == ((BOX, SEAL), [])


# Whose cell it is


def test_a_cell_that_a_person_changed_is_asked_about_once_and_kept(firm, sheet, tab):
    firm.say(report("BK100", BOX, SEAL))
    tab.set(tab.rows[1], "Số seal", SEAL_2)
    [drift] = firm.reconcile()["drift"]
    assert (drift["kind"], drift["holds"], drift["should_hold"]) == ("conflict", SEAL_2, SEAL)
    firm.answer(firm.task("sheet_conflict"), decision="keep_sheet")
    firm.reconcile()
    assert (numbers(tab)[0], firm.moves("BK100"), firm.work()) == ((BOX, SEAL_2), [(BOX, SEAL)], [])


def test_a_conflict_ends_by_itself_when_the_cell_is_put_right(firm, sheet, tab):
    firm.say(report("BK100", BOX, SEAL))
    tab.set(tab.rows[1], "Số seal", "")
    eventually(firm.work)
    tab.set(tab.rows[1], "Số seal", SEAL.lower().replace("qs", "qs-"))
    eventually(lambda: not firm.work())
    assert len(sheet.written) == 2


def test_leave_to_replace_a_cell_is_for_what_it_held_then(firm, sheet, tab):
    firm.say(report("BK100", BOX, SEAL))
    tab.set(tab.rows[1], "Số seal", SEAL_2)
    firm.reconcile()
    firm.act("PUT", "pause", paused=True)
    firm.call("POST", f"tasks/{firm.task()['id']}/complete", json={"decision": "write_ours"})
    tab.set(tab.rows[1], "Số seal", SEAL_3)
    firm.act("PUT", "pause", paused=False)
    assert (numbers(tab)[0], firm.task()["subject"]) == ((BOX, SEAL_3), "sheet_conflict")


def test_our_own_cells_follow_a_box_that_is_moved(firm, sheet, tab):
    firm.say(report("BK100", BOX, SEAL))
    case = firm.case("BK100")
    path = f"cases/{case['id']}/moves/{case['moves'][0]['id']}/move"
    firm.act("POST", path, reference="BK200")
    firm.reconcile()
    assert (numbers(tab), firm.work()) == ([EMPTY, (BOX, SEAL)], [])
    assert firm.moves("BK100") == [(None, None)]


def test_formulas_and_what_they_spill_are_never_overwritten(firm, google):
    lookup, spilt = Formula("=VLOOKUP(A2,X:Y,2)", ""), Formula("", "-")
    booking = Formula('="BK"&100', "BK100")
    tab = Tab("Plan", HEADER, row(booking, "", lookup), row("BK200", "", spilt))
    firm.connect_sheet(google.share(tab))
    firm.say(report("BK100", BOX, SEAL))
    firm.say(report("BK200", BOX_2, SEAL_2))
    assert numbers(tab) == [(BOX, lookup), (BOX_2, spilt)]
    assert [one["kind"] for one in firm.reconcile()["drift"]] == ["fixed"] * 2


@pytest.mark.own_server(sheet_reconcile_ms=1000, sheet_poll_ms=200)
def test_the_periodic_reconciliation_mends_what_is_behind(firm, google):
    sheet = google.share(tab := Tab("Plan", HEADER[:4], row("BK100")))
    firm.connect_sheet(sheet)
    firm.say(report("BK100", BOX, SEAL))
    with sheet.lock:
        tab.insert_column(4, "Số seal")
    eventually(lambda: numbers(tab) == [(BOX, SEAL)])
    eventually(lambda: firm.call("GET", "connectors/sheet/sheet").json()["drift"] == [])


# The hard day


def test_21_a_sort_and_a_new_column_between_the_read_and_the_write(firm, google):
    rows = row("BK100", "", "", "gấp"), row("BK200", BOX_2, SEAL_2, "đã báo")
    sheet = google.share(tab := Tab("Plan", HEADER, *rows))
    firm.connect_sheet(sheet)
    before_the_write(
        sheet, lambda: (tab.sort("Booking", reverse=True), tab.insert_column(1, "Sale"))
    )
    firm.say(report("BK100", BOX, SEAL))
    firm.until(lambda: firm.link("sheet")["backlog"] == 0, minutes=0.1)

    assert tab.rows == [
        ["Booking", "Sale", *HEADER[1:]],
        ["BK200", "", CUSTOMER, "40HC", BOX_2, SEAL_2, "đã báo"],
        ["BK100", "", CUSTOMER, "40HC", BOX, SEAL, "gấp"],
    ]
    misplaced = firm.task()
    assert (misplaced["role"], misplaced["subject"]) == ("documentation", "sheet_misplaced")
    assert misplaced["variables"]["about"][0] == f'Plan!D2: "{BOX}" landed here, and is taken back.'
    assert firm.moves("BK200") == [(BOX_2, SEAL_2)]


def test_21_a_cell_that_a_person_changed_meanwhile_is_a_conflict(firm, sheet, tab):
    firm.say(f"bk BK100 cont {BOX}")
    tab.set(tab.rows[1], "Số seal", SEAL_2)
    firm.say(f"cont {BOX} seal {SEAL}")
    firm.reconcile()
    assert numbers(tab)[0] == (BOX, SEAL_2)
    assert [role for role, _ in firm.work()] == ["documentation"]


def test_22_the_sheet_is_away_for_40_minutes_and_the_server_restarts(firm, sheet, tab):
    sheet.faults.lasting["describe"] = faults.outage
    firm.post(report("BK100", BOX, SEAL))
    firm.post(report("BK200", BOX_2, SEAL_2), sender="second")
    eventually(lambda: len(firm.told()) == 2 and firm.link("sheet")["problem"])
    firm.skip(minutes=20)
    firm.town.server.kill()
    firm.town.server.start()
    firm.skip(minutes=20)

    [incident] = eventually(lambda: firm.items("incidents"))
    assert "sheet is failing: It answered 503" in incident["cause"]
    assert (firm.moves("BK100"), firm.moves("BK200")) == ([(BOX, SEAL)], [(BOX_2, SEAL_2)])
    assert firm.link("sheet")["backlog"] >= 2
    assert {send["state"] for send in firm.sends("google_sheets")} <= {"pending", "sending"}

    sheet.faults.lasting.clear()
    eventually(lambda: firm.link("sheet")["backlog"] == 0 and not firm.items("incidents"))
    assert (numbers(tab), len(sheet.written)) == ([(BOX, SEAL), (BOX_2, SEAL_2)], 4)
    assert {send["state"] for send in firm.sends("google_sheets")} == {"sent"}


# Bad input


def await_written_once(firm, sheet, tab):
    firm.until(lambda: firm.sends("google_sheets") and firm.link("sheet")["backlog"] == 0, 0.5)
    assert (numbers(tab), len(sheet.written)) == ([(BOX, SEAL), EMPTY], 2)
    eventually(lambda: not firm.items("incidents"))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (faults.rate_limited(20), "429: Too many requests"),
        (faults.malformed, "not JSON"),
        (faults.misshapen, "not a sheet"),
        (faults.oversized, "too large"),
    ],
)
def test_a_bad_reading_is_named_and_tried_again(firm, sheet, tab, fault, cause):
    sheet.faults.lasting["read"] = fault
    firm.post(report("BK100", BOX, SEAL))
    eventually(lambda: cause in (firm.link("sheet")["problem"] or ""))
    eventually(firm.told)
    sheet.faults.lasting.clear()
    await_written_once(firm, sheet, tab)


@pytest.mark.parametrize(
    "fault", [faults.answer_lost, faults.bad_gateway, faults.dropped, faults.misshapen]
)
def test_a_write_whose_fate_is_unknown_lands_once(firm, sheet, tab, fault):
    sheet.faults.plan("write", fault)
    firm.post(report("BK100", BOX, SEAL))
    await_written_once(firm, sheet, tab)


def test_a_misplaced_write_is_undone_even_if_the_server_dies_under_it(firm, sheet, tab):
    killed = threading.Event()

    def sort_and_kill(act):
        tab.sort("Booking", reverse=True)
        firm.town.server.kill()
        act()
        killed.set()
        return faults.dropped(act)

    sheet.faults.plan("write", sort_and_kill)
    firm.post(report("BK100", BOX, SEAL))
    eventually(killed.is_set)
    firm.town.server.start()
    firm.until(lambda: numbers(tab) == [EMPTY, (BOX, SEAL)], minutes=0.5)
    assert firm.moves("BK200") == [(None, None)]


def test_an_expired_token_is_renewed_at_once(firm, google, sheet, tab):
    google.tokens.clear()
    firm.say(report("BK100", BOX, SEAL))
    assert (numbers(tab)[0], firm.link("sheet")["problem"]) == ((BOX, SEAL), None)
    assert [call["action"] for call in firm.calls("sheet")].count("log in") == 2


def test_a_sheet_that_may_only_be_read_is_one_incident_until_that_is_mended(firm, sheet, tab):
    sheet.access = "viewer"
    firm.post(report("BK100", BOX, SEAL))
    [incident] = eventually(lambda: firm.items("incidents"))
    assert f"shared with {ACCOUNT} as an editor" in incident["cause"]
    tab.insert_row(3, *row("BK300"))
    eventually(lambda: firm.items("cases", reference="BK300"))
    eventually(lambda: len(firm.problems("sheet")) > 4)
    assert firm.items("incidents") == [incident]
    del tab.rows[3]
    sheet.access = "editor"
    await_written_once(firm, sheet, tab)


def test_the_connection_test_names_what_is_wrong(firm, google, tab):
    sheet = google.share(tab)

    def tested(spreadsheet=sheet.id, key=None):
        firm.connect("sheet", "google_sheets", spreadsheet=spreadsheet, key=key or key_file())
        return firm.test("sheet")

    assert "Invalid JWT Signature" in tested(key=key_file("a stranger's"))[1]
    assert "404" in tested("no-such-sheet")[1]
    sheet.access = None
    assert ACCOUNT in tested()[1]
    sheet.access = "editor"
    address = f"https://docs.google.com/spreadsheets/d/{sheet.id}/edit#gid=0"
    assert tested(address) == (True, "The sheet can be read, and has 2 bookings.")
    eventually(lambda: not firm.items("incidents"))
