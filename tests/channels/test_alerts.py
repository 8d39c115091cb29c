"""Each role is told of its work: what is urgent at once, the rest in a digest."""

import pytest

from bpmn import APPROVAL
from channel import on
from doubles.mail import Mailbox
from doubles.service import Fate
from doubles.signed_http import SignedHttp
from doubles.telegram import Telegram
from harness import eventually
from operating import Operator

ADDRESS = "ops@firm.example"
pytestmark = on(Telegram)


@pytest.fixture
def mailbox(api):
    with Mailbox() as running:
        settings = {"kind": "email", "url": running.url, "from": "quayside@firm.example"}
        api.call("PUT", "channels/mail", json=settings)
        yield running
        api.call("DELETE", "alerts/supervisor")
        api.call("DELETE", "channels/mail")


@pytest.fixture
def office(api, channel, mailbox):
    """The supervisor's group, with e-mail as its fallback."""
    chat = channel.bind(language="en")
    route = {"to": channel.group(chat), "fallback": f"mail:{ADDRESS}"}
    api.call("PUT", "alerts/supervisor", json=route)
    return chat


def open_task(api, title, urgent=False):
    Operator(api.url, api.token).run(APPROVAL, title=title, urgent=urgent)


def test_what_is_urgent_goes_at_once_and_alone(api, channel, service, office, mailbox):
    open_task(api, "Không gấp")
    open_task(api, "Seal bị đứt @everyone", urgent=True)
    eventually(lambda: service.heard(office))
    assert channel.all_heard(office) == ["Quayside, urgent:\n- Seal bị đứt ＠everyone"]
    assert mailbox.letters == []


@pytest.mark.own_server(alerts={"digest_ms": 4000})
def test_the_rest_goes_in_one_digest(api, channel, service, office):
    for title in ("Một", "Hai"):
        open_task(api, title)
    eventually(lambda: service.heard(office))
    assert channel.all_heard(office) == ["Quayside, 2 open:\n- Một\n- Hai"]


def test_a_role_with_a_destination_is_told_there(api, channel, service, office):
    yard = channel.bind()
    api.call("PUT", "alerts/finance", json={"to": channel.group(yard)})
    open_task(api, "Seal bị đứt", urgent=True)
    assert eventually(lambda: service.heard(yard)) == ["Quayside, việc gấp:\n- Seal bị đứt"]
    assert channel.all_heard(office) == []


@pytest.mark.parametrize("fate", [Fate.REFUSED, Fate.DROPPED])
def test_an_alert_that_may_not_have_arrived_goes_by_mail(api, service, office, mailbox, fate):
    service.fates.append(fate)
    open_task(api, "Seal bị đứt\r\nBcc: other@firm.example\r\n.\r\nhết", urgent=True)
    [(recipients, letter)] = eventually(lambda: mailbox.letters)
    assert (recipients, letter["To"], letter["Bcc"]) == ([ADDRESS], ADDRESS, None)
    assert "Quayside" in letter["Subject"] and letter["Date"] and not letter.defects
    assert "Seal bị đứt" in letter.get_content() and "hết" in letter.get_content()


def test_a_dead_session_is_reported_by_its_fallback(channel, service, office, mailbox):
    service.change(revoked=True)
    [(_, letter)] = eventually(lambda: mailbox.letters)
    assert channel.name in letter.get_content()


@pytest.mark.own_server(alerts={"fallback_ms": 1000})
def test_an_alert_that_is_held_up_goes_to_another_channel(api, connect, channel, service, office):
    other = connect(SignedHttp(), "other")
    spare = other.bind()
    route = {"to": channel.group(office), "fallback": other.group(spare)}
    api.call("PUT", "alerts/supervisor", json=route)
    service.change(retry_after_s=600)
    service.fates.append(Fate.BUSY)
    open_task(api, "Seal bị đứt", urgent=True)
    assert eventually(lambda: other.service.heard(spare)) == ["Quayside, urgent:\n- Seal bị đứt"]


def test_a_customers_group_cannot_be_given_alerts(api, channel):
    customer = channel.group(channel.bind_customer())
    api.call("PUT", "alerts/supervisor", 422, json={"to": customer})
