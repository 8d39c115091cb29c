"""A server's settings name one address for each service, while each test has doubles of its own."""

import contextlib

from doubles.loopback import HangUp, Loopback


class Front(Loopback):
    """Hands each call to the double whose credentials it carries."""

    def __init__(self):
        super().__init__()
        self.services = []

    @contextlib.contextmanager
    def serving(self, service):
        self.services = [*self.services, service]
        try:
            yield
        finally:
            self.services = [other for other in self.services if other is not service]

    def reply_to(self, request):
        shown = f"{request.path} {request.headers}"
        for service in self.services:
            if any(secret in shown for secret in service.secrets()):
                return service.reply_to(request)
        raise HangUp
