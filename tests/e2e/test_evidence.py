import csv
import hashlib
import io
import zipfile
from datetime import UTC, datetime, timedelta

from harness import eventually
from numbers_and_photos import container, door


def download(api, case, **query):
    answer = api.call("GET", f"cases/{case['id']}/evidence.zip", params=query)
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        return answer, {name: archive.read(name) for name in archive.namelist()}


def table(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


def test_a_claim_gets_the_original_photos_and_each_value_s_history(server, api):
    file = "Booking,Customer,Type,Quantity,Freight\nBK/100,Demo Customer,40HC,2,3512345"
    api.call("POST", "bookings/import", data=file.encode())
    photo = door(container(1))
    api.post("bk BK100 seal QS1234567", [photo], sender="=Tài")
    eventually(api.told)
    api.post(f"bk BK100 cont {container(2)} seal QS7654321", sender="other")
    eventually(lambda: len(api.told()) == 2)
    case = api.case("BK100")

    answer, files = download(api, case)
    path = f"photos/{hashlib.sha256(photo).hexdigest()[:16]}.jpg"
    assert answer.headers["Content-Disposition"] == 'attachment; filename="evidence-BK100.zip"'
    assert files[path] == photo
    assert files.pop("SHA256SUMS").decode().splitlines() == [
        f"{hashlib.sha256(content).hexdigest()}  {name}" for name, content in sorted(files.items())
    ]
    [read] = [row for row in table(files["facts.csv"]) if row["Value"] == container(1)]
    assert (read["Fact"], read["Photos"], read["Superseded"]) == ("container", path, "no")
    assert abs(datetime.fromisoformat(read["Recorded"]) - datetime.now(UTC)) < timedelta(hours=1)
    assert [row["Sender"] for row in table(files["messages.csv"])] == ["'=Tài", "other"]
    assert [row["Text"] for row in table(files["sent.csv"])] == api.told()
    assert b"3512345" not in files["facts.csv"]

    _, files = download(api, case, move=case["moves"][1]["id"])
    assert sorted(files) == ["SHA256SUMS", "facts.csv", "messages.csv", "sent.csv"]
    assert all(container(1).encode() not in content for content in files.values())

    api.call("GET", f"cases/{case['id']}/evidence.zip", 404, params={"move": 1})
    server.new_tenant().call("GET", f"cases/{case['id']}/evidence.zip", 404)
