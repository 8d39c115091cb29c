import json
import os
import signal
import subprocess
import sys

import pytest

from harness import ROOT, Server, command, eventually
from numbers_and_photos import container, door, seal


def test_the_demo_shows_its_first_album_once(tmp_path):
    # Only its owner can enter this folder, and its path is too long for a socket's name.
    data = tmp_path / ("long" * 30)
    with Server(data, "--demo") as server:
        assert "drawn by this project" in server.printed
        assert "container QSDU9183420 45G1" in server.printed
        assert "Replied  Booking DEMO1001: container QSDU9183420, seal QS3308125." in server.printed
        assert (data / "admin.token").stat().st_mode & 0o777 == 0o600
        token, cases = server.api.token, server.api.items("cases")
        assert server.stop() == 0

        assert "/login?code=" in command("login-link", "--data", data).stdout
        server.start()
        assert "Replied" not in server.printed
        assert (server.api.token, server.api.items("cases")) == (token, cases)
        assert len(server.api.told()) == 1


def test_each_sample_album_does_what_its_button_says(server):
    api = server.api
    samples = {s["name"]: s for s in api.session.get(f"{api.url}/samples/samples.json").json()}
    for name, sample in samples.items():
        photos = [api.session.get(f"{api.url}/samples/{file}").content for file in sample["photos"]]
        api.post(sample["text"], photos, sender=name)
    eventually(lambda: api.told("DEMO1002"))
    eventually(lambda: api.detail("DEMO1003")["tasks"])
    eventually(lambda: api.items("messages", state="unmatched"))
    api.call("POST", "bookings/import", data=samples["unmatched"]["missing_booking"])
    eventually(lambda: api.told("DEMO1004"))


def test_reviews_are_labels_for_the_readers_accuracy(server, api):
    words = ["accuracy", "--data", server.data, "--tenant", api.tenant]
    assert command(*words).stdout == "No photo has been reviewed yet.\n"
    api.book("BK100")
    api.post("bk BK100", [door(container(1), rusted_check_digit=True), seal("QS4471902")])
    api.approve(api.await_task(), {"container": container(1), "seal": "QS4471902"})
    report = json.loads(command(*words, "--json").stdout)
    assert (report["container"]["reviewed"], report["container"]["agreed"]) == (1, 0)
    assert (report["seal"]["agreed"], report["seal"]["sure_but_corrected"]) == (1, 0)


def test_the_private_database_is_started_again_if_it_dies(tmp_path):
    with Server(tmp_path) as server:
        pid_file = tmp_path / "postgres/cluster/postmaster.pid"
        postmaster = int(pid_file.read_text().split()[0])
        os.kill(postmaster, signal.SIGKILL)
        eventually(lambda: not os.path.exists(f"/proc/{postmaster}"))
        eventually(lambda: server.api.session.get(f"{server.url}/readyz").ok)
        assert server.api.book("BK100")["created"] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["serve", "--data", "{data}", "--listen", "127.0.0.1:0"], "Another Quayside is using"),
        (["serve", "--data", "{new}", "--listen", "{address}"], "already in use"),
        (["serve", "--data", "{new}", "--listen", "8080"], "HOST:PORT"),
        (["serve", "--data", "{new}", "--database-url", "host={new} port=1"], "connection"),
        (["login-link", "--data", "{new}"], "No server has used"),
        (["tenant", "add", "default", "--data", "{data}"], "already a tenant"),
        (["check", "{new}"], "No such file"),
    ],
)
def test_a_command_says_why_it_cannot(server, tmp_path, words, cause):
    places = {"data": server.data, "new": tmp_path / "new", "address": server.url[len("http://") :]}
    ran = command(*(word.format(**places) for word in words), check=False)
    assert ran.returncode == 1
    assert cause in ran.stderr


def test_check_passes_the_shipped_processes_and_names_a_fault(tmp_path):
    files = sorted(ROOT.glob("processes/*.bpmn"))
    assert command("check", *files).stdout.splitlines() == [f"{f}: {f.stem} can run" for f in files]
    tasks = json.loads((ROOT / "processes/catalog.json").read_text())["tasks"].values()
    assert {task["executor"] for task in tasks} == {"code", "model", "human", "connector"}

    broken = tmp_path / "broken.bpmn"
    broken.write_text('<definitions>\n<process id="p"><task id="t"/></process></definitions>')
    ran = command("check", broken, check=False)
    assert (ran.returncode, ran.stdout) == (
        1,
        f"{broken}:2: error: p has no role, which it needs to own t\n",
    )


def test_the_border_check_finds_a_crossing(tmp_path):
    for module, uses in [("core", ""), ("gateway", " USES core")]:
        (tmp_path / module).mkdir()
        (tmp_path / module / "CMakeLists.txt").write_text(f"quayside_module({module}{uses})")
        (tmp_path / module / "a.cpp").write_text('#include "core/a.hpp"\n#include "gateway/a.hpp"')
    check = [sys.executable, ROOT / "scripts/check-borders", tmp_path]
    ran = subprocess.run(check, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout) == (1, "core/a.cpp:2: core may not use gateway\n")
