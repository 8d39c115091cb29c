"""Scopes of variables, mappings and expressions, in dry runs."""

import pytest

from bpmn import (
    NEVER,
    after,
    boundary,
    call,
    handler,
    mapping,
    model,
    process,
    script,
    simulate,
    sub,
    task,
    through,
    timer,
)


def test_write_goes_to_the_nearest_scope_with_the_name_or_else_the_process():
    look = script("look", "seen", "=[x, y]")
    inner = sub("inner", mapping({"x": "=0"}), look, "work -> look")
    run = simulate(through(inner), variables={"x": 1, "y": 1}, results={"work": after(0, x=2, y=2)})
    assert run.variables == {"x": 1, "y": 2, "seen": [2, 2]}


def test_inputs_run_in_order_and_replace_an_outer_object():
    inputs = mapping({"a": "=1", "b": "=a + 1", "c": "=missing", "d": "text", "box.seal": "=b"})
    look = script("look", "seen", "=[a, b, c, d, box]", inputs)
    run = simulate(through(look), variables={"box": {"size": 40}})
    assert run.variables == {"box": {"size": 40}, "seen": [1, 2, None, "text", {"seal": 2}]}


def test_with_an_output_mapping_only_what_is_mapped_leaves():
    work = task("work", mapping(outputs={"tonnes": "=kg / 1000"}))
    run = simulate(through(work), results={"work": after(0, kg=21500, noise=1)})
    assert run.variables == {"tonnes": 21.5}


def test_event_sub_process_sees_its_scopes_locals_and_a_boundary_path_does_not():
    inside = handler(
        "it", timer("PT1M"), script("a", "inside", "=x"), "on_it -> a", interrupts=False
    )
    flow = through(
        sub("inner", mapping({"x": "=7"}), task("work"), inside),
        boundary("late", "inner", timer("PT2M")),
        script("b", "outside", "=x"),
        "late -> b",
    )
    assert simulate(flow, results={"work": NEVER}).variables == {"inside": 7, "outside": None}


@pytest.mark.parametrize(
    ("maps", "options", "gained"),
    [
        (mapping(), {}, {"seen": [1, None]}),
        (mapping({"y": "=2"}), {"propagateAllParentVariables": False}, {"seen": [None, 2]}),
        (mapping(), {"propagateAllChildVariables": False}, {}),
        (mapping(outputs={"first": "=seen[1]"}), {}, {"first": 1}),
    ],
)
def test_what_a_call_passes_in_and_out(maps, options, gained):
    child = process(script("look", "seen", "=[x, y]"), id="child")
    flow = model(through(call("haul", "child", maps, **options)), child)
    assert simulate(flow, variables={"x": 1}).variables == {"x": 1, **gained}


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("=0.1 + 0.2 = 0.3", True),
        ("=sum(boxes[tonnes > 20].tonnes)", 28.5),
        ("=boxes[1].size", 40),
        ("=for box in boxes return box.size / 20", [2, 1]),
        ("=some box in boxes satisfies box.tonnes in [10..20]", True),
        ('=date(cut_off) - duration("P2D")', "2027-02-27"),
        ('=date("2027-03-04") - date(cut_off)', "P3D"),
        ('=matches("QSDU4829138", "^[A-Z]{4}[0-9]{7}$")', True),
        (r'=matches("aa", "(a)\\1")', None),
        ('=[missing.name, 1 + "a", 1 / 0]', [None, None, None]),
        ("${boxes[0].size}", 40),
        ("${boxes.size() > 1 && missing == null ? 'many' : 'one'}", "many"),
        ("#{not empty boxes and boxes[1].tonnes le 12}", True),
        ("${7 / 2 + 7 % 2}", 4.5),
        ("${execution.getVariable('cut_off').startsWith('2027')}", True),
        ("Due ${cut_off}: ${boxes.size()} boxes", "Due 2027-03-01: 2 boxes"),
        ("Seal: ${missing}", "Seal: "),
    ],
)
def test_expression(expression, value):
    boxes = [{"size": 40, "tonnes": 28.5}, {"size": 20, "tonnes": 12}]
    flow = process(script("work", "value", expression))
    run = simulate(flow, variables={"boxes": boxes, "cut_off": "2027-03-01"})
    assert run.variables["value"] == value
