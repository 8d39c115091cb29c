"""Models that other BPMN engines have run wrongly, by their public bug reports."""

from bpmn import (
    NEVER,
    after,
    at,
    boundary,
    call,
    catch,
    each,
    end,
    event,
    handler,
    mapping,
    message,
    model,
    node,
    process,
    scope,
    script,
    simulate,
    sub,
    timer,
    undo,
)


def test_inclusive_join_fires_once_a_branch_has_left_by_an_error():
    flow = process(
        boundary("failed", "b", event("error")),
        "start -> or_split -> a -> or_join -> next -> end",
        "or_split -> b -> or_join",
        "failed -> repair -> end_failed",
    )
    run = simulate(flow, results={"b": {"error": "broken", "after": "PT5M"}, "repair": after(9)})
    assert run.entered("next") == [5]
    assert run.ended == 14


def test_inclusive_join_fires_again_for_a_second_token_on_one_flow():
    flow = process(
        boundary("nudge", "b", timer("PT1M"), interrupts=False),
        "start -> or_split -> a -> or_join -> next -> end",
        "or_split -> b -> xor -> or_join",
        "nudge -> xor",
    )
    run = simulate(flow, results={"a": after(10), "b": after(2)})
    assert run.entered("or_join") == [1, 2, 10]
    assert run.entered("next") == [10, 10]
    assert run.ended == 10


def test_tokens_merged_at_an_asynchronous_join_do_not_block_a_later_inclusive_join():
    flow = process(
        node("parallelGateway", "join", camunda_asyncAfter=True),
        *(node("serviceTask", id, camunda_topic=id) for id in ("a", "b", "c", "d")),
        "start -> and -> a -> join -> or_split -> [${true}] c -> or_join -> end",
        "and -> b -> join",
        "or_split -> [${false}] d -> or_join",
    )
    run = simulate(model(flow, dialect="camunda"), results={"b": after(3), "c": after(4)})
    assert run.entered("end") == [7]
    assert run.ended == 7


def test_inclusive_join_waits_for_both_of_two_taken_flows():
    flow = process(
        "start -> or_split -> [true] a -> or_join -> next -> end",
        "or_split -> [true] b -> or_join",
        "or_split -> [false] c -> or_join",
    )
    run = simulate(flow, results={"a": after(1), "b": after(6)})
    assert run.jobs == ["a", "b", "next"]
    assert run.entered("next") == [6]


def test_parallel_join_waits_for_a_branch_that_holds_a_choice():
    flow = process(
        "start -> and_split -> a -> and_join -> next -> end",
        "and_split -> xor_split -> [true] b -> xor_merge -> and_join",
        "xor_split -> [else] c -> xor_merge",
    )
    run = simulate(flow, results={"b": after(8)})
    assert run.entered("next") == [8]
    assert run.ended == 8


def test_event_gateway_in_a_loop_takes_one_branch_each_pass():
    flow = process(
        catch("quiet", timer("PT10M")),
        catch("pinged", event("message", "ping")),
        catch("stopped", event("message", "stop")),
        "start -> xor -> race -> quiet -> remind -> xor",
        "race -> pinged -> note -> xor",
        "race -> stopped -> end",
    )
    run = simulate(flow, events=[at(4, message="ping"), at(17, message="stop")])
    assert run.entered("race") == [0, 4, 14]
    assert run.jobs == ["note", "remind"]
    assert run.ended == 17


def test_interrupting_event_sub_process_drops_a_token_that_waits_at_a_join():
    flow = process(
        handler("abort", timer("PT5M"), "on_abort -> clean_up"),
        "start -> and_split -> a -> and_join -> next -> end",
        "and_split -> b -> and_join",
    )
    run = simulate(flow, results={"b": NEVER})
    assert run.terminated("and_join") == run.terminated("b") == [5]
    assert run.jobs == ["a", "b", "clean_up"]
    assert run.ended == 5


