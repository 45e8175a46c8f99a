"""The arithmetic of ratings: OpenSkill's Plackett-Luce model, with its own defaults."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from openskill.models import PlackettLuce, PlackettLuceRating

_MODEL = PlackettLuce()
_FIRST_RATING = 1000
_POINTS_PER_MU = 40
_PROVISIONAL_MATCHES = 10


class Skill(Struct, frozen=True):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    matches: int = 0
    at: int = 0
    """When the latest match was counted."""

    @property
    def rating(self) -> float:
        """Three deviations under the mean, so that one lucky win doesn't top a leaderboard."""
        return _FIRST_RATING + _POINTS_PER_MU * (self.mu - 3 * self.sigma)

    @property
    def provisional(self) -> bool:
        return self.matches < _PROVISIONAL_MATCHES


class Finisher(NamedTuple):
    skill: Skill
    team: int
    place: int
    resigned: bool


def after_match(finishers: Sequence[Finisher], ended_at: int) -> list[Skill]:
    """Each seat's new skill. Sides are rated against each other.

    Matches may be counted out of order. So each is counted at a time later than all that its players have
    had counted, and a rebuild that follows those times arrives at the very same ratings.
    """
    at = max(ended_at, *(each.skill.at + 1 for each in finishers))
    # All who resign tie for last, or the last of several to give up would gain by it.
    last = len(finishers)
    ranks = dict.fromkeys((each.team for each in finishers), last)
    ranks |= {each.team: each.place for each in finishers if not each.resigned}
    rated = _rate_sides(finishers, ranks)
    for seat, each in enumerate(finishers):
        if each.resigned and ranks[each.team] != last:  # a partner played on, but this seat still loses
            rated[seat] = _rate_sides(finishers, ranks | {each.team: last})[seat]
    return [
        Skill(new.mu, new.sigma, each.skill.matches + 1, at)
        for each, new in zip(finishers, rated, strict=True)
    ]


def _rate_sides(finishers: Sequence[Finisher], ranks: Mapping[int, int]) -> list[PlackettLuceRating]:
    """`ranks` is by team, and the answer by seat."""
    sides = [
        [_MODEL.rating(each.skill.mu, each.skill.sigma) for each in finishers if each.team == team]
        for team in ranks
    ]
    rated = dict(zip(ranks, map(iter, _MODEL.rate(sides, ranks=[*map(float, ranks.values())])), strict=True))
    return [next(rated[each.team]) for each in finishers]
