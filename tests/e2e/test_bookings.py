import csv
import io
from datetime import UTC, datetime, timedelta

import openpyxl
import pytest

from booking_files import HEADER, case_facts, day, facts, history, upload
from harness import Api, eventually
from numbers_and_photos import container

A, B, C = container(1), container(2), container(3)


def outcome(report):
    return report["created"], report["changed"], report["unchanged"], report["history"]


def sizes(api, reference):
    return [move["size_type"] for move in api.case(reference)["moves"]]


def problems(report):
    return " ".join(problem["message"] for problem in report["problems"])


def trucks(*rows):
    """A file with a row for each box of B100: its driver, container and seal."""
    return "Booking,Customer,Type,Tài xế,Số cont,Số seal\n" + "".join(
        f"B100,Demo Customer,40HC,{row}\n" for row in rows
    )


def drivers(api):
    return [(move.get("driver"), move.get("container")) for move in facts(api, "B100")]


def test_importing_again_changes_nothing(api):
    file = "Booking,Customer,Type,Quantity,Note\n00123,Đông Á,40HC,2,x\nB2,Đông Á,20DC,one,\n"
    report = upload(api, file)
    assert outcome(report) == (1, 0, 0, 0)
    assert [problem["row"] for problem in report["problems"]] == [3]
    assert report["ignored_columns"] == ["Note"]
    before = api.case("00123")
    assert api.moves("00123") == [(None, None)] * 2
    assert outcome(upload(api, file)) == (0, 0, 1, 0)
    assert api.items("cases") == [before]
    assert "zeros lost" in api.book("123", expect=422)["detail"]


def test_a_booking_follows_its_file_but_never_loses_a_container(api):
    api.book("B100", "40HC", 2)
    assert outcome(api.book("b-100", "20DC", 3)) == (0, 1, 0, 0)
    assert sizes(api, "B100") == ["22G1"] * 3
    api.post(f"bk B100 cont {A} seal A11111")
    eventually(api.told)
    assert "more 20DC containers already" in api.book("B100", "40HC", 3, expect=422)["detail"]
    assert "stays their booking" in api.book("B100", "20DC", 3, "Another", expect=422)["detail"]
    api.book("B100", "20DC", 1)
    assert api.moves("B100") == [(A, "A11111")]


def test_terms_go_on_the_case_and_the_rest_on_its_moves(api):
    upload(
        api,
        "Số bill;Khách hàng;Loại cont;Số cont;Số chì;Hạn DET;Nơi trả rỗng;Cước;Số xe\n"
        f"BL1;X;40HC;{A};S1001;20/3/2097;Tân Cảng;3tr5;51C-123.45\n"
        f"BL1;X;20DC;{B};S1002;20/3/2097;Suối Tiên;;\n",
    )
    assert case_facts(api, "BL1") == {"detention_from": "2097-03-20T16:59:00.000Z"}
    assert facts(api, "BL1") == [
        {"container": A, "bill_seal": "S1001", "return_depot": "Tân Cảng"}
        | {"freight": "3500000", "plate": "51C12345"},
        {"container": B, "bill_seal": "S1002", "return_depot": "Suối Tiên"},
    ]
    assert {fact["producer"] for fact in api.detail("BL1")["facts"]} == {"booking_file"}


def test_drivers_stay_with_their_moves_however_rows_are_sorted(api):
    assert upload(api, trucks("Nguyễn Văn Hùng", "Nam", ""))["new_drivers"] == [
        "Nguyễn Văn Hùng",
        "Nam",
    ]
    assert outcome(upload(api, trucks("", "nam", "Hùng"))) == (0, 0, 1, 0)
    upload(api, trucks("Tuấn", f"Nam,{A}", "Hùng"))
    assert drivers(api) == [("Nguyễn Văn Hùng", None), ("Nam", A), ("Tuấn", None)]
    report = upload(api, trucks("Lâm", f"Sơn,{A}", ""))
    assert "Nam has picked up this container" in problems(report)
    assert drivers(api) == [("Nguyễn Văn Hùng", None), ("Nam", A), ("Lâm", None)]
    upload(api, trucks(f"Nam,{A}", "Lâm"))
    assert drivers(api) == [("Nam", A), ("Lâm", None)]


def test_the_files_driver_finds_the_booking_for_a_message_with_none(api):
    api.book("B200")
    upload(api, trucks("Nam", "Hùng"))
    api.post(f"cont {A} seal S1001", sender="Hùng")
    eventually(api.told)
    assert drivers(api) == [("Nam", None), ("Hùng", A)]


