"""Google's token endpoint, and the three calls of Sheets v4 that Quayside makes."""

import functools
import json
import re
import threading
import time
import uuid
from dataclasses import dataclass
from urllib.parse import unquote

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from counterparts.faults import Faults
from doubles.loopback import Answer, Loopback, json_reply

ACCOUNT = "quayside@made-up.iam.gserviceaccount.example"
SCOPE = "https://www.googleapis.com/auth/spreadsheets"
FIELDS = "sheets(properties(sheetId,title,hidden,sheetType),merges)"
RANGE = re.compile(r"'((?:[^']|'')+)'(?:!([A-Z]+)([1-9]\d*))?")
QUOTA_A_MINUTE = 60


@functools.cache
def private_key(whose):
    return rsa.generate_private_key(65537, 2048)


def key_file(whose="ours", **more):
    pem = private_key(whose).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {"type": "service_account", "client_email": ACCOUNT, "private_key": pem.decode()}
    return json.dumps(account | more)


def error(code, status, message):
    return json_reply({"error": {"code": code, "message": message, "status": status}}, code)


@dataclass(frozen=True)
class Formula:
    text: str
    shows: object


class Tab:
    """Its first row is the header. A row is a list that stays the same object as it moves."""

    def __init__(self, title, header, *rows):
        self.id, self.title, self.hidden, self.merges = uuid.uuid4().int % 2**31, title, False, []
        self.header = list(header)
        self.rows = [self.header]
        for row in rows:
            self.insert_row(len(self.rows), *row)

    def body(self):
        return self.rows[1:]

    def insert_row(self, at, *cells):
        self.rows.insert(at, [*cells, *[""] * (len(self.header) - len(cells))])
        return self.rows[at]

    def insert_column(self, at, heading):
        for row in self.rows:
            row.insert(at, heading if row is self.header else "")

    def sort(self, heading, reverse=False):
        self.rows[1:] = sorted(
            self.body(), key=lambda r: str(self.get(r, heading)), reverse=reverse
        )

    def get(self, row, heading):
        return row[self.header.index(heading)]

    def set(self, row, heading, value):
        row[self.header.index(heading)] = value

    def columns(self, *headings):
        return [tuple(self.get(row, heading) for heading in headings) for row in self.body()]

    def store(self, row, column, value):
        while row >= len(self.rows):
            self.insert_row(len(self.rows))
        while column >= len(self.header):
            self.insert_column(len(self.header), "")
        self.rows[row][column] = value

    def values(self, as_formulas):
        """Empty cells at a row's end, and empty rows at the tab's, are cut."""

        def render(cell):
            return (cell.text if as_formulas else cell.shows) if type(cell) is Formula else cell

        rows = [[render(cell) for cell in row] for row in self.rows]
        for row in rows:
            while row and row[-1] == "":
                row.pop()
        while rows and not rows[-1]:
            rows.pop()
        return rows


class Spreadsheet:
    """Whoever edits it while Quayside is at work holds `lock`."""

    def __init__(self, *tabs):
        self.id, self.tabs = uuid.uuid4().hex, list(tabs)
        self.access = "editor"
        self.faults = Faults()
        self.lock = threading.RLock()
        self.calls = []
        # Each cell that the API has set, as (tab, row, column, value).
        self.written = []
        # Called before each call takes effect, with the cells that it is about to set.
        self.meanwhile = lambda writes: None

    def tab(self, quoted):
        for tab in self.tabs:
            if tab.title == quoted.replace("''", "'"):
                return tab
        raise Answer(error(400, "INVALID_ARGUMENT", f"Unable to parse range: {quoted}"))

    def describe(self):
        def described(tab):
            properties = {"sheetId": tab.id, "title": tab.title, "sheetType": "GRID"}
            sheet = {"properties": properties | ({"hidden": True} if tab.hidden else {})}
            return sheet | ({"merges": tab.merges} if tab.merges else {})

        self.meanwhile([])
        return json_reply({"sheets": [described(tab) for tab in self.tabs]})

    def read(self, ranges, as_formulas):
        self.meanwhile([])
        found = []
        for name in ranges:
            values = self.tab(RANGE.fullmatch(name)[1]).values(as_formulas)
            whole = {"range": f"{name}!A1:Z{max(len(values), 1000)}", "majorDimension": "ROWS"}
            found.append(whole | ({"values": values} if values else {}))
        return json_reply({"spreadsheetId": self.id, "valueRanges": found})

    def write(self, data):
        writes = []
        for one in data:
            title, letters, number = RANGE.fullmatch(one["range"]).groups()
            column = functools.reduce(lambda n, c: 26 * n + ord(c) - 64, letters, 0) - 1
            [[value]] = one["values"]
            assert one.keys() == {"range", "values"} and isinstance(value, str | int | float)
            writes.append((self.tab(title), int(number) - 1, column, value))
        self.meanwhile(writes)
        for tab, *cell in writes:
            tab.store(*cell)
        self.written += writes
        return json_reply({"spreadsheetId": self.id, "totalUpdatedCells": len(writes)})


