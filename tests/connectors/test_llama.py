"""A real model behind a real llama-server. It is far too small to be right, only well formed."""

import os
import re
import subprocess
import uuid

import pytest

from harness import eventually

pytestmark = pytest.mark.llama
KEY = uuid.uuid4().hex


@pytest.fixture
def llama_url(tmp_path):
    words = ["llama-server", "--model", os.environ["LLAMA_MODEL"], "--api-key", KEY]
    words += ["--host", "127.0.0.1", "--port", "0", "--offline", "--no-webui"]
    words += ["--ctx-size", "2048", "--parallel", "1", "--threads", "1", "--temp", "0"]
    log = tmp_path / "llama.log"
    with log.open("w") as out, subprocess.Popen(words, stdout=out, stderr=out) as server:
        try:
            yield eventually(lambda: re.search(r"is listening on (\S+)", log.read_text()))[1]
        finally:
            server.kill()


@pytest.mark.own_server(call_timeout_ms=60_000)
def test_it_keeps_to_the_schema_and_its_tokens_are_counted(firm, llama_url):
    settings = {"url": f"{llama_url}/v1", "model": "smol", "uses": ["routing"], "tokens_max": 100}
    firm.connect("local", "openai", **settings, key="wrong")
    assert "401" in firm.test("local")[1]
    firm.connect("local", "openai", **settings, key=KEY)
    assert firm.test("local") == (True, "The model answers, and keeps to a schema.")

    firm.switch_on_everything()
    firm.book("BK100")
    firm.say("bk BK100 vụ hôm bữa 500k", sender="dispatcher", group="office")
    [usage] = [one for one in firm.items("model-usage") if one["task"] == "propose_route"]
    assert (usage["calls"], firm.calls("local")[-1]["problem"]) == (1, None)
    assert usage["input_tokens"] > usage["output_tokens"] > 0
    assert "triage_message" not in [task["type"] for task in firm.open_tasks()]
