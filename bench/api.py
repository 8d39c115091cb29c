"""Times every list, search and report with 10,000 cases and with 100,000.

Each size has a server and a database of its own. Ten shipments are played on it from order to cash,
and their rows are copied back in time, 100 cases to a day, with new numbers and 200 customers. So
the larger firm is as busy as the smaller, and ten times as old. Then 300 bookings are opened for
real. The two servers are asked in turn, so that a busy machine slows both alike.
"""

import argparse
import hashlib
import json
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import Any

from firm import CUSTOMER, Firm, Town
from numbers_and_photos import container
from outside_postgres import OutsidePostgres

SHIPMENTS, CASES_A_DAY, CUSTOMERS, TRUCKS, OPEN_CASES = 10, 100, 200, 50, 300
# Above every id of the played shipments, so that a copy's ids are theirs plus a multiple of it.
STRIDE = 10**6
ID_BLOCK = 1000
RATIO_MAX = 2
REPEATS = 20

# The rows of each table that belong to the played case `copy.played`.
OF_A_CASE = {
    "cases": "t.id = copy.played",
    "units": "t.id = copy.played",
    "sheet_rows": "t.cells ->> 'booking' = copy.was_booking",
    "chat_messages": "t.external_id = ANY(copy.posts)",
    **dict.fromkeys(
        ["case_references", "moves", "facts", "ledger", "messages", "human_tasks", "outbox"],
        "t.case_id = copy.played",
    ),
}
IDS = {"id", "case_id", "unit_id", "move_id"}
KEYS = {"key", "turn", "external_id", "business_id"}

COPIES = f"""
    CREATE TABLE copy AS
    SELECT played.*, n, (n / {SHIPMENTS} + 1)::bigint * {STRIDE} AS id_shift,
           (%(count)s - n) * interval '1 day' / {CASES_A_DAY} AS age,
           'SGN' || 1000000 + n AS booking,
           (ARRAY['MSKU', 'TGHU', 'CMAU', 'OOLU', 'TCNU'])[1 + n %% 5]
             || 1000000 + n::bigint * 7919 %% 9000000 AS box,
           'HL' || 1000000 + n::bigint * 104729 %% 9000000 AS seal,
           '51D' || 10000 + n %% {TRUCKS} * 1237 AS plate,
           (SELECT max(id) FROM customers) - n %% {CUSTOMERS} AS customer
    FROM generate_series(0, %(count)s - 1) AS n JOIN (
      SELECT row_number() OVER (ORDER BY c.id) - 1 AS place, c.id AS played,
             reference AS was_booking,
             (SELECT max(value) FROM facts WHERE (case_id, name) = (c.id, 'container')) AS was_box,
             (SELECT max(value) FROM facts WHERE (case_id, name) = (c.id, 'seal')) AS was_seal,
             (SELECT id FROM messages WHERE case_id = c.id AND photos <> '[]') AS album,
             ARRAY(SELECT external_id FROM messages WHERE case_id = c.id
                   UNION ALL SELECT key FROM outbox WHERE case_id = c.id) AS posts
      FROM cases c) played ON place = n %% {SHIPMENTS}"""


def post_album(firm: Firm, booking: str, serial: int, clear: bool) -> dict[str, str]:
    """The photo is a tiny file whose reading is stored beforehand."""
    box = {"container": container(serial), "seal": f"QS{4000000 + serial}"}
    photo = box["container"].encode()
    reading = {"containers": [{"number": box["container"], "accepted": clear, "confidence": 0.9}]}
    firm.town.db.execute(
        "INSERT INTO evidence SELECT max(id), %s, %s, %s FROM tenants",
        [hashlib.sha256(photo).hexdigest(), len(photo), json.dumps(reading)],
    )
    firm.post(f"bk {booking} seal {box['seal']}", [photo], sender=f"driver {serial}")
    return box