class Google(Loopback):
    def __init__(self, clock=time.time, has_quota=False):
        super().__init__()
        self.clock, self.has_quota = clock, has_quota
        self.token_url = f"{self.url}/token"
        self.tokens, self.spreadsheets = {}, {}
        self.uses = {"GET": [], "POST": []}

    def settings(self):
        return {"sheets_url": self.url, "google_token_url": self.token_url}

    def share(self, *tabs):
        spreadsheet = Spreadsheet(*tabs)
        self.spreadsheets[spreadsheet.id] = spreadsheet
        return spreadsheet

    def grant(self, form):
        assert form["grant_type"] == "urn:ietf:params:oauth:grant-type:jwt-bearer"
        try:
            claims = jwt.decode(
                form["assertion"],
                jwt.Key.load(private_key("ours").public_key(), "RS256"),
                ["RS256"],
                {"verify_exp": False, "verify_iat": False},
                audience=[self.token_url, "https://oauth2.googleapis.com/token"],
                issuer=ACCOUNT,
            )
        except jwt.InvalidSignatureError:
            refusal = {"error": "invalid_grant", "error_description": "Invalid JWT Signature."}
            return json_reply(refusal, 400)
        assert claims["scope"] == SCOPE and 0 < claims["exp"] - claims["iat"] <= 3600
        assert claims["iat"] <= self.clock() + 1
        token = f"ya29.{uuid.uuid4().hex}"
        self.tokens[token] = claims["exp"]
        return json_reply({"access_token": token, "expires_in": 3599, "token_type": "Bearer"})

    def admit(self, request, id):
        token = request.headers["Authorization"].removeprefix("Bearer ")
        if self.tokens.get(token, 0) < self.clock():
            message = "Request had invalid authentication credentials."
            raise Answer(error(401, "UNAUTHENTICATED", message))
        uses = self.uses[request.method]
        uses[:] = [at for at in uses if at > self.clock() - 60] + [self.clock()]
        is_within = not self.has_quota or len(uses) <= QUOTA_A_MINUTE
        self.insist(is_within, "over the quota", error(429, "RESOURCE_EXHAUSTED", "Quota exceeded"))
        if id not in self.spreadsheets:
            raise Answer(error(404, "NOT_FOUND", "Requested entity was not found."))
        allowed = ["editor", "viewer"] if request.method == "GET" else ["editor"]
        if self.spreadsheets[id].access not in allowed:
            raise Answer(error(403, "PERMISSION_DENIED", "The caller does not have permission"))
        return self.spreadsheets[id]

    def handle(self, request):
        if (request.method, request.path) == ("POST", "/token"):
            return self.grant(request.form())
        id, rest = re.fullmatch(r"/v4/spreadsheets/([\w-]+)(.*)", unquote(request.path)).groups()
        spreadsheet = self.admit(request, id)
        query = {k: v for k, v in request.query.items() if k not in ("alt", "prettyPrint")}
        match request.method, rest:
            case "GET", "":
                assert query == {"fields": FIELDS}
                action, act = "describe", spreadsheet.describe
            case "GET", "/values:batchGet":
                assert query.keys() == {"ranges", "valueRenderOption"}
                as_formulas = ["UNFORMATTED_VALUE", "FORMULA"].index(query["valueRenderOption"])
                action, act = "read", lambda: spreadsheet.read(request.each("ranges"), as_formulas)
            case "POST", "/values:batchUpdate":
                body = request.json()
                assert body.keys() == {"valueInputOption", "data"} and not query
                assert body["valueInputOption"] == "RAW"
                action, act = "write", lambda: spreadsheet.write(body["data"])
            case _:
                raise AssertionError("no such call")

        def act_alone():
            with spreadsheet.lock:
                return act()

        spreadsheet.calls.append(action)
        return spreadsheet.faults.befall(action, act_alone)
