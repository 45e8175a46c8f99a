"""Words for a match's result. They work by side: a team, or a single seat in a game without teams."""

from collections.abc import Sequence

from virage_client.api import Seat
from virage_client.i18n.texts import Texts
from virage_engine.game import Result


def sides(seats: Sequence[Seat]) -> list[list[int]]:
    """The seat numbers of each side, as in `[[0, 2], [1, 3]]`."""
    numbers = sorted({seat.side for seat in seats})
    return [[seat.seat for seat in seats if seat.side == number] for number in numbers]


def has_teams(seats: Sequence[Seat]) -> bool:
    return len(sides(seats)) < len(seats)


def places_by_side(result: Result, seats: Sequence[Seat]) -> list[int]:
    """Each seat's place, counting sides and not seats: the losing pair is 2nd, where `result.places` says 3."""
    places = result.places
    return [
        1 + len({other.side for other in seats if places[other.seat] < places[seat.seat]} - {seat.side})
        for seat in seats
    ]


def ranked_seats(result: Result, seats: Sequence[Seat]) -> list[Seat]:
    """The best placed first, with partners together."""
    return sorted(seats, key=lambda seat: (result.places[seat.seat], seat.side))


def winners_text(
    result: Result | None, seats: Sequence[Seat], names: Sequence[str], t: Texts, you: int | None = None
) -> str:
    """Who won. It is "You win!" if the seat `you` did, alone or with its partners."""
    if result is None:
        return t("result.abandoned")
    winners = t.join_list([names[seat] for seat in result.winners])
    if len({seats[seat].side for seat in result.winners}) > 1:
        return t("result.shared_win", names=winners)
    if you in result.winners:
        return t("result.you_win")
    return t("result.wins", count=len(result.winners), names=winners)


def points_text(result: Result | None, seat: int, t: Texts) -> str:
    """A seat's score, or nothing in a game that keeps none."""
    return t("result.points", count=result.scores[seat]) if result and result.scores else ""