def play_shipment(firm: Firm, serial: int) -> None:
    booking, driver = f"PLAY{serial:04}", f"driver {serial}"
    firm.import_file("Booking,Customer,Type,Freight", f"{booking},{CUSTOMER},40HC,3500000")
    firm.assign(booking, driver, plate="51C99999")
    box = post_album(firm, booking, serial, clear=serial % 5 != 0)
    firm.town.rest()
    if firm.open_tasks():
        firm.confirm(box)
    firm.say("phí nâng 850k", sender=driver)
    firm.answer(firm.task("confirm_expense"), decision="confirm")
    firm.say(f"cont {box['container']} đã hạ bãi", sender=driver)
    firm.answer(firm.task("issue_debit_note"))
    firm.act("POST", "tasks", intent="billing", detail="paid")
    payment = {"customer": CUSTOMER, "amount": 4350000, "transfer": booking}
    firm.answer(firm.task("confirm_payment"), decision="confirm", **payment)
    assert not firm.case(booking)["open"]


def copied(column: str, kind: str) -> str:
    """The SQL for a column of a copy."""
    value = f"t.{column}"
    if column in IDS:
        return f"CASE {value} WHEN 0 THEN 0 ELSE {value} + id_shift END"
    if column == "customer_id":
        return "customer"
    if kind.startswith("timestamp"):
        return f"{value} - age"
    if kind == "text" and column in KEYS:
        return f"{value} || '/' || n"
    if column in ("reference", "value", "text", "cells", "name"):
        value += "::text"
        for old, new in [("was_booking", "booking"), ("was_box", "box"), ("was_seal", "copy.seal")]:
            value = f"replace({value}, {old}, {new})"
        return f"replace({value}, '51C99999', plate)::{kind}"
    if column in ("sources", "variables"):
        member = """'"message": ' || """
        return f"replace({value}::text, {member} album, {member} album + id_shift)::jsonb"
    return value


def copy_history(db: Any, count: int) -> None:
    db.execute(COPIES, {"count": count})
    db.execute("ANALYZE")
    for table, belongs in OF_A_CASE.items():
        # Building an index at the end is much quicker than keeping it up.
        indexes = db.execute(
            "SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index"
            " WHERE indrelid = %s::regclass AND NOT indisunique",
            [table],
        ).fetchall()
        columns = db.execute(
            "SELECT column_name, data_type FROM information_schema.columns"
            " WHERE table_name = %s AND table_schema = 'public' ORDER BY ordinal_position",
            [table],
        ).fetchall()
        for name, _ in indexes:
            db.execute(f"DROP INDEX {name}")
        # A table of its own, or each copy would look through those made before it.
        db.execute(f"CREATE TEMPORARY TABLE played AS TABLE {table}")
        db.execute(
            f"INSERT INTO {table} OVERRIDING SYSTEM VALUE"
            f" SELECT {', '.join(copied(*column) for column in columns)}"
            f" FROM copy, LATERAL (SELECT * FROM played t WHERE {belongs} OFFSET 0) t"
        )
        db.execute("DROP TABLE played")
        for _, definition in indexes:
            db.execute(definition)


