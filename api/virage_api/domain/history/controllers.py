"""Each route has the archiver catch up first, so that a match is here as soon as it ends."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from typing import Annotated, Literal

import msgspec
from litestar import Controller, MediaType, Response, get
from litestar.di import NamedDependency, Provide
from litestar.openapi import ResponseSpec
from litestar.params import QueryParameter
from litestar.response import Stream

from virage_api.domain.accounts.guards import token_optional, token_required
from virage_api.domain.history.filters import Filters
from virage_api.domain.history.schemas import HistoryPage, Record, Replay
from virage_api.domain.history.service import History
from virage_api.domain.matches.archiver import Archiver
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.codes import ID_RULES
from virage_api.lib.http.contract import Link, links_to_match
from virage_api.lib.http.encodings import accepted_encodings
from virage_api.lib.http.parameters import DEFAULT_PAGE_SIZE, Cursor, PageSize, PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.problems import Code

_MEDIA_TYPES = {"ndjson": "application/x-ndjson", "csv": "text/csv"}
_FIRST_MATCH = {"match_id": "$response.body#/items/0/id"}
_FILTERS = {"filters": Provide(Filters, sync_to_thread=False)}


class HistoryController(Controller):
    path = "/history"
    tags = ("history",)

    @get(
        guards=[token_optional],
        dependencies=_FILTERS,
        errors=[Code.NOT_FOUND],
        links=[Link("get_record", _FIRST_MATCH), Link("get_frames", _FIRST_MATCH)],
    )
    async def list_history(
        self,
        history: NamedDependency[History],
        archiver: NamedDependency[Archiver],
        viewer: NamedDependency[str | None],
        filters: NamedDependency[Filters],
        player: Annotated[
            str | None, QueryParameter(**ID_RULES, description="A player's id, or `me`.")
        ] = None,
        cursor: Cursor = None,
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> HistoryPage:
        """List finished matches

        Newest first: the public ones, and the caller's own.
        `opponent` and `result` are seen from the side of `player`, or without it from the caller's.
        """
        selection = filters.selection(viewer, player)
        await history.require_known(selection.player, selection.opponent)
        await archiver.archive_ended_of(selection.viewer, selection.player)
        return await history.page(selection, cursor, limit)

    @get(
        "/export",
        guards=[token_required, RateLimit(limits.DOWNLOADS)],
        dependencies=_FILTERS,
        errors=[Code.NOT_FOUND],
        response_description="A record a line, or a row a seat.",
        media_types=list(_MEDIA_TYPES.values()),
    )
    async def export_history(
        self,
        history: NamedDependency[History],
        archiver: NamedDependency[Archiver],
        caller: NamedDependency[Caller],
        filters: NamedDependency[Filters],
        form: Annotated[Literal["ndjson", "csv"], QueryParameter(name="format")] = "ndjson",
    ) -> Stream:
        """Export the caller's matches

        Streamed, newest first. `virage verify` reads the NDJSON form.
        """
        selection = filters.selection(caller.id, caller.id)
        await history.require_known(None, selection.opponent)
        await archiver.archive_ended_of(caller.id)
        chunks = history.export(selection, as_csv=form == "csv")
        # Reading the first before any header is sent lets an outage be a 503 rather than a broken download.
        first = await anext(chunks, b"")
        headers = {"Content-Disposition": f'attachment; filename="virage-history.{form}"'}
        return Stream(_download(first, chunks), media_type=_MEDIA_TYPES[form], headers=headers)

    @get("/{match_id:str}", guards=[token_optional], links=links_to_match("get_frames", "get_analysis"))
    async def get_record(
        self, history: NamedDependency[History], archiver: NamedDependency[Archiver], match_id: PathId
    ) -> Record:
        """Get a match's record

        All that is needed to check it, the seed included. It exists once the match is over.
        """
        await archiver.archive_if_ended(match_id)
        return await history.record(match_id)

    @get(
        "/{match_id:str}/frames",
        guards=[token_optional, RateLimit(limits.DOWNLOADS)],
        responses={
            200: ResponseSpec(
                Replay, description="One frame for the start and one a move.", generate_examples=False
            )
        },
    )
    async def get_frames(
        self,
        history: NamedDependency[History],
        archiver: NamedDependency[Archiver],
        request: StrictRequest,
        match_id: PathId,
    ) -> Response[bytes]:
        """Get a match's replay

        Frames are stored when the match ends, so later changes to the rules leave them as they were.
        """
        await archiver.archive_if_ended(match_id)
        body, headers = msgspec.json.encode(await history.replay(match_id)), {"Vary": "Accept-Encoding"}
        if "gzip" in accepted_encodings(request.headers):
            # This saves a phone megabytes. Litestar's own compression would do it on the event loop.
            body = await asyncio.to_thread(gzip.compress, body, 4, mtime=0)
            headers["Content-Encoding"] = "gzip"
        return Response(body, media_type=MediaType.JSON, headers=headers)


async def _download(chunk: bytes, rest: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    while chunk:
        yield chunk
        # A client that leaves cancels this, and a query cancelled halfway could not hand back its connection.
        chunk = await asyncio.shield(anext(rest, b""))
