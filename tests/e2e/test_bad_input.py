import io
import socket
from urllib.parse import urlsplit

import pytest
from PIL import Image

from harness import Server, eventually
from numbers_and_photos import container, door

BOX = container(1)


def too_many_pixels():
    file = io.BytesIO()
    Image.new("1", (8000, 7000)).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"%PDF-1.7 no photo", ""),
        (lambda: door(container(2))[:300], ""),
        (lambda: door(container(2)) + bytes(26 << 20), "25 MB"),
        (too_many_pixels, "50 megapixels"),
    ],
    ids=["empty", "no image", "corrupt", "too many bytes", "too many pixels"],
)
def test_a_bad_file_becomes_a_task_and_the_rest_of_its_album_goes_on(api, make, cause):
    api.book("BK100")
    bad = make()
    api.post("bk BK100 seal A1234567", [bad, door(BOX)])
    eventually(api.told)
    task = api.await_task()
    assert (task["type"], task["reference"]) == ("check_unreadable", "BK100")
    first, second = task["message"]["photos"]
    assert first["problem"] and cause in first["problem"]
    assert second["problem"] is None
    assert api.call("GET", f"photos/{first['hash']}/original").content == bad
    api.call("POST", f"tasks/{task['id']}/complete", json={})
    assert api.items("tasks", state="open") == []


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "cause"),
    [
        ("POST", "chat/drivers/messages", {"json": {"id": "1"}}, 422, "multipart/form-data"),
        ("POST", "chat/drivers/messages", {"files": {"text": (None, "hi")}}, 422, '"id"'),
        ("GET", "chat/nobody/messages", {}, 404, "nobody"),
        ("POST", "bookings/import", {"data": b""}, 422, "No header"),
        ("POST", "bookings/import", {"data": bytes(33 << 20)}, 413, "32 MB"),
        ("POST", "bookings/import", {"data": iter([bytes(1 << 20)] * 33)}, 413, "32 MB"),
        ("PUT", "groups/g", {"data": "[" * 100_000}, 422, "nests deeper"),
        ("PUT", "groups/g", {"json": {"purpose": "customer", "customer": "\0"}}, 422, "NUL"),
        (
            "PUT",
            "groups/g",
            {"json": {"purpose": "customer", "customer": "Demo Customer"}},
            409,
            "group",
        ),
        ("GET", "cases", {"params": {"q": b"\xff"}}, 400, "UTF-8"),
        ("GET", "cases", {"params": {"limit": 0}}, 422, "limit"),
        ("GET", "tasks", {"params": {"state": "opne"}}, 422, "open"),
        ("GET", "cases/x", {}, 404, "case"),
        ("POST", "cases/99999999999999999999/close", {}, 404, "case"),
        ("DELETE", "cases", {}, 405, "GET"),
        ("GET", "nothing", {}, 404, "nothing"),
    ],
)
def test_a_bad_request_is_told_why(api, method, path, options, status, cause):
    assert cause in api.call(method, path, status, **options).json()["detail"]


def test_a_post_to_an_unknown_group_stores_nothing(api):
    assert "nobody" in api.post("hello", group="nobody", expect=404)["detail"]
    api.post("hello")
    assert len(eventually(lambda: api.items("messages"))) == 1


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"nonsense\r\n\r\n", 400),
        (b"GET /%zz HTTP/1.1\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 40_000 + b"\r\n\r\n", 400),
        (b"GET /samples/../openapi.json HTTP/1.1\r\n\r\n", 404),
        (b"POST /api/v1/bookings/import HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", 401),
    ],
    ids=["no HTTP", "bad escape", "long head", "climbing out", "a stranger's body"],
)
def test_raw_bytes_get_an_answer(server, sent, status):
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 60) as link:
        link.sendall(sent)
        assert link.recv(100).startswith(b"HTTP/1.1 %d " % status)
    server.api.call("GET", "/healthz")


def test_with_the_database_down_nothing_is_acknowledged(tmp_path, postgres):
    with Server(tmp_path, "--database-url", postgres.url) as server:
        api = server.api
        api.add_groups()
        api.book("BK100")
        text = f"bk BK100 cont {BOX} seal A1234567"
        postgres.stop()
        api.post(text, id="1", expect=503)
        api.book("BK200", expect=503)
        api.call("GET", "/readyz", 503)
        api.call("GET", "/healthz")
        postgres.start()
        assert not api.post(text, id="1")["duplicate"]
        assert len(eventually(api.told)) == 1
