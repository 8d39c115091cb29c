"""However often an album is posted, and wherever the server dies, it counts once."""

import contextlib
import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from harness import Server, eventually
from numbers_and_photos import container, door, seal


class Album:
    def __init__(self, api, serial):
        self.booking = f"KILL{serial:03}"
        self.numbers = (container(serial), f"QS{4471000 + serial}")
        self.photos = [door(self.numbers[0]), seal(self.numbers[1])]
        # A second move, for a duplicate to land on.
        api.book(self.booking, quantity=2)

    def post(self, api):
        return api.post(f"bk {self.booking} seal {self.numbers[1]}", self.photos, id=self.booking)

    def try_post(self, api):
        with contextlib.suppress(requests.ConnectionError):
            return self.post(api)

    def await_done(self, api):
        eventually(lambda: api.told(self.booking) and api.sheet(self.booking))

    def check_once(self, api):
        assert api.moves(self.booking) == [self.numbers, (None, None)]
        assert api.sheet(self.booking) == [self.numbers]
        assert len(api.told(self.booking)) == 1
        assert len(api.items("chat/drivers/messages", q=self.booking)) == 1
        detail = api.detail(self.booking)
        assert (len(detail["messages"]), detail["tasks"]) == (1, [])
        # The row may be written before its seal is recorded, and again after.
        sends = [send["destination"] for send in detail["sends"]]
        assert sorted(sends) in (["chat", "sheet"], ["chat", "sheet", "sheet"])
        assert not any(fact["superseded"] for fact in detail["facts"])


def test_posted_twice_and_again_after_a_kill(tmp_path):
    chance = random.Random(1)
    with Server(tmp_path) as server:
        server.api.add_groups()
        albums = [Album(server.api, serial) for serial in range(5)]
        for album in albums:
            assert [album.post(server.api)["duplicate"] for _ in range(2)] == [False, True]
            time.sleep(chance.random() * 0.6)
            server.kill()
            server.start()
            assert album.post(server.api)["duplicate"]
            album.await_done(server.api)
        for album in albums:
            album.check_once(server.api)


# Numbers each writing transaction as it commits, and holds the chosen one at a lock of the test's.
TRAP = """
CREATE SEQUENCE trap_count;
CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF current_setting('trap.counted', true) IS DISTINCT FROM 'yes' THEN
    PERFORM set_config('trap.counted', 'yes', true);
    PERFORM pg_advisory_xact_lock_shared(1, nextval('trap_count')::integer);
  END IF;
  RETURN NULL;
END $$;
DO $$
DECLARE name text;
BEGIN
  -- A partition gets its table's trigger.
  FOR name IN SELECT relname FROM pg_class
              WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p')
                AND NOT relispartition AND relname NOT LIKE 'history%' LOOP
    EXECUTE format('CREATE CONSTRAINT TRIGGER trap AFTER INSERT OR UPDATE OR DELETE ON %I
                    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION trap()', name);
  END LOOP;
END $$
"""
TRAPPED = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 1 AND NOT granted"
AT_REST = """
SELECT NOT EXISTS (SELECT FROM inbox)
   AND NOT EXISTS (SELECT FROM messages WHERE state <> 'matched')
   AND NOT EXISTS (SELECT FROM units WHERE node IS NOT NULL)
   AND NOT EXISTS (SELECT FROM outbox WHERE state <> 'sent')
"""


def post_and_kill_at(commit, lands, album, server, db):
    """Returns whether the album's way had that many commits."""

    def trapped():
        return db.execute(TRAPPED).fetchone()

    [count] = db.execute("SELECT nextval('trap_count')").fetchone()
    db.execute("SELECT pg_advisory_lock(1, %s::integer)", [count + commit])
    with ThreadPoolExecutor(1) as pool:
        posting = pool.submit(album.try_post, server.api)
        eventually(lambda: trapped() or (posting.done() and db.execute(AT_REST).fetchone()[0]))
        backend = trapped()
        server.kill()
    if backend and not lands:
        db.execute("SELECT pg_terminate_backend(%s, 60000)", backend)
    db.execute("SELECT pg_advisory_unlock_all()")
    server.start()
    # What was acknowledged must complete with no help.
    if posting.result():
        album.await_done(server.api)
    return backend is not None


@pytest.mark.crash
@pytest.mark.parametrize("lands", [True, False], ids=["the commit lands", "the commit is lost"])
def test_killed_during_each_commit(tmp_path, postgres, lands):
    with Server(tmp_path, "--database-url", postgres.url) as server, postgres.connect() as db:
        server.api.add_groups()
        db.execute(TRAP)
        for commit in itertools.count(1):
            album = Album(server.api, commit)
            reached = post_and_kill_at(commit, lands, album, server, db)
            album.post(server.api)
            assert album.post(server.api)["duplicate"]
            eventually(lambda: db.execute(AT_REST).fetchone()[0])
            album.check_once(server.api)
            if not reached:
                break
        assert commit > 12
        assert server.api.items("incidents") == []
