"""History's routes. Each has the archiver catch up first, so a match is here as soon as it ends."""

import asyncio
import gzip
import re
from collections.abc import AsyncIterator

import msgspec
from litestar.response import Stream

from virage_api import limits
from virage_api.codes import Id
from virage_api.history.queries import AnalysisQuery, ExportQuery, HistoryQuery, PageQuery, StatsQuery, meant
from virage_api.history.schemas import (
    Analysis,
    AnalysisProgress,
    HistoryPage,
    Leaderboard,
    PlayerStats,
    RatingChart,
    Record,
    Replay,
)
from virage_api.http.route import JSON, Answer, AnyRequest, Link, Reply, Whole, route
from virage_api.matches.watch import close_on_disconnect
from virage_api.players.caller import Caller
from virage_api.problems import Code
from virage_api.services import Services
from virage_api.wire import GameId

NDJSON = "application/x-ndjson"
CSV = "text/csv"

_FIRST_MATCH = {"match_id": "$response.body#/items/0/id"}
_THIS_MATCH = {"match_id": "$response.body#/id"}
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


@route(
    "GET",
    "/history",
    errors=[Code.NOT_FOUND],
    links=[Link("get_record", _FIRST_MATCH), Link("get_frames", _FIRST_MATCH)],
)
async def list_history(services: Services, caller: Caller | None, query: HistoryQuery) -> HistoryPage:
    """List finished matches

    Newest first: the public ones, and the caller's own.
    `opponent` and `result` are seen from the side of `player`, or without it from the caller's.
    """
    selection = query.selection(caller.id if caller else None, query.player)
    await services.history.require_known(selection.player, selection.opponent)
    await _catch_up(services, selection.viewer, selection.player)
    return await services.history.page(selection, query.cursor, query.limit)


@route(
    "GET",
    "/history/export",
    errors=[Code.NOT_FOUND, Code.RATE_LIMITED],
    answers=[Answer(200, "A record a line, or a row a seat.", {NDJSON: str, CSV: str})],
)
async def export_history(services: Services, caller: Caller, query: ExportQuery) -> Stream:
    """Export the caller's matches

    Streamed, newest first. `virage verify` reads the NDJSON form.
    """
    await services.limiter.spend(limits.DOWNLOADS, caller.id)
    selection = query.selection(caller.id, caller.id)
    await services.history.require_known(None, selection.opponent)
    await _catch_up(services, caller.id)
    chunks = services.history.export(selection, as_csv=query.format == "csv")
    # Reading the first before any header is sent lets an outage be a 503 rather than a broken download.
    first = await anext(chunks, b"")
    headers = {
        "content-type": f"{CSV}; charset=utf-8" if query.format == "csv" else NDJSON,
        "content-disposition": f'attachment; filename="virage-history.{query.format}"',
    }
    return Stream(_download(first, chunks), headers=headers)


@route(
    "GET",
    "/history/{match_id}",
    errors=[Code.NOT_FOUND],
    links=[Link("get_frames", _THIS_MATCH), Link("get_analysis", _THIS_MATCH)],
)
async def get_record(services: Services, caller: Caller | None, match_id: Id) -> Record:
    """Get a match's record

    All that is needed to check it, the seed included. It exists once the match is over.
    """
    await services.archiver.flush_match(match_id)
    return await services.history.record(match_id)


@route(
    "GET",
    "/history/{match_id}/frames",
    errors=[Code.NOT_FOUND, Code.RATE_LIMITED],
    answers=[Answer(200, "One frame for the start and one a move.", {JSON: Replay})],
)
async def get_frames(services: Services, request: AnyRequest, caller: Caller | None, match_id: Id) -> Reply:
    """Get a match's replay

    Frames are stored when the match ends, so later changes to the rules leave them as they were.
    """
    await services.limiter.spend(limits.DOWNLOADS, caller.id if caller else limits.address_of(request.scope))
    await services.archiver.flush_match(match_id)
    body = msgspec.json.encode(await services.history.replay(match_id))
    headers = [(b"vary", b"Accept-Encoding")]
    if _ACCEPTS_GZIP.search(request.headers.get("accept-encoding", "")):
        # Each frame repeats most of the one before, so this saves a phone megabytes.
        body = await asyncio.to_thread(gzip.compress, body, 4, mtime=0)
        headers.append((b"content-encoding", b"gzip"))
    return Whole(200, body, headers=headers)


