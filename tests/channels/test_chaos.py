"""Every channel misbehaves at once, while the server is killed at random.

CHAOS_ALBUMS and CHAOS_SEED choose the run. The seed fixes the albums and what befalls each part;
how that interleaves is up to the scheduler.
"""

import contextlib
import json
import os
import random
import socket
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from urllib.parse import urlsplit

import pytest
import requests

from channel import SERVICES, hashes, tiny_photos
from doubles.loopback import HangUp, Reply, hang_up
from doubles.service import Fate, File, now_ms
from doubles.telegram import Telegram
from doubles.zalo_personal import ZaloPersonal
from harness import eventually
from numbers_and_photos import container

ALBUMS = int(os.environ.get("CHAOS_ALBUMS", 240))
SEED = int(os.environ.get("CHAOS_SEED", 1))
ALBUMS_PER_SECOND = 15
GROUPS_PER_CHANNEL = 3
ALBUMS_PER_SENDER = 4
# Every part is a file of its own to download, but the same bytes need reading only once.
PHOTOS = tiny_photos(100)
FATES = {
    Fate.SENT: 88,
    Fate.BUSY: 3,
    Fate.DROPPED: 3,
    Fate.SENT_THEN_DROPPED: 3,
    Fate.SENT_THEN_502: 2,
    Fate.SENT_THEN_STALLED: 1,
}


def stall():
    time.sleep(2)
    raise HangUp


class Line:
    """A group of drivers, and its customer's group on the same channel."""

    def __init__(self, channel, number):
        self.channel, self.service = channel, channel.service
        self.customer = f"Customer {channel.name} {number}"
        self.drivers_chat = channel.bind()
        self.customer_chat = channel.bind_customer(customer=self.customer)
        self.albums = []


class Album:
    def __init__(self, serial, line, chance):
        self.line, self.booking = line, f"CHAOS{serial:05}"
        box, seal = container(serial), f"QS{4470000 + serial}"
        self.notice = f"Booking {self.booking}: container {box}, seal {seal}."
        self.caption = f"bk {self.booking} cont {box} seal {seal}"
        files = [File(photo.data) for photo in chance.sample(PHOTOS, chance.randint(1, 5))]
        for file in files:
            while chance.random() < 0.08:
                file.mishaps.append(chance.choice([hang_up, stall, lambda: Reply(502)]))
        captions = [""] * chance.randrange(len(files)) + [self.caption]
        # Minutes apart by the sender's clock, but delivered close together.
        sender, turn = divmod(len(line.albums), ALBUMS_PER_SENDER)
        sent = {"sender": str(100 + sender), "at_ms": now_ms() - (10 - turn) * 60_000}
        self.parts = line.service.album(line.drivers_chat, files, captions, **sent)
        line.albums.append(self)


def unsettle(service, chance):
    """Gives a service's sends a random fate, and has it drop some answers to polls."""
    # Nobody knows how Zalo tells a personal account to slow down.
    fates = FATES | ({Fate.BUSY: 0} if isinstance(service, ZaloPersonal) else {})
    service.next_fate = lambda: chance.choices([*fates], fates.values())[0]
    service.retry_after_s = 1
    if isinstance(service, Telegram):
        poll = service.do_getupdates

        def shaky_poll(**arguments):
            updates = poll(**arguments)
            return hang_up() if chance.random() < 0.03 else updates

        service.do_getupdates = shaky_poll


def break_off(service, part, share):
    """Writes a share of a webhook, or all of it, and hangs up without reading the answer."""
    body, url = service.encode(part), urlsplit(service.webhook_url)
    headers = service.signature(body) | {"Host": url.netloc, "Content-Length": len(body)}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with contextlib.suppress(OSError), socket.create_connection((url.hostname, url.port)) as link:
        link.sendall(f"POST {url.path} HTTP/1.1\r\n{head}\r\n".encode())
        link.sendall(body[: int(len(body) * share)])


def deliver(due, service, part, broken_share):
    def offer():
        with contextlib.suppress(requests.RequestException):
            return service.offer(part)

    time.sleep(max(due - time.monotonic(), 0))
    if broken_share and service.webhook_url:
        break_off(service, part, broken_share)
    eventually(offer, every_s=0.2)


