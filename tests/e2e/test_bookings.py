from harness import eventually
from numbers_and_photos import container


def outcome(report):
    return report["created"], report["changed"], report["unchanged"]


def sizes(api, reference):
    return [move["size_type"] for move in api.case(reference)["moves"]]


def test_importing_again_changes_nothing(api):
    file = "Booking,Customer,Type,Quantity,Note\n00123,Đông Á,40HC,2,x\nB2,Đông Á,20DC,one,\n"
    report = api.call("POST", "bookings/import", data=file.encode()).json()
    assert outcome(report) == (1, 0, 0)
    assert [problem["row"] for problem in report["problems"]] == [3]
    assert report["ignored_columns"] == ["Note"]
    before = api.case("00123")
    assert api.moves("00123") == [(None, None)] * 2
    assert outcome(api.call("POST", "bookings/import", data=file.encode()).json()) == (0, 0, 1)
    assert api.items("cases") == [before]


def test_a_booking_follows_its_file_but_never_loses_a_container(api):
    api.book("B100", "40HC", 2)
    assert outcome(api.book("b-100", "20DC", 3)) == (0, 1, 0)
    assert sizes(api, "B100") == ["22G1"] * 3
    api.post(f"bk B100 cont {container(1)} seal A11111")
    eventually(api.told)
    assert "more 20DC containers already" in api.book("B100", "40HC", 3, expect=422)["detail"]
    assert "stays their booking" in api.book("B100", "20DC", 3, "Another", expect=422)["detail"]
    api.book("B100", "20DC", 1)
    assert api.moves("B100") == [(container(1), "A11111")]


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
    assert row == f'B100,\'=1+1,{container(1)},,40HC,"\'@x,""y"""'
