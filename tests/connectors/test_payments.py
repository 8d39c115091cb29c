"""Debit notes with a VietQR code, and the bank's notices of what was paid."""

import base64
import binascii
import io
import re
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from PIL import Image

from bank import ACCOUNT, BIN, Bank, memo_of
from firm import CUSTOMER, OTHER_CUSTOMER
from props import BOX, BOX_2, BOX_3


@pytest.fixture
def bank(firm):
    return Bank(firm)


def tagged(text):
    fields = {}
    while text:
        end = 4 + int(text[2:4])
        fields[text[:2]], text = text[4:end], text[end:]
    return fields


def scanned(picture, folder):
    """The amount and the memo, once the rest has been checked as a banking app would."""
    Image.open(io.BytesIO(picture)).save(folder / "code.png")
    words = ["zbarimg", "--quiet", "--raw", "--nodbus", folder / "code.png"]
    text = subprocess.run(words, capture_output=True, text=True, check=True).stdout.strip()
    fields = tagged(text)
    assert fields["63"] == f"{binascii.crc_hqx(text[:-4].encode(), 0xFFFF):04X}"
    assert [fields[tag] for tag in ("00", "01", "53", "58")] == ["01", "12", "704", "VN"]
    payee = tagged(fields["38"])
    assert (payee["00"], payee["02"]) == ("A000000727", "QRIBFTTA")
    assert tagged(payee["01"]) == {"00": BIN, "01": ACCOUNT}
    return int(fields["54"]), tagged(fields["62"])["08"]


def page_of(firm, note):
    return firm.call("GET", f"debit-notes/{note['id']}/page").text


def code_on(page):
    return base64.b64decode(re.search(r"base64,([^\"]+)", page)[1])


def payments(firm):
    entries = firm.items("ledger", kind="payment")[::-1]
    return [(one["reference"], one["amount"]) for one in entries]


def test_the_page_and_the_workbook_carry_the_same_code(firm, bank, tmp_path):
    customer = "=<b>A&B</b>"
    note = firm.bill("BK100", BOX, 3_500_000, customer)
    page, wanted = page_of(firm, note), (3_500_000, memo_of(firm, note))
    assert scanned(code_on(page), tmp_path) == wanted
    assert ("3.500.000 ₫" in page, "<b>" in page) == (True, False)

    file = io.BytesIO(firm.call("GET", f"debit-notes/{note['id']}/xlsx").content)
    with zipfile.ZipFile(file) as archive:
        [picture] = [archive.read(name) for name in archive.namelist() if "media/" in name]
    assert scanned(picture, tmp_path) == wanted
    cells = openpyxl.load_workbook(file).active
    assert (cells["B2"].value, cells["B2"].data_type) == (customer, "s")
    assert [cell.value for cell in cells[5]] == ["Cước / Freight", BOX, 3_500_000]


def test_a_debit_note_is_for_roles_that_see_money_in_its_own_firm(firm):
    path = f"debit-notes/{firm.bill('BK100', BOX, 3_500_000)['id']}/page"
    assert "<img" not in firm.signed_in("accountant").call("GET", path).text
    firm.signed_in("dispatcher").call("GET", path, 403)
    type(firm)(firm.town).call("GET", path, 404)


def test_a_part_payment_leaves_the_rest_open_and_an_over_payment_is_credit(firm, bank, tmp_path):
    note = firm.bill("BK100", BOX, 3_500_000)
    memo = memo_of(firm, note)
    bank.transfer(1_000_000, f"MBVCB.991 {memo[:6].lower()} {memo[6:]}.CT tu 0123")
    assert scanned(code_on(page_of(firm, note)), tmp_path) == (2_500_000, memo)
    assert firm.case("BK100")["open"]
    bank.transfer(3_000_000, memo)
    assert payments(firm) == [("BK100", 1_000_000), ("BK100", 2_500_000), (None, 500_000)]
    assert (firm.case("BK100")["open"], firm.work()) == (False, [])
    assert "<img" not in page_of(firm, note)


