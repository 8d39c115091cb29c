import tempfile

import pytest

from firm import Firm, Town
from outside_postgres import OutsidePostgres


@pytest.fixture(scope="session")
def town(tmp_path_factory):
    with tempfile.TemporaryDirectory() as folder:
        postgres = OutsidePostgres(folder)
        running = Town(tmp_path_factory.mktemp("data"), postgres)
        yield running
        running.server.stop()
        postgres.stop()


@pytest.fixture
def small_firm(town):
    """As a new tenant starts: containers and seals only. It is 06:00."""
    firm = Firm(town)
    yield firm
    assert firm.items("incidents") == []


@pytest.fixture
def firm(small_firm):
    """With every step on."""
    small_firm.switch_on_everything()
    return small_firm
