"""The vendors' own clients accept the doubles, so these speak as the real services do."""

import base64
import json

import anthropic
import httplib2
import openai
import pydantic
import pytest
from google.auth.exceptions import RefreshError
from google.oauth2.credentials import Credentials as Token
from google.oauth2.service_account import Credentials
from google_auth_httplib2 import AuthorizedHttp, Request
from googleapiclient.discovery import build
from googleapiclient.errors import HttpError

from counterparts.google import FIELDS, SCOPE, Formula, Google, Tab, key_file
from counterparts.providers import INPUT_TOKENS, Anthropic, OpenAi
from props import lunch

PICTURE = base64.b64encode(lunch()).decode()


class Dish(pydantic.BaseModel):
    name: str


def sheets_client(google, whose="ours"):
    account = json.loads(key_file(whose, token_uri=google.token_url))
    service_account = Credentials.from_service_account_info(account, scopes=[SCOPE])
    direct = httplib2.Http(proxy_info=None)
    # With the bare token, the client looks nothing up at Google itself.
    service_account.refresh(Request(direct))
    http = AuthorizedHttp(Token(service_account.token), direct)
    options = {"api_endpoint": google.url}
    return build("sheets", "v4", http=http, client_options=options).spreadsheets()


def test_googles_client_reads_and_writes_the_sheets_double(serve):
    google = serve(Google())
    tab = Tab("Tài's", ["Booking", "Total", "Note"], ["BK100", Formula("=1+1", 2)])
    sheet = google.share(tab, Tab("Empty", []))
    client = sheets_client(google)

    def read(how):
        ranges = ["'Tài''s'", "'Empty'"]
        call = client.values().batchGet(
            spreadsheetId=sheet.id, ranges=ranges, valueRenderOption=how
        )
        return [one.get("values") for one in call.execute()["valueRanges"]]

    described = client.get(spreadsheetId=sheet.id, fields=FIELDS).execute()
    assert [one["properties"]["title"] for one in described["sheets"]] == ["Tài's", "Empty"]
    assert read("FORMULA") == [[tab.header, ["BK100", "=1+1"]], None]
    body = {"valueInputOption": "RAW", "data": [{"range": "'Tài''s'!C2", "values": [["007"]]}]}
    client.values().batchUpdate(spreadsheetId=sheet.id, body=body).execute()
    assert read("UNFORMATTED_VALUE")[0][1] == ["BK100", 2, "007"]

    sheet.access = None
    with pytest.raises(HttpError, match="does not have permission"):
        read("FORMULA")
    with pytest.raises(RefreshError, match="invalid_grant"):
        sheets_client(google, "a stranger's").get(spreadsheetId=sheet.id).execute()


def test_openais_client_accepts_its_double(serve):
    double = serve(OpenAi({"name": "rice"}))
    image = {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{PICTURE}"}}
    messages = [
        {"role": "system", "content": "Name it."},
        {"role": "user", "content": [{"type": "text", "text": "Lunch"}, image]},
    ]

    def ask(key=double.key):
        client = openai.OpenAI(
            base_url=f"{double.url}/v1", api_key=key, _strict_response_validation=True
        )
        return client.chat.completions.parse(
            model="made-up", messages=messages, response_format=Dish, max_completion_tokens=99
        )

    reply = ask()
    assert (reply.choices[0].message.parsed.name, reply.usage.prompt_tokens) == (
        "rice",
        INPUT_TOKENS,
    )
    double.stops = "refusing"
    assert ask().choices[0].message.refusal
    double.stops = "at the limit"
    with pytest.raises(openai.LengthFinishReasonError):
        ask()
    with pytest.raises(openai.AuthenticationError):
        ask("wrong")


def test_anthropics_client_accepts_its_double(serve):
    double = serve(Anthropic({"name": "rice"}))
    source = {"type": "base64", "media_type": "image/jpeg", "data": PICTURE}
    content = [{"type": "image", "source": source}, {"type": "text", "text": "Lunch"}]

    def ask(key=double.key):
        client = anthropic.Anthropic(
            base_url=double.url, api_key=key, _strict_response_validation=True
        )
        return client.messages.parse(
            model="made-up",
            max_tokens=99,
            system="Name it.",
            messages=[{"role": "user", "content": content}],
            output_format=Dish,
        )

    assert ask().parsed_output.name == "rice"
    double.stops = "refusing"
    assert ask().stop_reason == "refusal"
    with pytest.raises(anthropic.AuthenticationError):
        ask("wrong")