def test_a_notice_counts_once_however_often_it_comes(firm, bank):
    notice = bank.notice(1_000_000, memo_of(firm, firm.bill("BK100", BOX, 3_500_000)))
    with ThreadPoolExecutor(6) as pool:
        assert all(answer.ok for answer in pool.map(bank.post, [notice] * 6))
    firm.town.server.kill()
    firm.town.server.start()
    firm.town.rest()
    firm.wait(hours=1)
    assert bank.post(notice).json() == {"success": True}
    firm.town.rest()
    assert (payments(firm), firm.work()) == ([("BK100", 1_000_000)], [])


def test_transfers_at_once_never_pay_one_debt_twice(firm, bank):
    memo = memo_of(firm, firm.bill("BK100", BOX, 3_500_000))
    with ThreadPoolExecutor(4) as pool:
        notices = [bank.notice(2_000_000, memo) for _ in range(4)]
        assert all(answer.ok for answer in pool.map(bank.post, notices))
    firm.town.rest()
    paid = payments(firm)
    assert sum(amount for case, amount in paid if case) == 3_500_000
    assert sum(amount for case, amount in paid if not case) == 4_500_000
    assert (firm.case("BK100")["open"], firm.work()) == (False, [])


def test_the_notes_that_a_memo_names_are_paid_before_older_debts(firm, bank):
    boxes = {"BK100": BOX, "BK200": BOX_2, "BK300": BOX_3}
    notes = [firm.bill(reference, box, 1_000_000) for reference, box in boxes.items()]
    bank.transfer(2_400_000, f"{memo_of(firm, notes[1])} {memo_of(firm, notes[2])}")
    assert payments(firm) == [("BK200", 1_000_000), ("BK300", 1_000_000), ("BK100", 400_000)]


def test_what_cannot_be_matched_goes_to_finance(firm, bank):
    memo = memo_of(firm, firm.bill("BK100", BOX, 3_500_000))
    theirs = memo_of(firm, firm.bill("BK200", BOX_2, 3_500_000, OTHER_CUSTOMER))
    bank.transfer(1, "thanh toan BK100")
    bank.transfer(2, memo[:-1] + str(9 - int(memo[-1])))
    bank.transfer(3, f"{memo} {theirs}")
    bank.transfer(4, memo, accountNumber="99999999")
    bank.transfer(5, memo, transferType="out")
    tasks = firm.open_tasks()
    assert [(one["role"], one["prefill"]["amount"]) for one in tasks] == [
        ("finance", amount) for amount in (1, 2, 3, 4)
    ]
    assert payments(firm) == []
    firm.answer(tasks[0], decision="confirm", customer=CUSTOMER)
    assert payments(firm) == [("BK100", 1)]


def test_another_firms_code_pays_nothing(firm, bank):
    other = type(firm)(firm.town)
    bank.transfer(500, memo_of(other, other.bill("BK100", BOX, 3_500_000)))
    assert (payments(firm), payments(other), firm.task()["role"]) == ([], [], "finance")
    assert firm.task()["prefill"].keys() == {"amount", "transfer"}


def test_a_notice_needs_the_key_and_a_bad_one_is_an_incident(firm, bank):
    assert "has not called yet" in firm.test("bank")[1]
    assert bank.post(bank.notice(1, "x"), key="a guess").status_code == 401
    assert firm.test("bank") == (False, "SePay's last notice was refused: The key is wrong.")
    assert firm.items("incidents") == []
    for wrong in -5, 1.5, "100", 10**30:
        assert bank.post(bank.notice(wrong, "x")).status_code == 422
    assert "transferAmount in whole VND" in firm.incident()["cause"]
    Bank(firm)
    bank.transfer(1, "x", transferType="out")
    assert (firm.test("bank")[0], firm.work()) == (True, [])
