"""Each route has the archiver catch up first, so that a match is here as soon as it ends."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Annotated, Literal

from litestar import Controller, MediaType, get
from litestar.background_tasks import BackgroundTask
from litestar.di import NamedDependency, Provide
from litestar.openapi import ResponseSpec
from litestar.params import QueryParameter
from litestar.response import Stream

from virage_api.domain.accounts.guards import token_optional, token_required
from virage_api.domain.history.filters import Filters
from virage_api.domain.history.formats import GZIP_LEVEL
from virage_api.domain.history.schemas import HistoryPage, Record, Replay
from virage_api.domain.history.service import History
from virage_api.domain.matches.archiver import Archiver
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.http.contract import Link, links_to_match
from virage_api.lib.http.downloads import Downloads
from virage_api.lib.http.parameters import DEFAULT_PAGE_SIZE, Cursor, PageSize, PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.http.waits import Waits
from virage_api.lib.problems import Code, ProblemError, invalid
from virage_api.lib.spreadsheet import Separator
from virage_api.lib.waiters import Waiter

_MEDIA_TYPES = {"ndjson": "application/x-ndjson", "csv": "text/csv"}
_EXPORT_SECONDS = 30 * 60
_MOST_EXPORTED = 1_000_000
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
        cursor: Cursor = None,
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> HistoryPage:
        """List finished matches

        Newest first: the public ones, and the caller's own.
        `opponent` and `result` are seen from the side of `player`, or without it from the caller's.
        """
        selection = filters.selection(viewer)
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
        downloads: NamedDependency[Downloads],
        waits: NamedDependency[Waits],
        caller: NamedDependency[Caller],
        request: StrictRequest,
        filters: NamedDependency[Filters],
        form: Annotated[Literal["ndjson", "csv"], QueryParameter(name="format")] = "ndjson",
        separator: Annotated[
            Separator | None,
            QueryParameter(description="For CSV, by default `comma`. A French Excel needs `semicolon`."),
        ] = None,
        cursor: Cursor = None,
        limit: Annotated[
            int | None,
            QueryParameter(ge=1, le=_MOST_EXPORTED, description="The most matches to give, by default all."),
        ] = None,
    ) -> Stream:
        """Export a player's matches

        The caller's, or those of `player` that the caller may see: what the list gives for the same parameters.
        Newest first. It is made whole before it is sent, and has a `Content-Length`.
        `virage verify` reads the NDJSON form. The header `Damaged-Matches` counts any that had to be left out.
        """
        if separator and form != "csv":
            raise invalid("`separator` is only for `format=csv`.")
        selection = filters.selection(caller.id, default_player=caller.id)
        await history.require_known(selection.player, selection.opponent)
        await archiver.archive_ended_of(selection.player)
        async with AsyncExitStack() as held:
            waiter = await held.enter_async_context(waits.long_poll(request, "export", _EXPORT_SECONDS))
            file = held.enter_context(TemporaryFile())  # noqa: SIM115
            damaged: list[str] = []
            chunks = history.export(
                selection,
                as_csv=form == "csv",
                separator=separator or Separator.COMMA,
                cursor=cursor,
                limit=limit,
                on_damaged=damaged.append,
            )
            size = await _write_zipped(chunks, file, waiter)
            response = downloads.response(request, file, size, _MEDIA_TYPES[form])
            response.set_header("Content-Disposition", f'attachment; filename="virage-history.{form}"')
            response.set_header("Damaged-Matches", str(len(damaged)))
            response.background = BackgroundTask(held.pop_all().aclose)
            return response

    @get("/{match_id:str}", guards=[token_optional], links=links_to_match("get_frames", "get_analysis"))
    async def get_record(
        self,
        history: NamedDependency[History],
        archiver: NamedDependency[Archiver],
        downloads: NamedDependency[Downloads],
        match_id: PathId,
    ) -> Record:
        """Get a match's record

        All that is needed to check it, the seed included. It exists once the match is over.
        """
        await downloads.take_turn()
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
        downloads: NamedDependency[Downloads],
        request: StrictRequest,
        match_id: PathId,
    ) -> Stream:
        """Get a match's replay

        Frames are stored when the match ends, so later changes to the rules leave them as they were.
        """
        await downloads.take_turn()
        await archiver.archive_if_ended(match_id)
        zipped, size = await history.zipped_replay(match_id)
        return downloads.response(request, BytesIO(zipped), size, MediaType.JSON)


async def _write_zipped(chunks: AsyncIterator[bytes], file: IO[bytes], waiter: Waiter) -> int:
    """Returns the size unzipped. An export is made whole before it is sent, because only a stated length shows
    that it was cut short: some proxies end a broken answer as if it were complete.
    """
    with gzip.GzipFile("", "wb", GZIP_LEVEL, file, mtime=0) as zipped:
        async for chunk in chunks:
            if waiter.closed:
                raise ProblemError(
                    Code.UNAVAILABLE, "The export was interrupted. Ask again, or for fewer days."
                )
            await asyncio.to_thread(zipped.write, chunk)
        return zipped.tell()