def test_interrupting_event_sub_process_starts_once_after_the_last_child_ends():
    inner = sub(
        "work",
        handler("abort", timer("PT5M"), "on_abort -> clean_up"),
        "start_work -> and -> a",
        "and -> b",
    )
    run = simulate(process(inner, "start -> work -> end"), results={"a": NEVER, "b": NEVER})
    steps = [(line["what"], line["element"]) for line in run.trace]
    started = steps.index(("entered", "abort"))
    assert {("terminated", "a"), ("terminated", "b")} <= set(steps[:started])
    assert run.entered("abort") == run.completed("work") == [5]


def test_interrupting_event_sub_process_terminates_a_called_process():
    parent = process(
        call("delegate", "child"),
        handler("abort", timer("PT5M"), "on_abort -> clean_up"),
        "start -> delegate -> end",
    )
    child = process("start -> slow -> next -> end", id="child")
    run = simulate(model(parent, child), results={"slow": after(7), "clean_up": after(10)})
    assert run.terminated("slow") == run.terminated("child") == run.terminated("delegate") == [5]
    assert run.jobs == ["slow", "clean_up"]
    assert run.ended == 15


def test_error_that_leads_to_a_cancel_end_leaves_by_the_cancel_boundary():
    booking = scope(
        "transaction",
        "booking",
        *undo("reserve"),
        boundary("declined", "pay", event("error")),
        end("give_up", event("cancel")),
        "start_booking -> reserve -> pay -> end_booking",
        "declined -> give_up",
    )
    flow = process(
        booking,
        boundary("cancelled", "booking", event("cancel")),
        "start -> booking -> confirm -> end",
        "cancelled -> apologise -> end_cancelled",
    )
    run = simulate(flow, results={"pay": {"error": "declined"}})
    assert run.jobs == ["reserve", "pay", "undo_reserve", "apologise"]
    assert run.status == "completed"


def test_error_in_one_iteration_is_caught_at_the_multi_instance_boundary():
    body = sub("body", each("=[1, 2, 3]"), end("fail", event("error", "bad")), "work -> fail")
    flow = process(
        body,
        boundary("failed", "body", event("error", "bad")),
        "start -> body -> next -> end",
        "failed -> repair -> end_failed",
    )
    run = simulate(flow, results={"work": [after(9), after(2), after(9)]})
    assert run.terminated("body") == [2, 2, 2]
    assert run.jobs == ["work", "work", "work", "repair"]
    assert run.ended == 2


def test_each_iteration_subscribes_with_its_own_input_element():
    body = sub(
        "body",
        each('=["a", "b", "c"]', outputCollection="fates", outputElement="=fate"),
        handler(
            "drop",
            event("message", "dropped"),
            script("mark", "fate", '="dropped " + item'),
            "on_drop -> mark",
        ),
        "start_body -> haul",
    )
    run = simulate(
        model(process(body, "start -> body -> end"), message("dropped", "=item")),
        results={"haul": after(10, fate="hauled")},
        events=[at(3, message="dropped", correlation_key="b")],
    )
    assert run.terminated("haul") == [3]
    assert run.variables == {"fates": ["hauled", "dropped b", "hauled"]}


def test_parallel_calls_each_put_their_result_in_its_own_slot():
    loop = each("=[1, 2, 3]", outputCollection="results", outputElement="=result")
    parent = process(call("delegate", "child", loop), "start -> delegate -> end")
    child = process(script("work", "result", "=item * 10"), "start -> wait -> work", id="child")
    run = simulate(
        model(parent, child),
        variables={"results": ["stale"]},
        results={"wait": [after(3), after(1), after(2)]},
    )
    assert run.variables == {"results": [10, 20, 30]}


def test_output_mapping_to_one_property_changes_only_that_property():
    flow = process(
        node("receiveTask", "read", mapping(outputs={"box.seal": "=seal"}), messageRef="read"),
        "start -> read -> end",
    )
    brought = {"seal": "QS2", "box": {"size": 20, "stray": True}}
    run = simulate(
        flow,
        variables={"box": {"size": 40, "seal": "QS1", "owner": "line"}},
        events=[at(1, message="read", variables=brought)],
    )
    assert run.variables == {"box": {"size": 40, "seal": "QS2", "owner": "line"}}
