"""What `retention_days` drops, and what it must not."""

from bpmn import APPROVAL, script, straight
from cluster import Node, one
from harness import eventually
from numbers_and_photos import container

MAKE_OLD = """
SELECT add_month(name, now() - interval '400 days') FROM unnest('{history,events}'::text[]) name;
UPDATE history SET written_at = now() - interval '400 days';
UPDATE events SET happened_at = now() - interval '400 days';
UPDATE units SET started_at = now() - interval '400 days'
"""
OLD_MONTHS = """
SELECT count(*) FROM pg_tables
WHERE tablename LIKE to_char(now() - interval '400 days', '"%"YYYY_MM')
"""
EVENTS = "SELECT array_agg(sequence ORDER BY sequence) FROM events WHERE case_id = %s"


def test_old_months_go_but_for_what_open_work_needs(tmp_path, postgres):
    def history(instance):
        return one(db, "SELECT count(*) FROM history WHERE unit_id = %s", instance)

    def await_gone(instance):
        eventually(lambda: not one(db, "SELECT count(*) FROM units WHERE id = %s", instance))

    db = postgres.connect()
    with Node(tmp_path, postgres) as node:
        admin = node.api
        admin.add_groups()
        for serial, booking in enumerate(["OPEN1001", "DONE1001"]):
            admin.book(booking)
            admin.post(f"bk {booking} cont {container(serial)} seal QS447100{serial}")
            eventually(lambda: len(admin.told()) > serial)  # noqa: B023
        open_case, closed_case = (admin.case(one)["id"] for one in ["OPEN1001", "DONE1001"])
        admin.call("POST", f"cases/{closed_case}/close")
        admin.await_end(closed_case)
        running = admin.run(APPROVAL)
        ended = admin.run(straight(script("set", "n", "=1"), id="quick"))
        named = {"process": "quick", "business_id": "SO-1"}
        admin.call("POST", "instances", 201, json=named)
    db.execute(MAKE_OLD)

    with Node(tmp_path, postgres) as node:
        recent = node.api.start("quick")
        node.api.await_timer("PT1S")
    assert (one(db, OLD_MONTHS), history(ended)) == (2, 1)
    open_events, closed_events = one(db, EVENTS, open_case), one(db, EVENTS, closed_case)

    with Node(tmp_path, postgres, retention_days=90) as node:
        admin = node.api
        await_gone(ended)
        assert one(db, OLD_MONTHS) == 0
        assert [history(one) for one in (ended, closed_case, running, recent)] == [0, 0, 1, 1]
        assert one(db, EVENTS, open_case)[: len(open_events)] == open_events
        assert len(closed_events) > 1 and one(db, EVENTS, closed_case) == closed_events[-1:]
        assert admin.moves("DONE1001") == [(container(1), "QS4471001")]
        assert admin.detail("DONE1001")["facts"]
        admin.call("POST", "instances", 200, json=named)
        admin.act(admin.await_task(), "complete")

    # What was kept for an instance goes once it has ended.
    with Node(tmp_path, postgres, retention_days=90):
        eventually(lambda: history(running) == 1)
    db.close()