def plan_deliveries(albums, chance):
    """Parts overtake each other, and one in five comes again, at once or long after."""
    start, plan = time.monotonic(), []
    for serial, album in enumerate(albums):
        for part in album.parts:
            due = start + serial / ALBUMS_PER_SECOND + chance.random()
            for delay in [0] + [chance.choice([0, 0.5, 8])] * (chance.random() < 0.2):
                broken_share = chance.choices([None, 0.5, 1], [90, 5, 5])[0]
                plan.append((due + delay, album.line.service, part, broken_share))
    return sorted(plan, key=lambda delivery: delivery[0])


def deliver_between_kills(server, plan, chance):
    """Gives the number of kills."""
    kills = 0
    with ThreadPoolExecutor(64) as pool:
        deliveries = [pool.submit(deliver, *delivery) for delivery in plan]
        while wait(deliveries, chance.uniform(0.2, 7)).not_done:
            server.kill()
            server.start()
            kills += 1
    for delivery in deliveries:
        delivery.result()
    return kills


def settle_unknown_sends(server, api, lines):
    """Answers as an operator who looks in the chat. Gives how often each answer was given."""
    by_address = {line.channel.group(line.customer_chat): line for line in lines}
    answers = Counter()

    def are_all_sent():
        for send in api.items("sends", state="unknown"):
            line = by_address[send["address"]]
            arrived = send["text"] in line.service.heard(line.customer_chat)
            answers[answer := "resolve" if arrived else "retry"] += 1
            # A late receipt may have settled it meanwhile.
            api.session.post(f"{api.url}/api/v1/incidents/{send['incident_id']}/{answer}", json={})
        sent = "SELECT count(*) FROM outbox WHERE state = 'sent' AND address = ANY (%s)"
        return server.query(sent, [*by_address])[0].count >= ALBUMS

    eventually(are_all_sent, 90 + ALBUMS, every_s=0.5)
    return answers


def check_albums(line):
    """Gives how many had a part so late that it came as an amendment."""
    events = defaultdict(list)
    for event in line.channel.arrivals(line.drivers_chat):
        events[event.amends or event.id].append(event)
    arrived = [
        (max(one.text for one in group), sorted(photo for one in group for photo in one.hashes))
        for group in events.values()
    ]
    assert sorted(arrived) == [(one.caption, sorted(hashes(one.parts))) for one in line.albums]
    heard = line.service.heard(line.customer_chat)
    assert sorted(heard) == [album.notice for album in line.albums]
    assert line.service.heard(line.drivers_chat) == []
    return sum(len(group) > 1 for group in events.values())


@pytest.mark.chaos
@pytest.mark.own_server(quiet_ms=5000, download_wait_ms=60_000)
def test_albums_arrive_whole_and_once_and_no_reply_is_sent_twice(server, api, connect):
    chance = random.Random(SEED)
    channels = [connect(kind(), kind.__name__.lower()) for kind in SERVICES]
    lines = [Line(one, number) for one in channels for number in range(GROUPS_PER_CHANNEL)]
    albums = [Album(serial, chance.choice(lines), chance) for serial in range(ALBUMS)]
    # A second move, for a duplicate to land on.
    rows = "".join(f"{album.booking},{album.line.customer},40HC,2\n" for album in albums)
    api.call("POST", "bookings/import", data=f"Booking,Customer,Type,Quantity\n{rows}".encode())
    for channel in channels:
        unsettle(channel.service, random.Random(chance.random()))

    begun, plan = time.monotonic(), plan_deliveries(albums, chance)
    kills = deliver_between_kills(server, plan, chance)
    answers = settle_unknown_sends(server, api, lines)
    photos = sum(len(album.parts) for album in albums)
    stored = "SELECT sum(jsonb_array_length(photos)) FROM messages"
    eventually(lambda: server.query(stored)[0].sum >= photos)

    amended = sum(map(check_albums, lines))
    assert kills >= 2 and amended <= ALBUMS // 10
    figures = {"seed": SEED, "albums": ALBUMS, "photos": photos, "deliveries": len(plan)}
    figures |= {"kills": kills, "amended": amended, "unknown_sends": answers}
    print(json.dumps(figures | {"seconds": round(time.monotonic() - begun)}))
