"""Workbooks as other programs write them."""

import io
import re
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from booking_files import as_workbook, upload
from numbers_and_photos import container

A, B = container(1), container(2)
SHEET = "xl/worksheets/sheet1.xml"
CLEAN = (
    "Booking,Customer,Type,Container,Seal,Pickup,Cut-off,Freight\n"
    f"0039123,Gỗ Đông Á,40HC,{A},0012345,18/3/2097,20/3/2097 17:00,3500000\n"
    f"0039123,Gỗ Đông Á,40HC,{B},7654321,19/3/2097,20/3/2097 17:00,3850000\n"
    "235679376462,Hòa Bình,20DC,,,2/4/2097,,\n"
)
PLAIN = [["Booking", "Customer", "Type"], ["B1", "X", "40HC"]]


def preview(api, file):
    report = upload(api, file, dry_run="true")
    assert report["problems"] == []
    return [(one["reference"], one["customer"], one["changes"]) for one in report["bookings"]]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def rezipped(file, changed):
    """`changed` gives a part's new bytes, from its old ones."""
    made = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as old, zipfile.ZipFile(made, "w") as new:
        for name in old.namelist():
            new.writestr(name, changed.get(name, bytes)(old.read(name)), zipfile.ZIP_DEFLATED, 1)
    return made.getvalue()


@pytest.mark.parametrize("options", [{}, {"date_1904": True}, {"constant_memory": True}])
def test_xlsxwriter_with_formulas_rich_text_and_a_tab_for_each_month(api, options):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, options) as book:
        zeros, bold = book.add_format({"num_format": "0000000"}), book.add_format({"bold": True})
        dated = book.add_format({"num_format": 'dd/mm "lúc" hh:mm'})
        money = book.add_format({"num_format": '#,##0 "VND";[Red]-#,##0'})
        book.add_worksheet("Hướng dẫn").write(0, 0, "Mỗi tháng một tab")
        march, april, draft = map(book.add_worksheet, ("T3.2097", "T4.2097", "Nháp"))
        header = [
            "Số booking",
            "Khách hàng",
            "Loại",
            "Số cont",
            "Seal",
            "Ngày đóng",
            "Closing",
            "Cước",
        ]
        for sheet in march, april, draft:
            sheet.write_row(2, 0, header)
        for row, (box, seal) in enumerate([(A, 12345), (B, 7654321)], 3):
            march.write(row, 0, 39123, zeros)
            march.write_rich_string(row, 1, "Gỗ ", bold, "Đông Á")
            march.write_formula(row, 2, '="40"&"HC"', None, "40HC")
            march.write(row, 3, box)
            march.write(row, 4, seal, zeros)
            march.write(row, 5, f"{15 + row}/3")
            march.write_datetime(row, 6, datetime(2097, 3, 20, 17), dated)
            march.write_formula(row, 7, "=J1*K1", money, 3_500_000 * (1.1 if row == 4 else 1))
        march.write_row(5, 0, ["TỔNG CỘNG", *[""] * 6, "=SUM(H4:H5)"])
        serial = (date(2097, 4, 2) - date(1899, 12, 30)).days - 1462 * ("date_1904" in options)
        april.write_row(3, 0, [235679376462, "Hòa Bình", "20'DC", "", "", serial])
        draft.write_row(3, 0, ["B9", "X", "40HC"])
        draft.hide()
    assert preview(api, file.getvalue()) == preview(api, CLEAN)


@pytest.mark.parametrize("from_1904", [False, True])
def test_openpyxl_with_merged_headers_and_cells(api, from_1904):
    book = openpyxl.Workbook()
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    customer = CellRichText("Gỗ", " ", TextBlock(InlineFont(b=True), "Đông Á"))
    for row in [
        ["KẾ HOẠCH VẬN CHUYỂN"],
        [
            "Booking",
            "Chủ hàng",
            "Số lượng",
            None,
            "Số",
            None,
            "Ngày lấy rỗng",
            "Cắt máng",
            None,
            "Cước vc",
        ],
        [None, None, "20DC", "40HC", "Cont", "Seal", None, "Ngày", "Giờ"],
        [
            "0039123",
            customer,
            None,
            2,
            A,
            "0012345",
            date(2097, 3, 18),
            date(2097, 3, 20),
            time(17),
            "3tr5",
        ],
        [None, None, None, None, B, 7654321, date(2097, 3, 19), None, None, 3_850_000],
        ["Hàng lẻ"],
        [235679376462, "Hòa Bình", 1, None, None, None, date(2097, 4, 2)],
    ]:
        book.active.append(row)
    merges = "A1:J1 A2:A3 B2:B3 C2:D2 E2:F2 G2:G3 H2:I2 J2:J3 A4:A5 B4:B5 D4:D5 H4:H5 I4:I5 A6:J6"
    for cells in merges.split():
        book.active.merge_cells(cells)
    assert preview(api, saved(book)) == preview(api, CLEAN)


def test_a_writer_may_prefix_its_elements_and_leave_out_cell_names(api):
    def prefixed(xml):
        return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", re.sub(rb' r="\w+"', b"", xml))

    file = as_workbook(PLAIN)
    assert preview(api, rezipped(file, {SHEET: prefixed})) == preview(api, file)


def test_cells_that_lost_their_value_are_named_by_tab_and_row(api):
    book = openpyxl.Workbook()
    book.active.title = "Kế hoạch"
    for row in (
        *PLAIN,
        [123456789012345678, "X", "40HC"],
        ["B2", "=B2", "40HC"],
        ["#REF!", "X", "20"],
    ):
        book.active.append(row)
    report = upload(api, saved(book))
    assert report["created"] == 1
    causes = ["has rounded it", "formula with no saved result", "the error #REF!"]
    for row, (problem, cause) in enumerate(zip(report["problems"], causes, strict=True), 3):
        assert (problem["tab"], problem["row"]) == ("Kế hoạch", row)
        assert cause in problem["message"]


def test_other_kinds_of_file_are_refused_by_name(api):
    document = io.BytesIO()
    with zipfile.ZipFile(document, "w") as parts:
        parts.writestr("content.xml", "<office:document-content/>")
    compound = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)
    for file, cause in [
        (document.getvalue(), ".ods"),
        (compound + "Workbook".encode("utf-16-le"), ".xls"),
        (compound + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (as_workbook(PLAIN)[:-200], "damaged"),
        (
            rezipped(as_workbook(PLAIN), {SHEET: lambda xml: xml.replace(b"<v>3", b"<v>93")}),
            "damaged",
        ),
    ]:
        assert cause in upload(api, file, 422)["detail"]


def test_a_small_workbook_cannot_ask_for_much_memory(api):
    def with_rows(rows):
        return lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>")

    long_string = {"xl/sharedStrings.xml": lambda xml: xml.replace(b"Booking", b"x" * 10**6)}
    for changed in [
        {SHEET: lambda xml: xml + b" " * (257 << 20)},
        {SHEET: with_rows(b'<row r="1048576"><c><v>1</v></c></row>')},
        {SHEET: with_rows(b'<row><c r="XFD3"><v>1</v></c></row>' * 400)},
        {SHEET: with_rows(b'<row><c t="s"><v>0</v></c></row>' * 200)} | long_string,
    ]:
        assert "Split it" in upload(api, rezipped(as_workbook(PLAIN), changed), 413)["detail"]