def test_a_number_from_the_file_tells_nobody_and_overwrites_nothing(api):
    upload(api, trucks(f"Nam,{A},S1001", "Hùng"))
    eventually(lambda: api.sheet("B100"))
    report = upload(api, trucks(f"Nam,{A},S1009", "Hùng") + f"B200,X,40HC,,{A},\n")
    assert "has S1001 here, not S1009" in problems(report)
    assert f"{A} is on an open move of B100" in problems(report)
    assert f"has {A} here, not {C}" in problems(upload(api, trucks(f"Nam,{C}", "Hùng")))
    assert api.moves("B200") == [(None, None)]
    api.post(f"bk B100 cont {B} seal S1002", sender="Hùng")
    [told] = eventually(api.told)
    assert B in told
    assert api.moves("B100") == [(A, "S1001"), (B, "S1002")]


def test_an_earlier_file_does_not_undo_a_later_one(api):
    first = HEADER + f"B100,X,40HC,2,{day(5)}\n"
    upload(api, first)
    upload(api, HEADER + f"B100,X,40HC,3,{day(12)}\n")
    rolled = case_facts(api, "B100")
    report = upload(api, first)
    assert outcome(report) == (0, 0, 1, 0)
    assert "a later one has changed B100" in problems(report)
    assert (len(sizes(api, "B100")), case_facts(api, "B100")) == (3, rolled)
    assert outcome(upload(api, first, force="true")) == (0, 1, 0, 0)
    assert len(sizes(api, "B100")) == 2


def test_rows_that_nobody_touched_undo_nothing(api):
    file = "Booking,Customer,Type,Cut-off,Driver,Freight\nB100,X,40HC,20/3/2097,Nam,{}\n"
    upload(api, file.format(""))
    case = api.case("B100")
    api.call(
        "PUT", f"cases/{case['id']}/moves/{case['moves'][0]['id']}/truck", json={"driver": "Lâm"}
    )
    api.call("POST", "tasks", json={"intent": "order_change", "case_id": case["id"]})
    later = f"{datetime.now(UTC) + timedelta(days=12):%F}T10:00:00.000Z"
    roll = {"decision": "change", "reference": "B101", "quantity": 2, "cut_off": later}
    api.call("POST", f"tasks/{api.await_task()['id']}/complete", json=roll)
    eventually(lambda: api.items("cases", reference="B101"))
    for edited in file.format("3tr"), file.format("4tr").replace("B100", "B101"):
        assert outcome(upload(api, edited)) == (0, 1, 0, 0)
    assert facts(api, "B100") == [{"driver": "Lâm", "freight": "4000000"}, {}]
    assert case_facts(api, "B100")["cut_off"] == later


def test_a_merged_booking_may_stay_in_the_file(api):
    file = HEADER + "B1,X,40HC,2,20/3/2097\nB2,X,40HC,1,27/3/2097\n"
    upload(api, file)
    api.call("POST", f"cases/{api.case('B1')['id']}/merge", json={"reference": "B2"})
    merged = api.case("B2")
    for _ in range(2):
        assert outcome(upload(api, file)) == (0, 0, 2, 0)
    assert api.case("B2") == merged


def test_a_finished_row_of_a_live_booking_frees_its_box(api):
    header = "Booking,Customer,Type,Container,Status\n"
    report = upload(
        api, header + f"B1,X,40HC,{A},xong\nB1,X,40HC,,\nB2,X,40HC,{A},\nB3,X,40HC,,hủy"
    )
    assert (outcome(report), report["problems"]) == ((2, 0, 0, 1), [])
    assert "gated_in" in facts(api, "B1")[0]
    assert api.moves("B2") == [(A, None)]


def test_history_is_searchable_and_starts_only_on_request(api):
    file = (
        HEADER.replace("\n", ",Container,Driver\n")
        + f"OLD1,Demo Customer,40HC,1,{day(-3)},{A},Nam\n"
    )
    report = upload(api, file)
    assert (outcome(report), report["new_drivers"]) == ((0, 0, 0, 1), [])
    [case] = api.items("cases", q=A)
    assert (case["reference"], case["open"]) == ("OLD1", False)
    assert api.items("instances") == []
    assert outcome(upload(api, file)) == (0, 0, 1, 0)
    since = f"{datetime.now(UTC) - timedelta(days=9):%F}"
    assert outcome(upload(api, file, since=since)) == (1, 0, 0, 0)
    assert api.case("OLD1")["open"]
    api.post(f"cont {A} seal S1001", sender="Nam")
    assert "S1001" in eventually(api.told)[0]


def test_a_year_of_history_starts_nothing(api):
    report = upload(api, history(45_000))
    assert (outcome(report), report["problems"]) == ((0, 0, 0, 15_000), [])
    assert api.items("cases", q=container(44_999))[0]["reference"] == "SGN014999"
    for started in "instances", "tasks", "chat/customer/messages", "sheet/rows":
        assert api.items(started) == []


