"""The arithmetic of ratings: OpenSkill's Plackett-Luce model, with its own defaults."""

from collections.abc import Sequence

from msgspec import Struct
from openskill.models import PlackettLuce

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


def after_match(
    skills: Sequence[Skill], places: Sequence[int], resigned: Sequence[bool], ended_at: int
) -> list[Skill]:
    """Each seat's new skill.

    Matches may be archived out of order. So each is counted at a time later than all that its players have
    had counted, and a rebuild that follows those times arrives at the very same ratings.
    """
    at = max(ended_at, *(skill.at + 1 for skill in skills))
    # All who resign tie for last, or the last of several to give up would gain by it.
    ranks = [float(len(places) if gone else place) for place, gone in zip(places, resigned, strict=True)]
    teams = _MODEL.rate([[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills], ranks=ranks)
    return [Skill(new.mu, new.sigma, old.matches + 1, at) for old, (new,) in zip(skills, teams, strict=True)]
