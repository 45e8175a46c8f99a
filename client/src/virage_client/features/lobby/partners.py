"""Who plays with whom, and the partners that a newcomer can choose between."""

from collections.abc import Sequence

from virage_client.api import Seat
from virage_client.i18n.names import seat_names
from virage_client.i18n.results import has_teams
from virage_client.i18n.texts import Texts


def partners_of(seat: Seat, seats: Sequence[Seat]) -> list[Seat]:
    """Those who are already seated on its side."""
    return [other for other in seats if other.side == seat.side and other is not seat and not other.empty]


def partner_choices(seats: Sequence[Seat], t: Texts) -> dict[int, str]:
    """An empty seat for each partner on offer, with their name. Sides where nobody sits yet count as one."""
    names, choices = seat_names(seats, t, short=True), dict[tuple[int, ...], int]()
    for seat in seats if has_teams(seats) else ():
        if seat.empty:
            choices.setdefault(tuple(partner.seat for partner in partners_of(seat, seats)), seat.seat)
    return {
        seat: t.join_list([names[partner] for partner in partners]) if partners else t("partner.next")
        for partners, seat in choices.items()
    }


def seats_to_move_to(seats: Sequence[Seat], you: int) -> set[int]:
    """The empty seats that would change a seated player's side."""
    if not has_teams(seats):
        return set()
    return {seat.seat for seat in seats if seat.empty and seat.side != seats[you].side}
