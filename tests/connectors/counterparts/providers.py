"""OpenAI's chat completions and Anthropic's messages, with structured output."""

import base64
import io
import json
import re
import uuid
from dataclasses import dataclass

from PIL import Image

from counterparts.faults import Faults
from doubles.loopback import Loopback, json_reply

INPUT_TOKENS, OUTPUT_TOKENS = 1000, 100


@dataclass
class Question:
    system: str
    text: str
    pictures: list
    schema: dict


def assert_strict(schema, bounds):
    plain = {"type", "title", "description", "enum", "items", *bounds}
    assert schema.keys() <= plain | {"properties", "required", "additionalProperties"}
    if schema["type"] == "object":
        assert schema["additionalProperties"] is False
        assert sorted(schema["required"]) == sorted(schema["properties"])
    for inner in schema.get("properties", {}).values():
        assert_strict(inner, bounds)
    if schema["type"] == "array":
        assert_strict(schema["items"], bounds)


def picture(media_type, data):
    image = Image.open(io.BytesIO(base64.b64decode(data, validate=True)))
    assert image.get_format_mimetype() == media_type
    return image


def parts_of(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


class Provider(Loopback):
    """Its one action is `ask`. It `says` a JSON value or a text, unless it `stops` early."""

    def __init__(self, says=None):
        super().__init__()
        self.key = f"sk-{uuid.uuid4().hex}"
        self.says, self.stops = says, None
        self.questions = []
        self.faults = Faults()

    def settings(self):
        return {"url": f"{self.url}/v1", "key": self.key, "model": "made-up"}

    def answer(self, question):
        assert question.text and question.schema["type"] == "object"
        assert_strict(question.schema, self.bounds)
        self.questions.append(question)
        text = self.says if isinstance(self.says, str) else json.dumps(self.says)
        return self.faults.befall("ask", lambda: json_reply(self.reply(text)))


class OpenAi(Provider):
    kind, bounds = "openai", ["maxItems"]

    def handle(self, request):
        assert (request.method, request.path) == ("POST", "/v1/chat/completions")
        key = request.headers["Authorization"].removeprefix("Bearer ")
        if key != self.key:
            message = f"Incorrect API key provided: {key}."
            return json_reply({"error": {"message": message, "code": "invalid_api_key"}}, 401)
        body = request.json()
        assert not body.pop("stream", False)
        assert body.keys() == {"model", "messages", "response_format", "max_completion_tokens"}
        assert body["response_format"]["type"] == "json_schema"
        format = body["response_format"]["json_schema"]
        assert re.fullmatch(r"[\w-]{1,64}", format["name"]) and format["strict"] is True
        system, user = body["messages"]
        assert (system["role"], user["role"]) == ("system", "user")
        text, pictures = "", []
        for part in parts_of(user["content"]):
            if part["type"] == "text":
                text += part["text"]
            else:
                url = re.fullmatch(r"data:(.+);base64,(.+)", part["image_url"]["url"])
                pictures.append(picture(*url.groups()))
        return self.answer(Question(system["content"], text, pictures, format["schema"]))

    def reply(self, text):
        message = {"role": "assistant", "content": text, "refusal": None}
        if self.stops == "refusing":
            message |= {"content": None, "refusal": "I can't help with that."}
        reason = "length" if self.stops == "at the limit" else "stop"
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 1,
            "model": "made-up",
            "choices": [{"index": 0, "message": message, "finish_reason": reason}],
            "usage": {
                "prompt_tokens": INPUT_TOKENS,
                "completion_tokens": OUTPUT_TOKENS,
                "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
            },
        }


class Anthropic(Provider):
    kind, bounds = "anthropic", []

    def handle(self, request):
        assert (request.method, request.path) == ("POST", "/v1/messages")
        assert request.headers["anthropic-version"] in ("2023-06-01", "2026-10-21")
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if request.headers.get("x-api-key", bearer) != self.key:
            refusal = {"type": "authentication_error", "message": "invalid x-api-key"}
            return json_reply({"type": "error", "error": refusal}, 401)
        body = request.json()
        assert body.keys() == {"model", "max_tokens", "system", "messages", "output_config"}
        format = body["output_config"]["format"]
        [user] = body["messages"]
        assert (format["type"], user["role"]) == ("json_schema", "user")
        text, pictures = "", []
        for part in parts_of(user["content"]):
            if part["type"] == "text":
                text += part["text"]
            else:
                assert (part["type"], part["source"]["type"]) == ("image", "base64")
                pictures.append(picture(part["source"]["media_type"], part["source"]["data"]))
        return self.answer(Question(body["system"], text, pictures, format["schema"]))

    def reply(self, text):
        reasons = {None: "end_turn", "refusing": "refusal", "at the limit": "max_tokens"}
        thinking = {"type": "thinking", "thinking": "Let me see.", "signature": "made-up"}
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": "made-up",
            "content": [thinking, {"type": "text", "text": text}],
            "stop_reason": reasons[self.stops],
            "stop_sequence": None,
            "usage": {
                "input_tokens": INPUT_TOKENS - 200,
                "cache_read_input_tokens": 200,
                "output_tokens": OUTPUT_TOKENS,
            },
        }
