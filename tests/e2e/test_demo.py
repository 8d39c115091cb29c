"""The demo tenant's day, which the server plays when it first starts."""


def test_the_demo_has_cases_in_every_stage_and_work_for_each_office_role(server):
    api = server.api
    cases = {case["reference"]: case for case in api.items("cases", q="DEMO")}
    stages = {move["stage"] for case in cases.values() for move in case["moves"]}
    assert stages >= {None, "stuffed", "gated_in", "delivered"}
    assert [reference for reference, case in cases.items() if not case["open"]] == ["DEMO2001"]
    assert {task["role"] for task in api.items("tasks", state="open")} >= {
        "customer_service",
        "documentation",
        "finance",
        "fleet_dispatch",
    }
    assert api.items("not-told")
    day = [one for one in api.items("messages") if one["sender"].startswith("Demo")]
    assert [one["text"] for one in day if one["state"] != "matched"] == ["chào cả nhà"]
    assert api.items("incidents") == []
