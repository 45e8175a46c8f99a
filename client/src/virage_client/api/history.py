"""The calls about finished matches, reached as `Client.history`."""

from dataclasses import asdict, replace
from typing import Literal

from virage_client.api import wire
from virage_client.api.errors import understanding
from virage_client.api.history_models import (
    Analysis,
    AnalysisProgress,
    FinishedMatch,
    Ladder,
    Leader,
    Mark,
    PlayerStats,
    RatingPoint,
    Record,
    Replay,
    Selection,
)
from virage_client.api.http import Http
from virage_client.api.models import Page
from virage_engine import codec
from virage_engine.codec import Json
from virage_engine.registry import get_game

DOWNLOAD_SECONDS = 120
"""The extra time allowed for a replay or an export, which can be megabytes long."""
_ALL = Selection()


class History:
    def __init__(self, http: Http) -> None:
        self._http = http

    async def matches(
        self, selection: Selection = _ALL, *, cursor: str | None = None, limit: int | None = None
    ) -> Page[FinishedMatch]:
        """Finished matches, newest first: the public ones and the player's own."""
        query = asdict(selection) | {"cursor": cursor, "limit": limit}
        return wire.read_page(FinishedMatch, await self._http.call("GET", "history", query=query))

    async def export(
        self,
        form: Literal["ndjson", "csv"],
        selection: Selection = _ALL,
        *,
        separator: Literal["comma", "semicolon"] | None = None,
        limit: int | None = None,
    ) -> bytes:
        """Matches as a file, newest first: the player's own, or those of `selection.player` that they may see.

        `separator` is for CSV. A French Excel needs `semicolon`.
        """
        query = asdict(selection) | {"format": form, "separator": separator, "limit": limit}
        return await self._http.send("GET", "history", "export", query=query, wait=DOWNLOAD_SECONDS)

    async def record(self, match_id: str) -> Record:
        answer = await self._http.call("GET", "history", match_id)
        with understanding():
            return wire.read(Record, answer | {"whole": answer})

    async def replay(self, match_id: str) -> Replay:
        return wire.read(
            Replay, await self._http.call("GET", "history", match_id, "frames", wait=DOWNLOAD_SECONDS)
        )

    async def analysis(self, match_id: str, wait: int = 0) -> Analysis | AnalysisProgress:
        """A match's analysis, or its progress while it is computed. The first call starts it: repeat until it
        is done.
        """
        answer = await self._http.call(
            "GET", "history", match_id, "analysis", query={"wait": wait}, wait=wait
        )
        return _read_analysis(answer)

    async def statistics(self, player_id: str, opponent: str | None = None) -> PlayerStats:
        """A player's statistics. With `opponent`, the head to head covers only that player."""
        answer = await self._http.call("GET", "players", player_id, "stats", query={"opponent": opponent})
        return wire.read(PlayerStats, answer)

    async def ratings(
        self,
        player_id: str,
        game: str,
        *,
        cursor: str | None = None,
        limit: int | None = None,
        ladder: Ladder | None = None,
    ) -> Page[RatingPoint]:
        """A player's rating after each rated match, newest first, by default on the `people` ladder."""
        query = {"cursor": cursor, "limit": limit, "ladder": ladder}
        return wire.read_page(
            RatingPoint, await self._http.call("GET", "players", player_id, "ratings", game, query=query)
        )

    async def leaderboard(
        self, game: str, *, cursor: str | None = None, limit: int | None = None, ladder: Ladder | None = None
    ) -> Page[Leader]:
        """The best rated first, by default among `people`."""
        query = {"cursor": cursor, "limit": limit, "ladder": ladder}
        return wire.read_page(Leader, await self._http.call("GET", "leaderboards", game, query=query))

    async def marks(self, game: str) -> list[Mark]:
        """The fixed ratings of the game's own bots on the `programs` ladder, the strongest first."""
        answer = await self._http.call("GET", "leaderboards", game, query={"ladder": "programs", "limit": 1})
        with understanding():
            return [wire.read(Mark, mark) for mark in answer["marks"]]


@understanding()
def _read_analysis(answer: Json) -> Analysis | AnalysisProgress:
    if "items" not in answer:
        return wire.read(AnalysisProgress, answer)
    analysis = wire.read(Analysis, answer)
    move = get_game(analysis.game, analysis.rules_version).types.move
    mistakes = [
        replace(mistake, move=codec.load(move, mistake.move), better=codec.load(move, mistake.better))
        for mistake in analysis.mistakes
    ]
    return replace(analysis, mistakes=mistakes)
