"""A session that a node listens on goes to another when that node dies."""

import contextlib
import tempfile

from channel import Gateway, open_channel
from doubles.telegram import Telegram
from outside_postgres import OutsidePostgres

SAME_KEY = "the same on every node of the cluster"


def test_a_killed_nodes_session_is_taken_over_and_loses_nothing(tmp_path, front, monkeypatch):
    def add_node(name):
        node = Gateway(tmp_path / name, front, "--database-url", postgres.url)
        node.database_url = postgres.url
        return running.enter_context(node)

    monkeypatch.setenv("QUAYSIDE_SECRET_KEY", SAME_KEY)
    with contextlib.ExitStack() as running:
        postgres = OutsidePostgres(running.enter_context(tempfile.TemporaryDirectory()))
        running.callback(postgres.stop)
        first, service = add_node("first"), Telegram()
        with open_channel(first, first.api, service) as channel:
            chat = channel.bind()
            service.deliver(service.post(chat, "trước"))
            channel.await_arrivals(chat)

            channel.server = add_node("second")
            channel.api = channel.server.api
            first.kill()
            service.deliver(service.post(chat, "sau"))
            assert [one.text for one in channel.all_arrivals(chat, 2)] == ["trước", "sau"]
            channel.send(chat, "chào")
            assert channel.all_heard(chat) == ["chào"]