def test_a_preview_shows_what_an_import_does_and_stores_nothing(api):
    upload(api, "Booking,Customer,Type\nB1,Gỗ Đông Á,40HC\n")
    file = (
        "Booking,Customer,Type,SL,Ai chạy,Số cont,Trạng thái,Ghi chú\n"
        f"B1,Gỗ Đông Á,40HC,2,Nam,{A}\nB2,Cty TNHH Go Dong A,20DC,1,,{A}\nB3,Mới,20DC,1,,,xong\n"
    )
    before = [api.items(path) for path in ("cases", "customers", "drivers")]
    preview = upload(api, file, dry_run="true", columns="Ai chạy:driver")
    assert [api.items(path) for path in ("cases", "customers", "drivers")] == before
    assert [column["read_as"] for column in preview["tabs"][0]["columns"]][3:] == [
        *("quantity", "driver", "container", "status", None)
    ]
    assert preview["new_customers"] == [
        {"name": "Cty TNHH Go Dong A", "may_be": "Gỗ Đông Á"},
        {"name": "Mới", "may_be": None},
    ]
    changed, created, kept = preview.pop("bookings")
    assert [one["outcome"] for one in (changed, created, kept)] == ["changed", "created", "history"]
    assert [(change["what"], change["to"]) for change in changed["changes"]] == [
        *(("move_added", "40HC"), ("container", A), ("driver", "Nam"), ("driver", "Nam"))
    ]
    assert upload(api, file, columns="Ai chạy:driver") == preview | {"bookings": []}


@pytest.mark.parametrize(
    "option", ["dry_run=1", "dryrun=true", "since=20/3", "columns=x", "tabs=T1"]
)
def test_a_misspelt_option_imports_nothing(api, option):
    upload(api, HEADER + "B1,X,40HC,1,", 422, **dict([option.split("=")]))
    assert api.items("cases") == []


def test_an_export_keeps_text_and_imports_again_unchanged(api):
    upload(
        api,
        "Booking,B/L,Customer,Type,SL,Container,Seal,Driver,Cut-off,DET,Place,Freight,Status\n"
        f"00123,,=1+1,40HC,1,{A},0012345,Nam,17h 20/3/2097,,-Kho 1,3tr5\n"
        "00123,,=1+1,20DC,2,,,,,,Kho 2\n"
        f",12345678901234567,X,,1,{B},S1002,,,21/3/2097\n"
        f"OLD,,X,40RF,1,{A},,,,,,,done\n",
    )
    text = api.call("GET", "bookings.csv").content
    rows = list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"))))
    assert [row["Booking"] for row in rows] == ["00123"] * 3 + ["12345678901234567", "OLD"]
    assert (rows[0]["Customer"], rows[0]["Cut-off"]) == ("'=1+1", "2097-03-20 17:00")
    workbook = api.call("GET", "bookings.xlsx").content
    first = openpyxl.load_workbook(io.BytesIO(workbook)).active[2]
    cells = [(cell.value, cell.data_type) for cell in (first[0], first[1], first[5], first[-1])]
    assert cells == [("00123", "s"), ("=1+1", "s"), ("0012345", "s"), (3_500_000, "n")]
    for file in text, workbook:
        report = upload(api, file)
        assert (outcome(report), report["problems"]) == ((0, 0, 3, 0), [])


def test_an_export_sets_up_another_tenant_alike(api, server):
    upload(api, trucks(f"Nam,{A},S1001", "Hùng") + "B200,X,20DC\n")
    other = server.new_tenant()
    upload(other, api.call("GET", "bookings.xlsx").content)
    assert other.call("GET", "bookings.csv").text == api.call("GET", "bookings.csv").text


def test_freight_is_only_for_those_who_see_money(api):
    file = "Booking,Customer,Type,Freight\nB1,X,40HC,{}\n"
    upload(api, file.format("3tr5"))
    api.call("PUT", "users/lan", json={"roles": ["fleet_dispatch"]})
    clerk = Api(api.url, api.call("POST", "users/lan/tokens").json()["token"])
    assert "3500000" not in clerk.call("GET", "bookings.csv").text
    report = upload(clerk, file.format("4tr"), dry_run="true")
    assert (report["ignored_columns"], report["bookings"]) == (["Freight"], [])


def test_lists_come_in_pages(api):
    rows = "".join(f"P{i},X,40HC,1\n" for i in range(450))
    api.call("POST", "bookings/import", data="Booking,Customer,Type,Quantity\n" + rows)
    seen, after = [], ""
    while after is not None:
        page = api.call("GET", "cases", params={"limit": 150, "after": after}).json()
        seen += [case["reference"] for case in page["items"]]
        after = page["next"]
    assert seen == [f"P{i}" for i in reversed(range(450))]
    assert [case["reference"] for case in api.items("cases", q="p-449")] == ["P449"]


def test_a_formula_stays_text_in_the_sheet(api):
    api.book("B100", customer="=1+1")
    api.post(f"bk B100 cont {container(1)}", sender='@x,"y"')
    eventually(lambda: api.sheet("B100"))
    row = api.call("GET", "sheet.csv").text.splitlines()[1]
    assert row == f'B100,\'=1+1,{container(1)},,40HC,"\'@x,""y""",,'
