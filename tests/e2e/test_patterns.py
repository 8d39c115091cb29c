"""Runs each model of docs/patterns/, and looks for what makes it that pattern."""

import json
import re
from xml.etree import ElementTree

import pytest

from bpmn import NEVER, after, at, check, simulate
from harness import ROOT

FOLDER = ROOT / "docs/patterns"
FILES = sorted(FOLDER.glob("*.bpmn"))
BOOKING = {"booking": "SGN2001"}
BOXES = {"boxes": ["a", "b", "c"]}


def pattern(name, **scenario):
    return simulate(FOLDER / f"{name}.bpmn", **scenario)


def test_the_page_lists_every_file():
    linked = re.findall(r"\(patterns/(\w+\.bpmn)\)", (ROOT / "docs/patterns.md").read_text())
    assert sorted(linked) == [file.name for file in FILES]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_file_is_sound_and_drawn_and_has_a_shipped_role(file):
    assert [text for _, _, text in check(file) if "no gateway joins" not in text] == []
    root = ElementTree.parse(file)
    process = root.find("{*}process")
    catalog = json.loads((ROOT / "processes/catalog.json").read_text())
    assert process.get("{urn:quayside:bpmn}role") in catalog["roles"]
    drawn = {shape.get("bpmnElement") for shape in root.iterfind(".//*[@bpmnElement]")}
    assert drawn == {element.get("id") for element in process.iter() if element.get("id")}


def test_and_runs_both_branches_at_once_and_waits_for_the_later():
    run = pattern("and_split_join", results={"find_driver": after(20), "find_chassis": after(5)})
    assert run.entered("find_driver") == run.entered("find_chassis") == [0]
    assert run.entered("dispatch") == [20]


@pytest.mark.parametrize(
    ("box", "taken"),
    [
        ({"reefer": True, "tonnes": 28}, "take_genset"),
        ({"reefer": False, "tonnes": 28}, "take_triaxle"),
        ({"reefer": False, "tonnes": 24}, "take_standard"),
    ],
)
def test_xor_takes_only_the_first_open_branch(box, taken):
    assert pattern("xor_split_join", variables=box).jobs == [taken, "dispatch"]


@pytest.mark.parametrize(
    ("cargo", "papers", "released"),
    [
        ({"dangerous": True, "oversize": True}, ["declare_hazard", "get_permit"], 60),
        ({"dangerous": True, "oversize": False}, ["declare_hazard"], 10),
        ({"dangerous": False, "oversize": False}, ["write_waybill"], 0),
    ],
)
def test_or_waits_for_just_the_branches_taken(cargo, papers, released):
    results = {"declare_hazard": after(10), "get_permit": after(60)}
    run = pattern("or_split_join", variables=cargo, results=results)
    assert run.jobs == [*papers, "release"]
    assert run.entered("release") == [released]


def test_three_threads_share_one_path_and_become_one():
    run = pattern("thread_split_join", results={"load_truck": [after(30), after(10), after(20)]})
    assert run.entered("load_truck") == [0, 0, 0]
    assert run.times("job_ready", "send_convoy") == [30]
    assert run.ended == 30


@pytest.mark.parametrize(
    ("damaged", "mended", "jobs", "way_out"),
    [
        (True, True, ["repair", "inspect", "repair", "inspect"], "end_in_service"),
        (False, True, ["inspect", "repair", "inspect"], "end_in_service"),
        (False, False, ["inspect", "repair"], "end_scrapped"),
    ],
)
def test_arbitrary_loop_has_two_ways_in_and_two_out(damaged, mended, jobs, way_out):
    results = {
        "repair": after(1, mended=mended),
        "inspect": [after(1, passed=False), after(1, passed=True)],
    }
    run = pattern("arbitrary_loop", variables={"damaged": damaged}, results=results)
    assert run.jobs == jobs
    assert run.completed(way_out) == [len(jobs)]


def test_structured_loops_repeat_while_their_conditions_hold():
    results = {
        "unload_pallet": [after(5, tonnes=31), after(5, tonnes=30)],
        "ask_for_slot": [after(1), after(1), after(1, slot="14:00")],
    }
    run = pattern("structured_loop", variables={"tonnes": 32}, results=results)
    assert run.entered("unload_pallet") == [0, 5]
    assert run.entered("ask_for_slot") == [10, 11, 12]


@pytest.mark.parametrize(("slot", "asked"), [("14:00", 1), (None, 5)])
def test_while_may_never_run_but_repeat_runs_from_once_to_its_maximum(slot, asked):
    run = pattern("structured_loop", variables={"tonnes": 20, "slot": slot})
    assert run.jobs == ["ask_for_slot"] * asked


def test_recursion_goes_down_and_unwinds():
    run = pattern("recursion", variables={"km": 1000})
    assert run.jobs == ["drive_leg"] * 3 + ["sign_off"] * 3
    assert (run.status, run.variables) == ("completed", {"km": 1000})


def test_unsynchronised_instances_hold_up_nothing_but_the_end():
    results = {"haul": [after(60), after(90), after(30)], "confirm": after(1)}
    run = pattern("multi_instance_unsynchronised", variables=BOXES, results=results)
    assert run.completed("end") == [1]
    assert run.completed("haul") == [30, 60, 90]
    assert run.ended == 90


