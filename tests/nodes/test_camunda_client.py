"""Camunda's official JavaScript client, unchanged, checking every reply against its own schemas."""

import os
import subprocess
from pathlib import Path

import pytest

from bpmn import boundary, catch, event, kept_message, model, node, process

MODEL = model(
    process(
        boundary("too_heavy", "weigh", event("error", "heavy")),
        catch("wait", event("message", "released")),
        "start -> weigh -> wait -> end",
        "too_heavy -> end_refused",
        id="shipment",
        role=None,
    ),
    process(
        node("startEvent", "warned", event("signal", "storm")),
        "warned -> lash -> end_lashed",
        id="weather",
        role=None,
    ),
    kept_message("released"),
    node("error", "heavy", errorCode="HEAVY"),
    node("signal", "storm", name="storm"),
)


@pytest.mark.parametrize("strategy", ["BASIC", "OAUTH"])
def test_the_client_does_all_that_a_worker_needs(add_node, tmp_path, strategy):
    admin = add_node().api
    file = tmp_path / "shipment.bpmn"
    file.write_text(MODEL)
    logins = {
        "BASIC": {"BASIC_AUTH_USERNAME": "worker", "BASIC_AUTH_PASSWORD": admin.token},
        "OAUTH": {
            "OAUTH_URL": f"{admin.url}/oauth/token",
            "CLIENT_ID": "worker",
            "CLIENT_SECRET": admin.token,
        },
    }
    settings = logins[strategy] | {
        "REST_ADDRESS": admin.url,
        "AUTH_STRATEGY": strategy,
        "SDK_VALIDATION": "req:strict,res:strict",
    }
    environment = {f"CAMUNDA_{name}": value for name, value in settings.items()}
    subprocess.run(
        ["node", Path(__file__).parent / "camunda/drive.mjs", file],
        env=environment | {"PATH": os.environ["PATH"]},
        check=True,
        timeout=600,
    )
    statuses = sorted(one["status"] for one in admin.items("instances"))
    assert statuses == ["cancelled"] + ["completed"] * 5
    assert admin.items("incidents") == []
