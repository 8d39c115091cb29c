"""The ways in which any service can fail. Each gets `act`, which does the call's real work."""

from collections import defaultdict, deque

from doubles.loopback import Reply, hang_up, json_reply


def outage(act):
    return Reply(503, b"<html>Service Unavailable</html>")


def dropped(act):
    hang_up()


def answer_lost(act):
    act()
    hang_up()


def bad_gateway(act):
    act()
    return Reply(502, b"<html>Bad Gateway</html>")


def malformed(act):
    return Reply(200, b'{"data": [', {"Content-Type": "application/json"})


def misshapen(act):
    return json_reply({"welcome": "to the hotel's wifi"})


def oversized(act):
    return Reply(200, (b" " * 2**20 for _ in range(64)))


def rate_limited(seconds):
    body = {"error": {"message": "Too many requests"}}
    return lambda act: json_reply(body, 429, {"Retry-After": seconds})


class Faults:
    """By the name of an action: what befalls its next calls, and what befalls all the rest."""

    def __init__(self):
        self.next = defaultdict(deque)
        self.lasting = {}

    def plan(self, action, *faults):
        self.next[action].extend(faults)

    def befall(self, action, act):
        fault = self.next[action].popleft() if self.next[action] else self.lasting.get(action)
        return fault(act) if fault else act()
