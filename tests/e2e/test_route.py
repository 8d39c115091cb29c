import json
import subprocess

from harness import PROGRAM, command


def test_a_bad_line_gets_an_error_and_loses_no_other():
    lines = [
        json.dumps({"id": "a", "text": "QSDU4829138 hạ rồi, xe 51C-123.45"}).encode(),
        b"{not json",
        b'{"id": "b", "text": "\xff"}',
        b'{"id": "c", "text": 7}',
        b"",
        b'{"id": 4, "text": "cam on em"}',
    ]
    words = [PROGRAM, "route", "--json"]
    done = subprocess.run(words, input=b"\n".join(lines), capture_output=True, check=False)
    first, *bad, last = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert (first["id"], first["intents"]) == ("a", ["milestone"])
    assert first["refs"] == {
        "booking": [],
        "container": ["QSDU4829138"],
        "seal": [],
        "plate": ["51C12345"],
    }
    assert [(why["rule"], why["detail"]) for why in first["why"]] == [("gated-in", "gated_in")]
    assert [(line["id"], line["error"][:7]) for line in bad] == [
        (None, "Line 2:"),
        (None, "Line 3:"),
        ("c", "Line 4:"),
    ]
    assert (last["id"], last["intents"]) == (4, ["none"])


def test_a_text_is_explained_in_words():
    assert command("route", "phí hạ 1tr1").stdout == (
        'expense lift_off: rule cost-paid on "phí hạ 1tr1"\n  amount 1100000\n'
    )


def test_other_rules_can_be_tried_and_a_fault_in_them_is_named(tmp_path):
    rules = tmp_path / "rules.json"
    rule = {"id": "ferry", "intent": "incident", "when": "lỡ phà"}
    rules.write_text(json.dumps({"rules": [rule]}))
    assert command("route", "--rules", rules, "lo pha roi").stdout.startswith(
        "incident: rule ferry"
    )

    rules.write_text(json.dumps({"rules": [{**rule, "when": "{boat}"}]}))
    refused = command("route", "--rules", rules, "lo pha roi", check=False)
    assert refused.returncode == 1
    assert "In the rule ferry: There is no term {boat}." in refused.stderr
