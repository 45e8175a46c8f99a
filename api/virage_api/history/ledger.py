"""What a finished match adds to history: its rows, and its effect on its players' careers."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any, TypeAlias

from msgspec import Struct

from virage_api.history.careers import Career, Tally, rating_columns
from virage_api.history.packing import Figures
from virage_api.history.schemas import Outcome
from virage_api.history.skill import after_match
from virage_api.matches.table import Table, Visibility
from virage_engine.game import Result

Columns: TypeAlias = dict[str, Any]


class Rows(Struct):
    match: Columns
    seats: list[Columns]
    rivalries: list[Columns]
    """To be added to the rows already there."""


def settle(table: Table, result: Result, figures: Sequence[Figures], careers: Mapping[str, Career]) -> Rows:
    """Count the match in `careers`, which holds one for each of its players."""
    seats = [_seat(table, result, index) for index in range(len(table.seats))]
    people = {index: seat.player_id for index, seat in enumerate(table.seats) if seat.player_id}
    for index, player_id in people.items():
        totals = careers[player_id].totals
        totals.add(_outcome(result, index), table.seats[index].picks, figures[index])
        totals.latest = max(totals.latest, (table.ended_at or 0, table.id))
        for other, place in zip(table.seats, result.places, strict=True):
            if other.bot:
                totals.bots.setdefault(other.bot, Tally()).count(result.places[index], place)

    rated = all(seat.player_id and not seat.automated for seat in table.seats)
    if rated:
        _rate(table, result, [careers[player_id] for player_id in people.values()], seats)
    match = {
        "id": table.id,
        "game": table.game,
        "public": table.visibility is Visibility.PUBLIC,
        "rated": rated,
        "started_at": table.started_at,
        "ended_at": table.ended_at,
        "moves": table.moves,
        "reason": result.reason,
    }
    return Rows(match, seats, _rivalries(table.game, people, result.places))


def _outcome(result: Result, seat: int) -> Outcome:
    if seat not in result.winners:
        return Outcome.LOSS
    return Outcome.DRAW if len(result.winners) == len(result.places) else Outcome.WIN


def _seat(table: Table, result: Result, index: int) -> Columns:
    seat = table.seats[index]
    return {
        "match_id": table.id,
        "seat": index,
        "game": table.game,
        "ended_at": table.ended_at,
        "player_id": seat.player_id,
        "bot": seat.bot,
        "automated": seat.automated,
        "picks": " ".join(seat.picks),
        "place": result.places[index],
        "outcome": _outcome(result, index).value,
        "resigned": any(gone.seat == index for gone in table.resignations),
        "rated_at": None,
        "rating": None,
        "rating_change": None,
    }


def _rate(table: Table, result: Result, careers: list[Career], seats: list[Columns]) -> None:
    resigned = [seat["resigned"] for seat in seats]
    skills = after_match([career.skill for career in careers], result.places, resigned, table.ended_at or 0)
    for career, skill, seat in zip(careers, skills, seats, strict=True):
        seat |= rating_columns(career.skill, skill)
        career.skill = skill


def _rivalries(game: str, people: Mapping[int, str], places: Sequence[int]) -> list[Columns]:
    return [
        {
            "player_id": people[mine],
            "game": game,
            "opponent_id": people[theirs],
            "matches": 1,
            "ahead": int(places[mine] < places[theirs]),
            "behind": int(places[mine] > places[theirs]),
        }
        for mine, theirs in permutations(people, 2)
    ]
