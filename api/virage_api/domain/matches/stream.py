"""A match as server-sent events. Each message is the whole match, with every event since the message before."""

from collections.abc import AsyncGenerator, AsyncIterator

import msgspec
from litestar import Response
from litestar.background_tasks import BackgroundTask
from litestar.response import ServerSentEvent, ServerSentEventMessage
from litestar.status_codes import HTTP_204_NO_CONTENT

from virage_api.domain.failures import as_problem
from virage_api.domain.matches.feed import Feeds
from virage_api.domain.matches.schemas import Match
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.problems import ProblemError

_LINE_END = "\n"
"""Litestar's default is CRLF, and clients have been written against LF."""
_HEARTBEAT = ServerSentEventMessage(data=None, comment="heartbeat", sep=_LINE_END)


class _FirstMessage(ServerSentEventMessage):
    def encode(self) -> bytes:
        """Litestar would put `retry` last, and clients have been written against `data` coming last."""
        return b"retry: 1000\n" + super().encode()


async def stream_response(
    feeds: Feeds, request: StrictRequest, match_id: str, after: int | None
) -> ServerSentEvent | Response[None]:
    messages = _messages(feeds, request, match_id, after)
    # The first is read before any header is sent, so that a refusal can still have its own status.
    first = await anext(messages, None)
    if first is None:
        return Response(None, status_code=HTTP_204_NO_CONTENT)  # which tells an EventSource to stop trying

    async def all_messages() -> AsyncIterator[ServerSentEventMessage]:
        yield first
        async for message in messages:
            yield message

    async def close() -> None:
        await messages.aclose()

    return ServerSentEvent(
        all_messages(), headers={"Cache-Control": "no-store"}, background=BackgroundTask(close)
    )


async def _messages(
    feeds: Feeds, request: StrictRequest, match_id: str, after: int | None
) -> AsyncGenerator[ServerSentEventMessage, None]:
    """There are none for a reader that has seen the end of the match."""
    async with feeds.open(request, match_id, after) as feed:
        if feed.shown.status.ended and feed.shown.version == after:
            return
        yield _message(feed.shown, _FirstMessage)
        try:
            while feed.is_open:
                if await feed.wait():
                    if await feed.catch_up():
                        yield _message(feed.shown)
                elif feed.is_open:
                    yield _HEARTBEAT
        except ProblemError as error:
            # It is too late for an error status: the reader gets one when it reconnects. This logs a store's fault.
            as_problem(error)


def _message(
    match: Match, kind: type[ServerSentEventMessage] = ServerSentEventMessage
) -> ServerSentEventMessage:
    return kind(msgspec.json.encode(match), id=match.version, sep=_LINE_END)
