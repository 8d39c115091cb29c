import pytest

from harness import eventually
from numbers_and_photos import container

OLD_BOX = container(7)


def found(api, text, **more):
    return [case["reference"] for case in api.items("cases", q=text, **more)]


def import_rows(api, *rows):
    file = "\n".join(["Booking,Customer,Type,Container,Seal,Plate,Status", *rows])
    assert api.call("POST", "bookings/import", data=file.encode()).json()["problems"] == []


@pytest.fixture(scope="module", params=[0, 1000], ids=["newest", "indexed"])
def firm(server, request):
    """The search goes through the newest 1,000 cases one by one, and the others by an index."""
    api = server.new_tenant()
    import_rows(api, f"SGN-4417,Dệt may Đông Á,40HC,{OLD_BOX},ML0098123,51C-246.80,")
    import_rows(api, "SGN4418,Dong A Textile,40HC,,,,done")
    api.call("PUT", "customers/Dệt may Đông Á/aliases/Dong A Textile")
    import_rows(api, *(f"X{i}Y,Other,20DC,,,,done" for i in range(request.param + 1)))
    return api


@pytest.mark.parametrize("text", ["n-4417", OLD_BOX[3:9].lower(), "98 123", "246.80"])
def test_part_of_any_number_finds_its_case(firm, text):
    assert found(firm, text) == ["SGN-4417"]


@pytest.mark.parametrize("text", ["đông á", "DET MAY", "textile"])
def test_part_of_any_name_of_a_customer_finds_all_their_cases(firm, text):
    assert found(firm, text) == ["SGN4418", "SGN-4417"]
    assert found(firm, text, open="true") == ["SGN-4417"]


@pytest.mark.parametrize("text", ["ZZZ", "%", "_", "---"])
def test_a_text_that_nothing_has_finds_nothing(firm, text):
    assert found(firm, text) == []


def test_a_search_goes_on_from_page_to_page(firm):
    first = firm.call("GET", "cases", params={"q": "sgn", "limit": 1}).json()
    second = firm.call("GET", "cases", params={"q": "sgn", "after": first["next"]}).json()
    assert [case["reference"] for case in first["items"] + second["items"]] == [
        "SGN4418",
        "SGN-4417",
    ]
    assert second["next"] is None


def test_another_tenant_finds_none_of_it(firm, api):
    import_rows(api, *(f"X{i}Y,Other,20DC,,,,done" for i in range(1001)))
    assert found(firm, "4417") != []
    assert found(api, "4417") == found(api, "dong a") == []


def test_wildcards_are_plain_text_in_a_chat_search(api):
    for text in ["giảm 10% nhé", "giảm 100 nhé", r"a_b\c", "axb"]:
        api.post(text)
    eventually(lambda: len(api.items("messages")) == 4)
    for part, whole in [("10%", "giảm 10% nhé"), ("A_B", r"a_b\c"), ("\\", r"a_b\c")]:
        assert [one["text"] for one in api.items("chat/drivers/messages", q=part)] == [whole]
