"""The arithmetic of ratings: OpenSkill's Plackett-Luce model, with its own defaults."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from openskill.models import PlackettLuce, PlackettLuceRating

from virage_api.domain.matches.rated import Ladder
from virage_api.domain.matches.stored import FIRST_RATING_POLICY

_MODEL = PlackettLuce()
_FIRST_RATING = 1000
_POINTS_PER_MU = 40
_PROVISIONAL_MATCHES = 10
_SETTLED_SIGMA = _MODEL.sigma / 2
"""A program gets there in some twenty matches."""
_MARK_SIGMA = 0.5
"""The model needs one above zero."""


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

    def rating_on(self, ladder: Ladder) -> float:
        """A program's caution stops shrinking once it is settled, or one as good as a mark would stay far below it."""
        if ladder is Ladder.PEOPLE:
            return self.rating
        return Skill(self.mu, max(self.sigma, _SETTLED_SIGMA)).rating

    @property
    def provisional(self) -> bool:
        return self.matches < _PROVISIONAL_MATCHES


def mark_skill(win_rate: float, weakest_win_rate: float) -> Skill:
    """The skill with which the model expects a bot's measured share of wins against `standard`.

    The weakest bot has the mean that a new program starts with.
    """

    def log_odds(share: float) -> float:
        return math.log(share / (1 - share))

    spread = math.sqrt(2 * (_MODEL.beta**2 + _MARK_SIGMA**2))
    return Skill(_MODEL.mu + spread * (log_odds(win_rate) - log_odds(weakest_win_rate)), _MARK_SIGMA)


class Finisher(NamedTuple):
    skill: Skill
    team: int
    place: int
    resigned: bool
    away: bool = False
    weight: float = 1
    """The share of the model's change that applies: see `weights.py`."""

    @property
    def left(self) -> bool:
        return self.resigned or self.away


def after_match(finishers: Sequence[Finisher], ended_at: int, policy: int) -> list[Skill]:
    """Each seat's new skill. Sides are rated against each other.

    Matches may be counted out of order. So each is counted at a time later than all that its players have
    had counted, and a rebuild that follows those times arrives at the very same ratings.
    """
    at = max(ended_at, *(each.skill.at + 1 for each in finishers))
    rated = _rate_by_first_policy(finishers) if policy == FIRST_RATING_POLICY else _rate(finishers)
    return [
        Skill(new.mu, new.sigma, each.skill.matches + 1, at)
        for each, new in zip(finishers, rated, strict=True)
    ]


def _rate(finishers: Sequence[Finisher]) -> list[Skill]:
    """Those who stayed are ahead of all who left. Each who left is rated as alone in last place."""
    behind = len(finishers) + 1
    ranks = dict.fromkeys((each.team for each in finishers), behind)
    ranks |= {each.team: each.place for each in finishers if not each.left}
    stayed, skills = _rate_sides(finishers, ranks), []
    for seat, each in enumerate(finishers):
        old = each.skill
        full = _rate_sides(finishers, ranks | {each.team: behind + 1})[seat] if each.left else stayed[seat]
        new = Skill(_part_way(old.mu, full.mu, each.weight), _part_way(old.sigma, full.sigma, each.weight))
        if each.left and new.rating > old.rating:  # Even a loss shrinks sigma, which can outweigh it
            new = Skill(min(new.mu, old.mu), old.sigma)
        skills.append(new)
    return skills


def _part_way(start: float, end: float, share: float) -> float:
    return start * (1 - share) + end * share


def _rate_by_first_policy(finishers: Sequence[Finisher]) -> list[Skill]:
    """How release 1 rated, with all who resigned tied for last. It must not change: rebuilds use it."""
    last = len(finishers)
    ranks = dict.fromkeys((each.team for each in finishers), last)
    ranks |= {each.team: each.place for each in finishers if not each.resigned}
    rated = _rate_sides(finishers, ranks)
    for seat, each in enumerate(finishers):
        if each.resigned and ranks[each.team] != last:  # a partner played on, but this seat still loses
            rated[seat] = _rate_sides(finishers, ranks | {each.team: last})[seat]
    return [Skill(new.mu, new.sigma) for new in rated]


def _rate_sides(finishers: Sequence[Finisher], ranks: Mapping[int, int]) -> list[PlackettLuceRating]:
    """`ranks` is by team, and the answer by seat."""
    sides = [
        [_MODEL.rating(each.skill.mu, each.skill.sigma) for each in finishers if each.team == team]
        for team in ranks
    ]
    rated = dict(zip(ranks, map(iter, _MODEL.rate(sides, ranks=[*map(float, ranks.values())])), strict=True))
    return [next(rated[each.team]) for each in finishers]
