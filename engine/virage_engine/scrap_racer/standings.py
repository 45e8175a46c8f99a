"""Who is ahead, and who has won."""

from virage_engine.game import Result, places_by
from virage_engine.scrap_racer.state import Race, Racer
from virage_engine.scrap_racer.track import HOME, PIT
from virage_engine.scrap_racer.view import Phase

TEAM_SEATS = 2
"""With this many seats, each drives two racers."""


def racers_per_seat(seats: int) -> int:
    return 2 if seats == TEAM_SEATS else 1


def front_to_back(racers: list[Racer]) -> list[Racer]:
    return sorted(racers, key=lambda racer: (-racer.distance, racer.spot in PIT, racer.arrived))


def contenders(race: Race) -> list[Racer]:
    """The racers of the seats that have not given up."""
    return [racer for racer in race.racers if racer.seat not in race.retired]


def still_racing(race: Race) -> list[Racer]:
    """The racers that cards can see, the leader first."""
    return front_to_back([racer for racer in race.racers if racer.spot < HOME])


def seat_places(race: Race, order: list[Racer]) -> list[int]:
    """From the racers, front to back: seats with a racer home come first, then each by its last racer.

    Those that have given up come last.
    """
    home = _seats_home(race)
    rank = {racer.seat: index for index, racer in enumerate(order)}
    return places_by([(seat not in race.retired, seat in home, -rank[seat]) for seat in range(race.seats)])


def result(race: Race) -> Result | None:
    if race.phase is not Phase.OVER:
        return None
    reason = "finish"
    if race.seats == TEAM_SEATS:
        reason = "only_one_home" if len(_seats_home(race)) == 1 else "second_racer"
    return Result.of(seat_places(race, front_to_back(race.racers)), reason)


def _seats_home(race: Race) -> set[int]:
    return {racer.seat for racer in race.racers if racer.spot >= HOME}
