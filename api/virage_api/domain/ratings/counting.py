"""The outbox's consumer that counts a finished match in its players' statistics, rivalries and ratings."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import Any

from sqlalchemy import select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.history.report import MatchReport, outcome_of
from virage_api.domain.history.schemas import Outcome
from virage_api.domain.history.tables import seats
from virage_api.domain.ratings.careers import SAVE_CAREER, SAVE_SEAT, Career, Tally, Totals, rating_columns
from virage_api.domain.ratings.skill import Finisher, after_match
from virage_api.domain.ratings.tables import careers, rivalries
from virage_api.domain.ratings.weights import weights
from virage_api.storage.sql.database import Database
from virage_engine.game import Result

CONSUMER = "ratings"


class MatchCounter:
    def __init__(self, database: Database) -> None:
        # An update that changes nothing still locks the row, so one statement creates, locks and reads.
        self._lock_careers = (
            database.insert(careers)
            .on_conflict_do_update(index_elements=careers.primary_key, set_={"rated_at": careers.c.rated_at})
            .returning(careers)
        )
        meet = database.insert(rivalries)
        self._add_rivalries = meet.on_conflict_do_update(
            index_elements=rivalries.primary_key,
            set_={name: rivalries.c[name] + meet.excluded[name] for name in ("matches", "ahead", "behind")},
        )

    async def __call__(self, connection: AsyncConnection, report: MatchReport) -> None:
        # Every process locks in the same order, so that none can deadlock.
        people = sorted(seat.player_id for seat in report.seats if seat.player_id)
        if report.result is None or not people:
            return
        keys = [{"player_id": player_id, "game": report.game} for player_id in people]
        by_player = {
            row.player_id: Career.of(row) for row in await connection.execute(self._lock_careers, keys)
        }

        add_to_totals(report, report.result, by_player)
        for player_id, career in by_player.items():
            if career.totals.latest != (report.ended_at, report.id):  # a later match was counted first
                career.totals.recount_streaks(
                    await _outcomes(connection, player_id, report.game, career.totals)
                )
        if report.rated:
            shares = await weights(connection, report)
            await connection.execute(SAVE_SEAT, rate(report, report.result, by_player, shares))
        if met := rivalry_rows(report, report.result):
            await connection.execute(self._add_rivalries, met)
        saved = [
            {"of_player": p, "in_game": report.game, **career.columns()} for p, career in by_player.items()
        ]
        await connection.execute(SAVE_CAREER, saved)


def add_to_totals(report: MatchReport, result: Result, by_player: Mapping[str, Career]) -> None:
    for index, seat in enumerate(report.seats):
        if seat.player_id is None:
            continue
        totals = by_player[seat.player_id].totals
        totals.add(outcome_of(result, index), seat.picks, seat.figures)
        totals.latest = max(totals.latest, (report.ended_at, report.id))
        for other, place in zip(report.seats, result.places, strict=True):
            if other.bot and other.team != seat.team:
                totals.bots.setdefault(other.bot, Tally()).count(result.places[index], place)


def rate(
    report: MatchReport, result: Result, by_player: Mapping[str, Career], shares: Sequence[float]
) -> list[dict[str, Any]]:
    """Change each career's skill. Returns the rows for `SAVE_SEAT`."""
    rated = [by_player[seat.player_id] for seat in report.seats if seat.player_id]
    finishers = [
        Finisher(career.skill, seat.team, place, seat.resigned, seat.away, share)
        for career, seat, place, share in zip(rated, report.seats, result.places, shares, strict=True)
    ]
    rows, skills = [], after_match(finishers, report.ended_at, report.rating_policy)
    for index, (career, skill) in enumerate(zip(rated, skills, strict=True)):
        row = {"of_match": report.id, "at_seat": index, "weight": shares[index]}
        rows.append(row | rating_columns(career.skill, skill))
        career.skill = skill
    return rows


def rivalry_rows(report: MatchReport, result: Result) -> list[dict[str, Any]]:
    """To be added to the rows already there. Partners are not rivals."""
    people = [
        (seat, place) for seat, place in zip(report.seats, result.places, strict=True) if seat.player_id
    ]
    return [
        {
            "player_id": mine.player_id,
            "game": report.game,
            "opponent_id": theirs.player_id,
            "matches": 1,
            "ahead": int(my_place < their_place),
            "behind": int(my_place > their_place),
        }
        for (mine, my_place), (theirs, their_place) in permutations(people, 2)
        if mine.team != theirs.team
    ]


async def _outcomes(
    connection: AsyncConnection, player_id: str, game: str, totals: Totals
) -> Iterable[Outcome]:
    """Oldest first, up to the latest match counted. A later one is still in the outbox, and will add itself."""
    order = seats.c.ended_at, seats.c.match_id
    counted = tuple_(*order) <= tuple_(*totals.latest, types=[column.type for column in order])
    played = select(seats.c.outcome).where(seats.c.player_id == player_id, seats.c.game == game, counted)
    return map(Outcome, await connection.scalars(played.order_by(*order)))
