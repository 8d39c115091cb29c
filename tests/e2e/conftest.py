import tempfile

import pytest

from harness import Server
from operating import new_operator
from outside_postgres import OutsidePostgres


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--demo") as running:
        yield running


@pytest.fixture
def api(server):
    tenant = server.new_tenant()
    yield tenant
    assert tenant.items("incidents") == []


@pytest.fixture
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        outside = OutsidePostgres(folder)
        yield outside
        outside.stop()


@pytest.fixture
def admin(server):
    return new_operator(server)
