"""A match as server-sent events. Each message is the whole match, with every event since the message before."""

from collections.abc import AsyncGenerator

import msgspec
from litestar.response import ServerSentEventMessage

from virage_api.domain.failures import as_problem
from virage_api.domain.matches.feed import Feeds
from virage_api.domain.matches.schemas import Match
from virage_api.lib.http.event_stream import HEARTBEAT, LINE_END, RETRY_MS
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.problems import ProblemError


class _FirstMessage(ServerSentEventMessage):
    def encode(self) -> bytes:
        """Litestar would put `retry` last, and clients have been written against `data` coming last."""
        return f"retry: {RETRY_MS}{LINE_END}".encode() + super().encode()


async def match_messages(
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
                    yield HEARTBEAT
        except ProblemError as error:
            # It is too late for an error status: the reader gets one when it reconnects. This logs a store's fault.
            as_problem(error)


def _message(
    match: Match, kind: type[ServerSentEventMessage] = ServerSentEventMessage
) -> ServerSentEventMessage:
    return kind(msgspec.json.encode(match), id=match.version, sep=LINE_END)