@route(
    "GET",
    "/history/{match_id}/analysis",
    errors=[Code.NOT_FOUND, Code.RATE_LIMITED],
    answers=[
        Answer(200, "The analysis.", {JSON: Analysis}),
        Answer(202, "It is under way. Ask again after `Retry-After`.", {JSON: AnalysisProgress}),
    ],
)
async def get_analysis(
    services: Services, request: AnyRequest, caller: Caller | None, query: AnalysisQuery, match_id: Id
) -> Analysis | Reply:
    """Get a finished match's analysis

    The first request starts it. It is worked out once, and stored.
    """
    await services.limiter.spend(limits.DOWNLOADS, caller.id if caller else limits.address_of(request.scope))
    await services.archiver.flush_match(match_id)
    found = await services.history.analyses.get(match_id, wait=0)
    if query.wait and isinstance(found, AnalysisProgress):
        async with services.limiter.waiting(caller.id if caller else None, limits.address_of(request.scope)):
            found = await _wait_for_analysis(services, request, match_id, query.wait)
    if isinstance(found, AnalysisProgress):
        return Whole(202, msgspec.json.encode(found), headers=[(b"retry-after", b"1")])
    return found


@route("GET", "/players/{player_id}/stats", errors=[Code.NOT_FOUND])
async def get_statistics(
    services: Services, caller: Caller | None, query: StatsQuery, player_id: Id
) -> PlayerStats:
    """Get a player's statistics

    They count every finished match, unlisted ones and those against bots included.
    With `opponent`, the head to head is against that one alone.
    """
    opponent = meant(query.opponent, caller.id if caller else None)
    await services.history.require_known(None, opponent)
    await _catch_up(services, player_id)
    return await services.history.statistics(player_id, opponent)


@route("GET", "/players/me/stats", errors=[Code.NOT_FOUND])
async def get_my_statistics(services: Services, caller: Caller, query: StatsQuery) -> PlayerStats:
    """Get your statistics"""
    found: PlayerStats = await get_statistics.function(services, caller, query, caller.id)
    return found


@route("GET", "/players/{player_id}/ratings/{game}", errors=[Code.NOT_FOUND])
async def get_rating_chart(
    services: Services, caller: Caller | None, query: PageQuery, player_id: Id, game: GameId
) -> RatingChart:
    """Get a player's rating over time"""
    await _catch_up(services, player_id)
    return await services.history.rating_chart(player_id, game, caller.id if caller else None, query)


@route("GET", "/players/me/ratings/{game}")
async def get_my_rating_chart(
    services: Services, caller: Caller, query: PageQuery, game: GameId
) -> RatingChart:
    """Get your rating over time"""
    found: RatingChart = await get_rating_chart.function(services, caller, query, caller.id, game)
    return found


@route("GET", "/leaderboards/{game}", errors=[Code.NOT_FOUND])
async def get_leaderboard(
    services: Services, caller: Caller | None, query: PageQuery, game: GameId
) -> Leaderboard:
    """Get a game's leaderboard

    A match is rated when every seat is a person's: no bot, and no player marked `automated`.
    """
    await _catch_up(services, caller.id if caller else None)
    return await services.history.leaderboard(game, query)


async def _catch_up(services: Services, *player_ids: str | None) -> None:
    for player_id in set(filter(None, player_ids)):
        await services.archiver.flush_player(player_id)


async def _wait_for_analysis(
    services: Services, request: AnyRequest, match_id: str, seconds: float
) -> Analysis | AnalysisProgress:
    """The bell closes when the client leaves, or when the server is told to stop."""
    with services.bells.bell(match_id) as bell:
        watcher = asyncio.create_task(close_on_disconnect(bell, request.receive))
        try:
            return await services.history.analyses.get(match_id, seconds, lambda: bell.closed)
        finally:
            watcher.cancel()


async def _download(chunk: bytes, rest: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    while chunk:
        yield chunk
        # A client that leaves cancels this, and a query cancelled halfway could not hand back its connection.
        chunk = await asyncio.shield(anext(rest, b""))


ROUTES = (
    list_history,
    export_history,
    get_record,
    get_frames,
    get_analysis,
    get_statistics,
    get_my_statistics,
    get_rating_chart,
    get_my_rating_chart,
    get_leaderboard,
)