def test_design_time_count_runs_three_and_waits_for_all():
    results = {"get_quote": [after(7), after(9), after(2)]}
    run = pattern("multi_instance_design_time", results=results)
    assert run.entered("get_quote") == [0, 0, 0]
    assert run.entered("award") == [9]


@pytest.mark.parametrize("count", [0, 1, 4])
def test_run_time_count_comes_from_an_earlier_task(count):
    results = {
        "list_boxes": after(0, boxes=list(range(count))),
        "weigh": [after(9 - i, tonnes=20 + i) for i in range(4)],
    }
    run = pattern("multi_instance_run_time", results=results)
    assert run.jobs == ["list_boxes", *["weigh"] * count, "declare"]
    assert run.variables["weights"] == [20, 21, 22, 23][:count]


def test_transient_trigger_is_lost_when_nothing_waits():
    calls = [at(minute, signal="gate_open") for minute in (10, 45)]
    run = pattern("transient_trigger", results={"drive_to_port": after(30)}, events=calls)
    assert run.entered("enter") == [45]


@pytest.mark.parametrize(("time_to_live", "entered"), [("PT1H", [30]), ("PT5M", [])])
def test_persistent_trigger_is_kept_for_its_time_to_live(time_to_live, entered):
    early = at(10, message="customs_release", correlation_key="SGN2001", time_to_live=time_to_live)
    results = {"drive_to_port": after(30)}
    run = pattern("persistent_trigger", variables=BOOKING, results=results, events=[early])
    assert run.entered("enter") == entered


@pytest.mark.parametrize(
    ("answered", "closed", "jobs"), [(14, "completed", []), (16, "cancelled", ["hire_carrier"])]
)
def test_a_task_is_cancelled_unless_it_is_done_in_time(answered, closed, jobs):
    run = pattern("cancel_task", results={"accept_job": after(answered)})
    assert [line["detail"] for line in run.lines("task_closed")] == [closed]
    assert run.jobs == jobs
    assert run.ended == min(answered, 15)


def test_cancelling_a_multi_instance_ends_the_unfinished_and_gives_no_output():
    results = {"haul": [after(60, receipt="r1"), NEVER]}
    run = pattern("cancel_multi_instance", variables=BOXES, results=results)
    assert (run.completed("haul"), run.terminated("haul")) == ([60], [240, 240])
    assert run.jobs[3:] == ["roll_booking"]
    assert run.variables == BOXES


def test_cancelling_a_region_spares_what_is_outside():
    run = pattern(
        "cancel_region",
        variables=BOOKING,
        results={"find_driver": NEVER, "find_chassis": NEVER, "write_papers": after(50)},
        events=[at(20, message="customer_collects", correlation_key="SGN2001")],
    )
    assert run.terminated("find_driver") == run.terminated("find_chassis") == [20]
    assert run.entered("waive_haulage") == [20]
    assert run.completed("write_papers") == [run.ended] == [50]


def test_cancelling_a_case_stops_every_branch():
    run = pattern(
        "cancel_case",
        variables=BOOKING,
        results={"haul": after(90), "write_papers": after(50)},
        events=[at(20, message="booking_cancelled", correlation_key="SGN2001")],
    )
    assert run.terminated("haul") == run.terminated("write_papers") == [20]
    assert run.jobs == ["haul", "write_papers", "charge_fee"]
    assert run.ended == 20


def test_forced_completion_keeps_what_is_done_and_goes_on():
    run = pattern(
        "complete_multi_instance",
        variables={"carriers": ["a", "b", "c", "d"]},
        results={"get_quote": [NEVER, after(8, price=310), after(60), after(3, price=290)]},
    )
    assert run.terminated("get_quote") == [8, 8]
    assert run.entered("award") == [8]
    assert run.variables["prices"] == [None, 310, None, 290]


def test_explicit_termination_ends_a_path_that_would_go_on():
    run = pattern("explicit_termination", results={"deliver": after(70)})
    assert run.entered("track") == [0, 30, 60]
    assert run.terminated("pause") == [run.ended] == [70]


def test_implicit_termination_waits_for_the_last_token():
    run = pattern("implicit_termination", results={"return_empty": after(90), "invoice": after(5)})
    assert run.completed("end_invoiced") == [5]
    assert run.lines("terminated") == []
    assert run.ended == 90


def test_saga_undoes_nothing_when_all_goes_well():
    assert pattern("saga").jobs == ["reserve_truck", "reserve_box", "book_slot", "confirm"]


def test_saga_undoes_its_steps_in_reverse_one_at_a_time():
    undoing = {"undo_reserve_box": after(4), "undo_reserve_truck": after(2)}
    run = pattern("saga", results={"book_slot": {"error": "no_slot"}, **undoing})
    assert run.jobs[3:] == ["undo_reserve_box", "undo_reserve_truck", "decline"]
    assert run.entered("undo_reserve_truck") == [4]
    assert run.entered("decline") == [6]
