"""The outbox's consumer that counts a finished match in its players' statistics, rivalries and ratings."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

from msgspec.structs import replace
from sqlalchemy import exists, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.history.report import MatchReport, SeatReport, outcome_of
from virage_api.domain.history.schemas import Outcome
from virage_api.domain.history.tables import matches, outbox, seats
from virage_api.domain.matches.rated import Ladder
from virage_api.domain.ratings.careers import SAVE_CAREER, SAVE_SEAT, Career, Tally, Totals, rating_columns
from virage_api.domain.ratings.marks import marks
from virage_api.domain.ratings.skill import Finisher, Skill, after_match
from virage_api.domain.ratings.tables import careers, rivalries
from virage_api.domain.ratings.weights import recent_meetings, weights
from virage_api.storage.sql.database import Database
from virage_engine.game import Result

CONSUMER = "ratings"
AWAITS_COUNTING = exists().where(outbox.c.match_id == matches.c.id, outbox.c.consumer == CONSUMER)
"""Whether a row of `matches` is still in the outbox. Whoever else counted it would have it counted twice."""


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
        if report.result is None or not any(seat.player_id for seat in report.seats):
            return
        by_player = await self._lock(connection, report)
        add_to_totals(report, report.result, by_player)
        for player_id, career in by_player.items():
            if career.totals.latest != (report.ended_at, report.id):  # a later match was counted first
                await recount_streaks(connection, player_id, report.game, career.totals)
        await _rate_seats(connection, report, by_player)
        if met := rivalry_rows(report, report.result):
            await connection.execute(self._add_rivalries, met)
        await save_careers(connection, report.game, by_player)

    async def rate_only(self, connection: AsyncConnection, report: MatchReport) -> None:
        """For a match that is in the statistics already."""
        by_player = await self._lock(connection, report)
        await _rate_seats(connection, report, by_player)
        await save_careers(connection, report.game, by_player)

    async def _lock(self, connection: AsyncConnection, report: MatchReport) -> dict[str, Career]:
        # Every process locks in the same order, so that none can deadlock.
        players = sorted(seat.player_id for seat in report.seats if seat.player_id)
        keys = [{"player_id": player_id, "game": report.game} for player_id in players]
        return {row.player_id: Career.of(row) for row in await connection.execute(self._lock_careers, keys)}


async def _rate_seats(
    connection: AsyncConnection, report: MatchReport, by_player: Mapping[str, Career]
) -> None:
    if report.ladder and report.result:
        shares = weights(report, await recent_meetings(connection, report))
        await connection.execute(SAVE_SEAT, rate(report, report.result, report.ladder, by_player, shares))


async def save_careers(connection: AsyncConnection, game: str, by_player: Mapping[str, Career]) -> None:
    rows = [{"of_player": p, "in_game": game, **career.columns()} for p, career in by_player.items()]
    await connection.execute(SAVE_CAREER, rows)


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
    report: MatchReport,
    result: Result,
    ladder: Ladder,
    by_player: Mapping[str, Career],
    shares: Sequence[float],
) -> list[dict[str, Any]]:
    """Change each career's skill. Returns the rows for `SAVE_SEAT`."""

    def skill_at(seat: SeatReport) -> Skill:
        if seat.player_id:
            return by_player[seat.player_id].skills[ladder]
        return marks(report.game, report.rules_version).get(seat.bot or "", Skill())

    finishers = [
        Finisher(skill_at(seat), seat.team, place, seat.resigned, seat.away, share)
        for seat, place, share in zip(report.seats, result.places, shares, strict=True)
    ]
    rows, skills = [], after_match(finishers, report.ended_at, report.rating_policy)
    for index, (seat, finisher, skill) in enumerate(zip(report.seats, finishers, skills, strict=True)):
        before = finisher.skill
        after = skill if seat.player_id else replace(before, at=skill.at)  # A bot's never moves
        row = {"of_match": report.id, "at_seat": index, "weight": finisher.weight}
        rows.append(row | rating_columns(before, after, ladder))
        if seat.player_id:
            by_player[seat.player_id].skills[ladder] = after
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


async def recount_streaks(connection: AsyncConnection, player_id: str, game: str, totals: Totals) -> None:
    """Up to the latest match counted. A later one is still in the outbox, and will add itself."""
    order = seats.c.ended_at, seats.c.match_id
    played = (
        select(seats.c.outcome)
        .join(matches)
        .where(seats.c.player_id == player_id, seats.c.game == game, matches.c.voided_at.is_(None))
        .where(tuple_(*order) <= tuple_(*totals.latest, types=[column.type for column in order]))
    )
    totals.recount_streaks(map(Outcome, await connection.scalars(played.order_by(*order))))
