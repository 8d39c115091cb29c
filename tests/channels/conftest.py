import contextlib

import pytest

from channel import SERVICES, Gateway, open_channel
from doubles.front import Front


def pytest_generate_tests(metafunc):
    """A test that takes a channel runs on every one, or on those that its `on` mark picks."""
    if "service" in metafunc.fixturenames:
        mark = metafunc.definition.get_closest_marker("on")
        picked = mark.args if mark and mark.args else SERVICES
        if mark and "having" in mark.kwargs:
            picked = [kind for kind in picked if getattr(kind, mark.kwargs["having"], None)]
        metafunc.parametrize("service", picked, indirect=True)


@pytest.fixture(scope="session")
def front():
    with Front() as running:
        yield running


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, front):
    with Gateway(tmp_path_factory.mktemp("gateway"), front) as running:
        yield running


@pytest.fixture
def server(request, tmp_path_factory, front):
    """The mark `own_server` gives a test one to stop, with the settings that it names."""
    if mark := request.node.get_closest_marker("own_server"):
        with Gateway(tmp_path_factory.mktemp("gateway"), front, **mark.kwargs) as running:
            yield running
    else:
        yield request.getfixturevalue("shared_server")


@pytest.fixture
def api(server):
    return server.new_tenant()


@pytest.fixture
def service(request):
    return request.param()


@pytest.fixture
def connect(server, api):
    with contextlib.ExitStack() as channels:
        yield lambda *which, **how: channels.enter_context(open_channel(server, api, *which, **how))


@pytest.fixture
def channel(connect, service):
    return connect(service)


@pytest.fixture
def chat(channel):
    """A live group of drivers."""
    return channel.bind()
