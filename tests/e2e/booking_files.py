"""Making booking files, and seeing what became of them."""

import csv
import io
from datetime import UTC, datetime, timedelta

import xlsxwriter

from numbers_and_photos import container

HEADER = "Booking,Customer,Type,Quantity,Cut-off\n"
BOOKKEEPING = ("customer_told", "milestone_told", "untold")


def day(from_today):
    return f"{datetime.now(UTC) + timedelta(days=from_today):%d/%m/%Y}"


def upload(api, file, expect=200, **options):
    body = file.encode() if isinstance(file, str) else file
    return api.call("POST", "bookings/import", expect, data=body, params=options).json()


def facts_by_move(api, reference):
    found = {}
    for fact in sorted(api.detail(reference)["facts"], key=lambda fact: int(fact["id"])):
        if fact["name"] not in BOOKKEEPING:
            found.setdefault(fact["move_id"] or None, {})[fact["name"]] = fact["value"]
    return found


def facts(api, reference):
    found = facts_by_move(api, reference)
    return [found.get(move["id"], {}) for move in api.case(reference)["moves"]]


def case_facts(api, reference):
    return facts_by_move(api, reference).get(None, {})


def ledger(rows, first_day, days):
    """A row for each box and three for each booking, evenly over those days from today."""
    yield ["Ngày đóng hàng", "Số booking", "Khách hàng", "Loại cont", "Số cont", "Số xe", "Cước"]
    for row in range(rows):
        booking = row // 3
        date = day(first_day + booking * 3 * days // rows)
        names = f"SGN{booking:06}", f"Công ty {booking % 200}", "40HC"
        yield [date, *names, container(row), f"51C-{100 + row % 40}.45", 3_500_000]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_workbook(rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return file.getvalue()


def history(rows):
    return as_csv(ledger(rows, -365, 365))
