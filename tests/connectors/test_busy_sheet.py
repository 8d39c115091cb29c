"""A person works in the sheet between any two calls, while Quayside writes 1,000 cells."""

import os
import random
from collections import Counter

from counterparts.google import Tab
from firm import CUSTOMER
from harness import eventually
from numbers_and_photos import container

BOOKINGS, BOXES_EACH, WAVES = 100, 5, 10
HEADER = ["Booking", "Khách hàng", "Loại cont", "Số cont", "Số seal", "Ghi chú"]
OURS = ("Số cont", "Số seal")


class Person:
    """Remembers what each row should hold, by the row itself and not by its place."""

    def __init__(self, tab, seed):
        self.tab, self.random = tab, random.Random(seed)
        self.headings = list(tab.header)
        self.typed = {id(row): dict(zip(tab.header, row, strict=True)) for row in tab.body()}
        # The rows that Quayside is done with, and the containers whose seal was then retyped.
        self.finished, self.retyped = [], {}
        self.edits = 0

    def __call__(self, writes):
        if self.random.random() < (0.4 if writes else 0.5):
            [move] = self.random.choices([self.sort, self.add_row, self.add_column], [4, 2, 1])
            move()
        # Sheets has no conditional write, so nothing can save an edit to these very cells.
        rows = self.tab.rows
        doomed = {(id(rows[row]), column) for _, row, column, _ in writes if row < len(rows)}
        for _ in range(3):
            self.edit(doomed)

    def sort(self):
        column, reverse = self.random.randrange(len(self.headings)), self.random.random() < 0.5
        self.tab.rows[1:] = sorted(self.tab.body(), key=lambda row: row[column], reverse=reverse)

    def add_row(self):
        """It stays empty, as a divider."""
        self.tab.insert_row(self.random.randint(1, len(self.tab.rows)))

    def add_column(self):
        at, heading = self.random.randint(0, len(self.headings)), f"Riêng {len(self.headings)}"
        self.tab.insert_column(at, heading)
        self.headings.insert(at, heading)

    def edit(self, doomed):
        text = f"ED{self.edits:07}"
        retypes = self.finished and self.random.random() < 0.05
        if retypes:
            (box, row), heading = self.random.choice(self.finished), "Số seal"
        else:
            row = self.random.choice(self.tab.body())
            heading = self.random.choice([one for one in self.headings if one not in HEADER[:5]])
        column = self.headings.index(heading)
        if (id(row), column) in doomed or id(row) not in self.typed:
            return
        row[column] = self.typed[id(row)][heading] = text
        self.edits += 1
        if retypes:
            self.retyped[box] = text

    def lost_edits(self):
        """The cells that are missing, and those that nobody typed.

        A booking's rows cannot always be told apart, so a cell is known by booking and heading.
        """

        def cells(rows):
            return Counter(
                (row.get("Booking", ""), heading, text)
                for row in rows
                for heading, text in row.items()
                if text and heading not in OURS
            )

        typed = cells(self.typed.values())
        held = cells(dict(zip(self.tab.header, row, strict=True)) for row in self.tab.body())
        return list(typed - held), list(held - typed)


def test_it_ends_right_and_no_edit_is_lost(firm, google):
    references = [f"BK{1000 + number}" for number in range(BOOKINGS)] * BOXES_EACH
    tab = Tab("Plan", HEADER, *[[reference, CUSTOMER, "40HC"] for reference in references])
    sheet = google.share(tab)
    firm.connect_sheet(sheet)
    sheet.meanwhile = person = Person(tab, int(os.environ.get("SHEET_SEED", 1)))
    boxes = [(one, container(n), f"QS{5_000_000 + 1111 * n}") for n, one in enumerate(references)]
    random.Random(0).shuffle(boxes)

    for wave in range(WAVES):
        for reference, box, seal in boxes[wave::WAVES]:
            firm.post(f"bk {reference} cont {box} seal {seal}", sender=box[4:])
        firm.town.rest()
        eventually(lambda: firm.town.rest() or firm.link("sheet")["backlog"] == 0, 300, 0.2)
        with sheet.lock:
            person.finished = [(box, row) for row in tab.body() if (box := tab.get(row, "Số cont"))]
    with sheet.lock:
        sheet.meanwhile = lambda writes: None
    drift = firm.reconcile()["drift"]

    assert tab.header == person.headings
    assert person.lost_edits() == ([], [])
    wanted = [(reference, box, person.retyped.get(box, seal)) for reference, box, seal in boxes]
    assert sorted(row for row in tab.columns("Booking", *OURS) if any(row)) == sorted(wanted)
    assert sorted(one["holds"] for one in drift) == sorted(person.retyped.values())
    cases = firm.items("cases", limit=200)
    known = [(c["reference"], m["container"], m["seal"]) for c in cases for m in c["moves"]]
    assert sorted(known) == sorted(boxes)
    tasks = Counter(task["subject"] for task in firm.items("tasks", state="open", limit=200))
    assert tasks.keys() <= {"sheet_conflict", "sheet_misplaced"}
    assert tasks["sheet_conflict"] == len(person.retyped)
    assert tasks["sheet_misplaced"] > 0 and person.edits > 100
