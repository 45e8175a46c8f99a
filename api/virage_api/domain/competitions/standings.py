"""The entrants in order: by points, then wins, then head to head among those still level, then opponents' points."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import fmean

from virage_api.domain.competitions.scoring import points_for_a_bye, points_for_a_win, share_beaten
from virage_api.domain.competitions.stored import EntrantStatus, StoredCompetition, Table, TableStatus
from virage_engine.game import places_by

_DIGITS = 6
"""Sums of thirds that should be equal differ beyond this."""


@dataclass(slots=True)
class Tally:
    player_id: str
    status: EntrantStatus
    place: int = 1
    points: float = 0.0
    played: int = 0
    wins: int = 0
    byes: int = 0
    opponents_points: float = 0.0
    opponents: list[str] = field(default_factory=list)
    lead_over: Counter[str] = field(default_factory=Counter)
    """For each opponent, the times that they finished behind, less the times that they finished ahead."""


def standings(competition: StoredCompetition) -> list[Tally]:
    """Those who left come last, and are not listed at all unless they had a part in a round."""
    tallies = {player: Tally(player, status) for player, status in sorted(competition.entrants.items())}
    for_a_win, took_part = points_for_a_win(competition), set(competition.active)
    for round_ in competition.opened_rounds:
        took_part.update(round_.player_ids)
        for player in round_.byes:
            tallies[player].byes += 1
            tallies[player].points += points_for_a_bye(for_a_win)
        for table in round_.tables:
            if table.status is TableStatus.FINISHED:
                _count(table, tallies, for_a_win)
    for tally in tallies.values():
        tally.points = round(tally.points, _DIGITS)
        tally.opponents_points = round(
            fmean([tallies[other].points for other in tally.opponents] or [0]), _DIGITS
        )
    return _ranked([tally for tally in tallies.values() if tally.player_id in took_part])


def _count(table: Table, tallies: dict[str, Tally], for_a_win: int) -> None:
    for seat in table.seats:
        tally, share = tallies[seat.player_id], share_beaten(table, seat)
        tally.played += 1
        tally.points += share * for_a_win
        tally.wins += share == 1
        for other in table.seats:
            if other.team != seat.team and seat.place and other.place:
                tally.opponents.append(other.player_id)
                tally.lead_over[other.player_id] += (seat.place < other.place) - (seat.place > other.place)


def _ranked(tallies: list[Tally]) -> list[Tally]:
    def score(tally: Tally) -> tuple[bool, float, int]:
        return tally.status is EntrantStatus.ACTIVE, tally.points, tally.wins

    level = defaultdict(list)
    for tally in tallies:
        level[score(tally)].append(tally.player_id)
    keys = [
        (*score(tally), sum(tally.lead_over[other] for other in level[score(tally)]), tally.opponents_points)
        for tally in tallies
    ]
    for tally, place in zip(tallies, places_by(keys), strict=True):
        tally.place = place
    return sorted(tallies, key=lambda tally: tally.place)
