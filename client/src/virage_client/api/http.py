"""Sends JSON requests, and turns failures into `ApiError`."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from itertools import count
from typing import TypeVar
from urllib.parse import quote, urlencode

from virage_client.api.errors import ApiError, understanding
from virage_client.api.transport import Request, Response, Transport
from virage_engine.codec import Json

T = TypeVar("T")

ANSWER_SECONDS = 10
"""The time allowed for an answer, on top of any long-poll wait."""
_PAUSES = (0.25, 0.5, 1.0, 2.0)
_LONGEST_PAUSE = 30.0


class Http:
    def __init__(self, url: str, token: str | None, transport: Transport) -> None:
        self.url = url.rstrip("/").removesuffix("/api/v1")
        self.token = token and token.strip()  # One read from a file ends with a line break.
        self.transport = transport

    async def call(
        self,
        method: str,
        *path: str,
        query: Mapping[str, object] | None = None,
        body: Json = None,
        headers: Mapping[str, str] | None = None,
        wait: float = 0,
    ) -> Json:
        answer = await self.send(method, *path, query=query, body=body, headers=headers, wait=wait)
        with understanding():
            return json.loads(answer) if answer else None

    async def send(
        self,
        method: str,
        *path: str,
        query: Mapping[str, object] | None = None,
        body: Json = None,
        headers: Mapping[str, str] | None = None,
        wait: float = 0,
    ) -> bytes:
        url = "/".join([self.url, "api/v1", *(quote(part, safe="") for part in path)])
        if given := {name: value for name, value in (query or {}).items() if value is not None}:
            url += "?" + urlencode(given)
        sent = dict(headers or {})
        if self.token:
            sent["Authorization"] = f"Bearer {self.token}"
        if body is not None:
            sent["Content-Type"] = "application/json"
        text = None if body is None else json.dumps(body)
        answer = await self.transport.send(Request(method, url, sent, text, ANSWER_SECONDS + wait))
        if answer.status >= 300:
            raise _failure(answer)
        return answer.body


def pause_after(error: ApiError, failures: int) -> float:
    """How long to wait before trying again, after `failures` earlier tries that failed too."""
    return min(error.retry_after or _PAUSES[min(failures, len(_PAUSES) - 1)], _LONGEST_PAUSE)


async def persist(request: Callable[[], Awaitable[T]], retries: int) -> T:
    """Call `request`, and retry it up to `retries` times after temporary failures. It must be safe to repeat."""
    failures = count()
    while True:
        try:
            return await request()
        except ApiError as error:
            earlier = next(failures)
            if not error.passing or earlier >= retries:
                raise
            await asyncio.sleep(pause_after(error, earlier))


def _failure(answer: Response) -> ApiError:
    retry_after = float(answer.retry_after) if answer.retry_after.isdecimal() else None
    try:
        problem = json.loads(answer.body)
        return ApiError(answer.status, problem["code"], problem["detail"], problem.get("reason"), retry_after)
    except (ValueError, KeyError, TypeError):
        # Not a problem document, so it came from a proxy.
        return ApiError(answer.status, "bad_answer", f"HTTP status {answer.status}.", None, retry_after)
