"""Answering with server-sent events."""

from collections.abc import AsyncGenerator, AsyncIterator

from litestar import Response
from litestar.background_tasks import BackgroundTask
from litestar.response import ServerSentEvent, ServerSentEventMessage
from litestar.status_codes import HTTP_204_NO_CONTENT

LINE_END = "\n"
"""Litestar's default is CRLF, and clients have been written against LF."""
RETRY_MS = 1000
HEARTBEAT = ServerSentEventMessage(data=None, comment="heartbeat", sep=LINE_END)


async def event_stream(
    messages: AsyncGenerator[ServerSentEventMessage, None],
) -> ServerSentEvent | Response[None]:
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
