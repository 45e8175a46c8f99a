"""The contract's examples: requests that a real server was sent, and what it answered.

`python -m tests.contract.capture` writes examples.json, with the clock and the randomness fixed.
"""

from importlib.resources import files
from typing import Any

import msgspec

from virage_api.lib.json_schema import Schema


class Exchange(msgspec.Struct, omit_defaults=True):
    operation: str
    name: str
    summary: str
    status: int
    media_type: str
    answer: Any
    request: Any = None


def add_examples(contract: Schema) -> Schema:
    operations = {each["operationId"]: each for path in contract["paths"].values() for each in path.values()}
    captured = (files(__package__) / "examples.json").read_bytes()
    for exchange in msgspec.json.decode(captured, type=list[Exchange]):
        operation = operations[exchange.operation]
        _add(operation["responses"][str(exchange.status)], exchange.media_type, exchange, exchange.answer)
        if exchange.request is not None:
            _add(operation["requestBody"], "application/json", exchange, exchange.request)
    return contract


def _add(message: Schema, media_type: str, exchange: Exchange, value: Any) -> None:
    content = message["content"][media_type]
    examples = content.get("examples", {}) | {exchange.name: {"summary": exchange.summary, "value": value}}
    # Responses may share their `content`, so it is replaced rather than changed.
    message["content"] = message["content"] | {media_type: content | {"examples": examples}}
