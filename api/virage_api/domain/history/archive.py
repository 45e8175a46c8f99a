"""Puts an ended match into SQL, exactly once, and reads it back. This is the matches domain's `Archive`."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from async_lru import alru_cache
from msgspec.structs import replace
from sqlalchemy import bindparam, select

from virage_api.domain.accounts.tables import players
from virage_api.domain.history.formats import FORMAT, read_end, read_log, with_names
from virage_api.domain.history.outbox import Outbox
from virage_api.domain.history.packing import pack
from virage_api.domain.history.report import MatchReport, ended_away, outcome_of
from virage_api.domain.history.tables import archives, matches, seats
from virage_api.domain.matches.damage import decoding
from virage_api.domain.matches.rated import Ladder, ladder_of
from virage_api.domain.matches.stored import Entry, StoredMatch, Visibility
from virage_api.storage.sql.database import Database
from virage_engine.game import Result

T = TypeVar("T")

_NAMES = select(players.c.id, players.c.name).where(players.c.id.in_(bindparam("ids", expanding=True)))
_VOIDED_AT = select(matches.c.voided_at).where(matches.c.id == bindparam("of_match"))
_MOST_AT_ONCE = 4
"""A burst of endings must leave time and connections for requests."""


class _NotArchivedError(Exception):
    """Raised rather than returned, so that no cache remembers it."""


class SqlArchive:
    def __init__(self, database: Database, outbox: Outbox) -> None:
        self._engine = database.engine
        self._outbox = outbox
        self._packer = asyncio.Lock()
        self._writers = asyncio.Semaphore(1 if database.is_sqlite else _MOST_AT_ONCE)
        self._claim_match = database.insert(archives).on_conflict_do_nothing().returning(archives.c.match_id)
        # An archived match never changes. Its end takes some 15 KB, and its log up to a megabyte.
        self._ends = alru_cache(maxsize=256)(partial(self._unpack, read_end))
        self._logs = alru_cache(maxsize=8)(partial(self._unpack, read_log))

    async def store(self, match: StoredMatch, log: list[Entry]) -> None:
        """Of any retries and rival processes, only the first writes the match.

        The outbox is delivered before this returns, so that a reader of history sees the match's ratings with it.
        """
        async with self._packer:
            with decoding(match.id):
                packed = await pack(match, log)
        report = MatchReport.of(match, packed.figures)
        row = {"match_id": match.id, "format": FORMAT, "log": packed.log, "frames": packed.frames}
        async with self._writers:
            async with self._engine.begin() as connection:
                if await connection.scalar(self._claim_match, row):
                    if match.result:
                        await connection.execute(matches.insert(), match_row(match, match.result))
                        await connection.execute(seats.insert(), seat_rows(match, match.result))
                    await self._outbox.add(connection, report)
            await self._outbox.deliver(match.id)

    async def load(self, match_id: str) -> tuple[StoredMatch, list[Entry]] | None:
        return await self._as_of_today(self._logs(match_id))

    async def load_end(self, match_id: str) -> tuple[StoredMatch, Entry] | None:
        return await self._as_of_today(self._ends(match_id))

    async def _as_of_today(self, unpacking: Awaitable[tuple[StoredMatch, T]]) -> tuple[StoredMatch, T] | None:
        """Names and voids are never cached, so that a change made by any process shows at once."""
        try:
            match, rest = await unpacking
        except _NotArchivedError:
            return None
        ids = [seat.player_id for seat in match.seats if seat.player_id]
        async with self._engine.connect() as connection:
            names = await connection.execute(_NAMES, {"ids": ids})
            void = await connection.scalar(_VOIDED_AT, {"of_match": match.id}) is not None
        return replace(with_names(match, {row.id: row.name for row in names}), void=void), rest

    async def _unpack(self, read: Callable[[bytes], T], match_id: str) -> T:
        async with self._engine.connect() as connection:
            packed = await connection.scalar(select(archives.c.log).where(archives.c.match_id == match_id))
        if packed is None:
            raise _NotArchivedError
        with decoding(match_id):
            return await asyncio.to_thread(read, packed)


def match_row(match: StoredMatch, result: Result) -> dict[str, Any]:
    ladder = ladder_of(match)
    return {
        "id": match.id,
        "game": match.game,
        "rules_version": match.rules_version,
        "public": match.visibility is Visibility.PUBLIC,
        "rated": ladder is Ladder.PEOPLE,
        "among_programs": ladder is Ladder.PROGRAMS,
        "rating_policy": match.rating_policy,
        "started_at": match.started_at,
        "ended_at": match.ended_at,
        "moves": match.moves,
        "reason": result.reason,
    }


def seat_rows(match: StoredMatch, result: Result) -> list[dict[str, Any]]:
    return [
        {
            "match_id": match.id,
            "seat": index,
            "team": match.team_of(index),
            "game": match.game,
            "ended_at": match.ended_at,
            "player_id": seat.player_id,
            "bot": seat.bot,
            "automated": seat.automated,
            "picks": " ".join(seat.picks),
            "place": result.places[index],
            "score": result.scores[index] if result.scores else None,
            "outcome": outcome_of(result, index).value,
            "resigned": match.has_resigned(index),
            "away": ended_away(seat),
        }
        for index, seat in enumerate(match.seats)
    ]
