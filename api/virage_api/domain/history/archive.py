"""Puts an ended match into SQL, exactly once, and reads it back. This is the matches domain's `Archive`."""

import asyncio
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace
from sqlalchemy import select

from virage_api.domain.accounts.tables import players
from virage_api.domain.history.formats import FORMAT, read_log
from virage_api.domain.history.outbox import Outbox
from virage_api.domain.history.packing import pack
from virage_api.domain.history.report import MatchReport, ended_away, outcome_of
from virage_api.domain.history.tables import archives, matches, seats
from virage_api.domain.matches.damage import decoding
from virage_api.domain.matches.stored import Entry, StoredMatch, Visibility
from virage_api.storage.sql.database import Database
from virage_engine.game import Result

_MOST_AT_ONCE = 4
"""A burst of endings must leave time and connections for requests."""


class SqlArchive:
    def __init__(self, database: Database, outbox: Outbox) -> None:
        self._engine = database.engine
        self._outbox = outbox
        self._packer = asyncio.Lock()
        self._writers = asyncio.Semaphore(1 if database.is_sqlite else _MOST_AT_ONCE)
        self._claim_match = database.insert(archives).on_conflict_do_nothing().returning(archives.c.match_id)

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
                        await connection.execute(
                            matches.insert(), match_row(match, match.result, report.rated)
                        )
                        await connection.execute(seats.insert(), seat_rows(match, match.result))
                    await self._outbox.add(connection, report)
            await self._outbox.deliver(match.id)

    async def load(self, match_id: str) -> tuple[StoredMatch, list[Entry]] | None:
        async with self._engine.connect() as connection:
            packed = await connection.scalar(select(archives.c.log).where(archives.c.match_id == match_id))
            if packed is None:
                return None
            with decoding(match_id):
                match, log = read_log(packed)
            ids = [seat.player_id for seat in match.seats if seat.player_id]
            names = await connection.execute(
                select(players.c.id, players.c.name).where(players.c.id.in_(ids))
            )
        return with_names(match, {row.id: row.name for row in names}), log


def with_names(match: StoredMatch, names: Mapping[str | None, str | None]) -> StoredMatch:
    return replace(match, seats=tuple(replace(seat, name=names.get(seat.player_id)) for seat in match.seats))


def match_row(match: StoredMatch, result: Result, rated: bool) -> dict[str, Any]:
    return {
        "id": match.id,
        "game": match.game,
        "rules_version": match.rules_version,
        "public": match.visibility is Visibility.PUBLIC,
        "rated": rated,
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
