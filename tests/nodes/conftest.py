import contextlib
import itertools
import tempfile

import pytest

from cluster import Node
from outside_postgres import OutsidePostgres


@pytest.fixture
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        outside = OutsidePostgres(folder)
        yield outside
        outside.stop()


@pytest.fixture
def db(postgres):
    with postgres.connect() as connection:
        yield connection


@pytest.fixture
def add_node(tmp_path, postgres):
    """Starts a node with the given settings. Nodes are numbered from 1, in the order they start."""
    serials = itertools.count(1)
    with contextlib.ExitStack() as nodes:
        yield lambda **settings: nodes.enter_context(
            Node(tmp_path / f"node{next(serials)}", postgres, **settings)
        )
