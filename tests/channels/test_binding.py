"""A group is ignored until it is bound, and only watched until it goes live."""

import uuid

from channel import on, tiny_photo
from doubles.signed_http import SignedHttp
from harness import eventually
from numbers_and_photos import container


def report(api, serial):
    """A container and seal that the customer is to be told of."""
    api.book(f"BK10{serial}", customer="Real Customer")
    api.post(f"bk BK10{serial} cont {container(serial)} seal QS447190{serial}")
    return f"Booking BK10{serial}: container {container(serial)}, seal QS447190{serial}."


def test_nothing_of_an_unbound_group_is_stored(server, channel, service):
    chat, words, photo = service.group("Hội bạn thân"), uuid.uuid4().hex, tiny_photo()
    text = service.post(chat, words)
    service.deliver(text, service.post(chat, words, photo), service.oddity(chat, words))
    if service.has_edits:
        service.deliver(service.edit(text, f"{words}!"))
    eventually(lambda: channel.listed(chat, "unbound-groups"))
    service.await_handover()
    assert server.traces(words, photo.hash, photo.id) == []

    channel.bind(chat)
    assert channel.all_arrivals(chat, 0) == []
    assert channel.listed(chat, "unbound-groups") is None


def test_a_group_that_is_unbound_again_is_ignored_again(server, api, channel, service, chat):
    api.call("DELETE", channel.group_path(chat))
    words = uuid.uuid4().hex
    service.deliver(service.post(chat, words))
    service.await_handover()
    assert server.traces(words) == []


def test_a_new_group_is_watched_and_goes_live_with_no_backlog(api, channel, service):
    customer = channel.bind_customer(live=None)
    assert channel.listed(customer)["live"] is False
    notice = report(api, 1)
    [watched] = channel.await_sends(customer, "watched")
    assert watched["text"] == notice

    channel.bind_customer(customer)
    notice = report(api, 2)
    channel.await_sends(customer, "watched", "sent")
    assert channel.all_heard(customer) == [notice]


def test_a_watched_group_is_heard_but_not_asked_for_photos(channel, service):
    chat = channel.bind(live=None)
    service.deliver(service.post(chat, "bk BK100", tiny_photo(expired=True)))
    channel.await_sends(chat, "watched")
    assert channel.await_arrivals(chat)[0].text == "bk BK100"
    assert service.attempts == []


def test_the_pause_switch_holds_every_effect_but_not_what_comes_in(api, channel, service, chat):
    customer = channel.bind_customer()
    api.call("PUT", "pause", json={"paused": True})
    notice = report(api, 1)
    channel.await_sends(customer, "pending")
    # An album takes its quiet period, in which the sends would have left.
    service.deliver(service.post(chat, file=tiny_photo()))
    channel.await_arrivals(chat)
    assert (service.attempts, api.sheet("BK101")) == ([], [])

    api.call("PUT", "pause", json={"paused": False})
    assert channel.all_heard(customer) == [notice]
    eventually(lambda: api.sheet("BK101"))


@on(SignedHttp)
def test_tenants_share_no_group_and_no_pause(server, channel, service, chat):
    neighbour = server.new_tenant()
    neighbour.call("PUT", "pause", json={"paused": True})
    assert channel.all_arrivals(chat, 0) == channel.all_heard(chat) == []
    neighbour.call("GET", channel.path, 404)
    assert neighbour.items("messages") == neighbour.items("sends") == []