def start_after_the_copies(firm: Firm, count: int) -> None:
    """New rows get ids above all the copies'. The server holds a block of ids, so it restarts."""
    town, first = firm.town, (count // SHIPMENTS + 2) * STRIDE
    town.server.stop()
    for table in ["facts", "ledger", "messages", "human_tasks", "outbox", "chat_messages"]:
        town.db.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, first])
    town.db.execute("SELECT setval('id_blocks', %s)", [first // ID_BLOCK])
    town.server.start()
    firm.url = town.server.url


def open_bookings(firm: Firm) -> None:
    """A third have a box. Some of those wait for a review, and some are billed or to be."""
    bookings = [f"OPEN{i:04}" for i in range(OPEN_CASES)]
    firm.import_file(
        "Booking,Customer,Type,Cut-off,Freight",
        *(
            f"{one},{CUSTOMER},40HC,{firm.in_(hours=8 + i)},3500000"
            for i, one in enumerate(bookings)
        ),
    )
    boxes = [post_album(firm, one, 100 + i, i % 5 != 0) for i, one in enumerate(bookings[::3])]
    firm.post(f"bk NOSUCH1 cont {container(99)}")
    firm.town.rest()
    for box in boxes[1::5] + boxes[2::5]:
        firm.post(f"cont {box['container']} đã hạ bãi", sender="dispatcher")
    firm.town.rest()
    for task in [one for one in firm.open_tasks() if one["type"] == "issue_debit_note"][::2]:
        firm.answer(task)


def firm_with(count: int, running: ExitStack) -> Firm:
    folder, cluster = (running.enter_context(tempfile.TemporaryDirectory()) for _ in range(2))
    postgres = OutsidePostgres(cluster)
    running.callback(postgres.stop)
    town = Town(Path(folder), postgres)
    running.callback(town.server.stop)
    firm = Firm(town)
    steps = ["transport", "clocks", "costs", "billing"]
    firm.act("PUT", "settings", steps=steps, bill_wait_minutes=0)
    for serial in range(SHIPMENTS):
        play_shipment(firm, serial)
    for i in range(CUSTOMERS):
        firm.call("PUT", f"customers/Công ty Đông Á {i:03}")
    copy_history(town.db, count - SHIPMENTS - OPEN_CASES)
    start_after_the_copies(firm, count)
    open_bookings(firm)
    town.db.execute("VACUUM ANALYZE")
    assert town.db.execute("SELECT count(*) FROM cases").fetchone()[0] == count
    return firm


def calls_to(firm: Firm) -> dict[str, str]:
    """By a name that is the same for both firms. What is looked for is in an old case."""
    case, booking, box, seal, plate = firm.town.db.execute(
        "SELECT played + id_shift, booking, box, seal, plate FROM copy WHERE n = 777"
    ).fetchone()
    searches = {
        "a booking's end": booking[-6:],
        "a container": box,
        "a container's digits": box[4:],
        "a seal": seal,
        "a plate": plate,
        "a customer": "dong a 077",
        "what most cases have": "SGN",
        "two characters": "77",
        "what no case has": "ZZZU99",
    }
    week_ago = f"{firm.town.now() - timedelta(days=7):%F}"
    lists = f"""today cases cases?open=true cases?reference={booking} tasks tasks?state=open
        tasks?role=finance tasks?role=documentation tasks?assignee=admin messages
        messages?state=unmatched messages?state=ignored chat/drivers/messages sheet/rows sends
        sends?state=unknown sends?state=pending sends?group=office incidents operations not-told
        customers drivers instances instances?status=active instances?status=suspended
        instances?process=seldom ledger ledger?kind=cost ledger?kind=debit_note debts unbilled
        bookings.csv?since={week_ago} reports/albums reports/corrections reports/replies
        reports/work"""
    return {
        **{path: path for path in lists.split()},
        **{f"search for {name}": f"cases?q={text}" for name, text in searches.items()},
        "search of a chat": f"chat/customer/messages?q={box}",
        "a customer's ledger": "ledger?customer=Công ty Đông Á 077&limit=50",
        "an old case": f"cases/{case}",
    }


def milliseconds(firm: Firm, path: str) -> float:
    begun = time.perf_counter()
    firm.session.get(f"{firm.url}/api/v1/{path}").raise_for_status()
    return 1000 * (time.perf_counter() - begun)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, nargs=2, default=[10_000, 100_000])
    sizes = parser.parse_args().cases
    figures = {}
    with ExitStack() as running:
        firms = [firm_with(count, running) for count in sizes]
        calls = [calls_to(firm) for firm in firms]
        for name in calls[0]:
            times: list[list[float]] = [[], []]
            # Whichever is asked first may have to wait for a core.
            for side in [0, 1, 1, 0] * (REPEATS // 2):
                times[side].append(milliseconds(firms[side], calls[side][name]))
            few, many = map(statistics.median, times)
            figures[name] = {
                "few_ms": round(few, 1),
                "many_ms": round(many, 1),
                "ratio": round(many / few, 2),
            }
            print(f"{name:40}{few:8.1f} ms{many:8.1f} ms{many / few:7.2f}", flush=True)
    worst = max(figure["ratio"] for figure in figures.values())
    print(json.dumps({"workload": "api", "cases": sizes, "worst_ratio": worst, "calls": figures}))
    sys.exit(worst > RATIO_MAX)


if __name__ == "__main__":
    main()
