"""What a match, or a bye, is worth in a competition."""

import math

from msgspec.structs import replace

from virage_api.domain.competitions.stored import Seat, StoredCompetition, Table, TableStatus
from virage_api.domain.history.report import ended_away
from virage_api.domain.matches.stored import StoredMatch
from virage_engine.game import places_by
from virage_engine.seating import sides_of


def with_result(table: Table, match: StoredMatch) -> Table:
    """Whoever resigned or stayed away forfeits, however well a bot played their seat. They place last."""
    if table.status is TableStatus.VOID:
        return replace(table, replay=match.result is not None)
    places = match.result.places if match.result else [0] * len(match.seats)
    forfeits = [
        match.result is None
        or match.has_resigned(index)
        or ended_away(seat)
        or (seat.unmoved and seat.timeouts > 0)
        for index, seat in enumerate(match.seats)
    ]
    final = places_by(
        [-math.inf if forfeited else -place for place, forfeited in zip(places, forfeits, strict=True)]
    )
    seats = tuple(
        replace(seat, place=place, forfeited=forfeited)
        for seat, place, forfeited in zip(table.seats, final, forfeits, strict=True)
    )
    return replace(table, seats=seats, status=TableStatus.FINISHED, replay=match.result is not None)


def points_for_a_win(competition: StoredCompetition) -> int:
    """One for each rival side at a full table."""
    return len(sides_of(competition.rules, competition.table_size)) - 1


def points_for_a_bye(for_a_win: int) -> int:
    """A table's average, rounded up."""
    return math.ceil(for_a_win / 2)


def share_beaten(table: Table, seat: Seat) -> float:
    """The share of its rival sides that a seat beat, with a tie as a half. So a short table is worth a full one."""
    if seat.forfeited or seat.place is None:
        return 0.0
    rivals: dict[int, int] = {}
    for other in table.seats:
        if other.team != seat.team and other.place is not None:
            rivals[other.team] = min(other.place, rivals.get(other.team, other.place))
    return sum((seat.place < place) + (seat.place == place) / 2 for place in rivals.values()) / len(rivals)
