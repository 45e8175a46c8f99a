"""The guard reads the `ticket`. The handlers list that parameter only to have it checked and documented."""

from typing import Annotated, Any

from litestar import Controller, Response, WebSocket, get, websocket
from litestar.di import NamedDependency
from litestar.openapi import ResponseSpec
from litestar.params import HeaderParameter, QueryParameter

from virage_api.domain.accounts.guards import token_or_ticket_optional
from virage_api.domain.matches.controllers.read import After
from virage_api.domain.matches.feed import Feeds
from virage_api.domain.matches.schemas import MAX_VERSION, Match
from virage_api.domain.matches.socket import Sockets
from virage_api.domain.matches.stream import match_messages
from virage_api.lib.http.event_stream import event_stream
from virage_api.lib.http.parameters import PathId
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.problems import Code, invalid

Ticket = Annotated[str | None, QueryParameter(max_length=100, description="In place of a token.")]
LastEventId = Annotated[
    int | None,
    HeaderParameter(
        name="Last-Event-ID", ge=0, le=MAX_VERSION, description="In place of `after`, on reconnecting."
    ),
]


class SocketController(Controller):
    guards = (token_or_ticket_optional,)

    @websocket("/matches/{match_id:str}/socket")
    async def open_socket(
        self,
        sockets: NamedDependency[Sockets],
        socket: WebSocket[Any, Any, Any],
        match_id: PathId,
        ticket: Ticket = None,
        after: After = None,
    ) -> None:
        await sockets.serve(socket, match_id, after)


class StreamController(Controller):
    path = "/matches/{match_id:str}"
    tags = ("matches",)
    guards = (token_or_ticket_optional,)

    @get("/socket", include_in_schema=False)
    async def refuse_without_upgrade(self) -> None:
        raise invalid(
            "This route takes a WebSocket, but the request has no `Upgrade`. A proxy may have dropped it."
        )

    @get(
        "/stream",
        errors=[Code.RATE_LIMITED],
        responses={
            200: ResponseSpec(
                Match,
                description="Each message's `id` is the version, and its `data` a Match.",
                media_type="text/event-stream",
                generate_examples=False,
            ),
            204: ResponseSpec(None, description="The match is over, and you have seen all of it."),
        },
    )
    async def stream_match(
        self,
        feeds: NamedDependency[Feeds],
        request: StrictRequest,
        match_id: PathId,
        ticket: Ticket = None,
        after: After = None,
        last_event_id: LastEventId = None,
    ) -> Response[Any]:
        """Follow a match as server-sent events

        It opens with the whole match, has a heartbeat comment every 10 s, and closes when the match ends.
        Each message holds every event since the one before.
        """
        seen = after if last_event_id is None else last_event_id
        return await event_stream(match_messages(feeds, request, match_id, seen))
