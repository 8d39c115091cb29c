"""Tools on real MCP servers: the reference one, and one on the official SDK."""

import subprocess
import uuid

import pytest

from bpmn import straight, task
from counterparts import faults
from doubles.loopback import Loopback
from linked import MCP_SERVERS

TOKEN = "made-up-gate-token"
ROLE = "fleet_dispatch"
READING = ["queue", "fail", "flood", "environment"]
GATE_TOOLS = [{"name": name, "roles": [ROLE], "read_only": True} for name in READING]
GATE_TOOLS += [{"name": name, "roles": [ROLE]} for name in ("book_slot", "book_and_crash")]
everywhere = pytest.mark.parametrize("gate", ["stdio", "http", "http-old"], indirect=True)


@pytest.fixture
def gate(request, firm):
    mode = getattr(request, "param", "stdio")
    if mode == "stdio":
        yield firm.connect("tools", "mcp", command="gate", tools=GATE_TOOLS)
        return
    words = ["node", MCP_SERVERS / "gate.js", mode, firm.town.gate_log]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            yield firm.connect("tools", "mcp", url=url, token=TOKEN, tools=GATE_TOOLS)
        finally:
            server.kill()


def use(firm, how, tool, role=ROLE, **arguments):
    process = straight(task(how), role=role, id=f"{how}_{role}")
    return firm.run(process, server="tools", tool=tool, arguments=arguments)


def ask(firm, tool, **arguments):
    return firm.await_end(use(firm, "ask_tool", tool, **arguments))["result"]


def failure(firm, how, tool, **more):
    """The cause of the incident that it ends in."""
    instance = use(firm, how, tool, **more)
    incident = firm.incident()
    if incident["kind"] == "send":
        firm.settle(incident, "resolve")
    else:
        firm.operate(instance, "cancel")
    return incident["cause"]


def bookings(firm, port):
    log = firm.town.gate_log
    return log.read_text().split().count(port) if log.exists() else 0


def test_the_reference_server_answers_over_stdio(firm):
    tools = [{"name": name, "roles": [ROLE], "read_only": True} for name in ("echo", "get-sum")]
    firm.connect("tools", "mcp", command="reference", tools=tools)
    works, said = firm.test("tools")
    assert (works, "get-sum" in said) == (True, True)
    assert ask(firm, "echo", message="xin chào")["text"] == "Echo: xin chào"
    assert "The tool failed" in failure(firm, "ask_tool", "get-sum", a="one")


@everywhere
def test_a_task_gets_a_tools_text_and_data(firm, gate):
    assert ask(firm, "queue", port="Cát Lái") == {
        "text": "7 trucks at Cát Lái",
        "data": {"trucks": 7},
    }
    [call] = firm.calls("tools")
    assert (call["action"], call["role"], call["task"]) == ("tool queue", ROLE, "ask_tool")


@everywhere
def test_a_failing_or_flooding_tool_is_an_incident_with_the_cause(firm, gate):
    assert "The gate is shut" in failure(firm, "ask_tool", "fail")
    assert "too large" in failure(firm, "ask_tool", "flood")


def test_a_tool_is_only_for_its_roles_and_one_that_writes_only_for_effects(firm, gate):
    port = uuid.uuid4().hex
    for how in "ask_tool", "run_tool":
        cause = failure(firm, how, "book_slot", role="finance", port=port)
        assert "The role finance may not use the tool book_slot" in cause
    assert "not marked read_only" in failure(firm, "ask_tool", "book_slot", port=port)
    assert bookings(firm, port) == 0
    firm.await_end(use(firm, "run_tool", "book_slot", port=port))
    firm.town.rest()
    assert bookings(firm, port) == 1


@pytest.mark.parametrize("gate", ["stdio", "http"], indirect=True)
def test_a_tool_that_may_have_acted_is_never_repeated(firm, gate):
    port = uuid.uuid4().hex
    assert "may or may not" in failure(firm, "run_tool", "book_and_crash", port=port)
    assert bookings(firm, port) == 1


def test_commands_come_only_from_the_servers_settings_and_get_none_of_its_secrets(firm, gate):
    assert ask(firm, "environment")["text"] == "HOME PATH"
    refusal = firm.connect("other", "mcp", 422, command="node gate.js")
    assert "server's settings file" in refusal["detail"]
    firm.connect("other", "mcp", 422, command=["node", "gate.js"])
    firm.connect("other", "mcp", command="absent")
    assert "does not start: No such file" in firm.test("other")[1]


@pytest.mark.parametrize("gate", ["http"], indirect=True)
def test_the_connection_test_names_what_is_wrong(firm, gate, serve):
    def tested(**changes):
        firm.connect("tools", "mcp", **gate["settings"] | changes)
        return firm.test("tools")[1]

    assert 'no tool "weigh". It has: book_and_crash' in tested(
        tools=[{"name": "weigh", "roles": []}]
    )
    assert "401" in tested(token="expired")
    stranger = serve(Loopback())
    stranger.handle = faults.misshapen
    assert "not one of an MCP server" in tested(url=stranger.url)
