import contextlib
import tempfile

import pytest

from counterparts.google import Google
from linked import LinkedFirm, LinkedTown
from outside_postgres import OutsidePostgres


@contextlib.contextmanager
def running_town(folder, **settings):
    with tempfile.TemporaryDirectory() as database, Google() as google:
        postgres = OutsidePostgres(database)
        try:
            town = LinkedTown(folder, postgres, google, **settings)
            with town.server:
                yield town
        finally:
            postgres.stop()


@pytest.fixture(scope="session")
def shared_town(tmp_path_factory):
    with running_town(tmp_path_factory.mktemp("town")) as town:
        yield town


@pytest.fixture
def town(request, tmp_path):
    """The mark `own_server` gives a test one with the settings that it names."""
    if mark := request.node.get_closest_marker("own_server"):
        with running_town(tmp_path, **mark.kwargs) as own:
            yield own
    else:
        yield request.getfixturevalue("shared_town")


@pytest.fixture
def google(town):
    town.google.complaints.clear()
    yield town.google
    assert town.google.complaints == []


@pytest.fixture
def serve():
    """Keeps a double until the test ends, and fails it for any call that the double disliked."""
    doubles = []
    yield lambda double: doubles.append(double) or double
    for double in doubles:
        double.close()
    assert [complaint for double in doubles for complaint in double.complaints] == []


@pytest.fixture
def firm(town, serve):
    firm = LinkedFirm(town)
    yield firm
    incidents = firm.items("incidents")
    for link in firm.items("connectors"):
        firm.call("DELETE", f"connectors/{link['name']}")
    assert incidents == []
