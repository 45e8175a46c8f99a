"""What a player's matches in one game add up to."""

from collections.abc import Iterable
from typing import Any, Self

import msgspec
from msgspec import Struct, field
from sqlalchemy import bindparam

from virage_api.domain.history.packing import Figures
from virage_api.domain.history.schemas import Outcome
from virage_api.domain.history.tables import seats
from virage_api.domain.ratings.skill import Skill
from virage_api.domain.ratings.tables import careers
from virage_api.storage.sql.database import AnyRow

SAVE_CAREER = careers.update().where(
    careers.c.player_id == bindparam("of_player"), careers.c.game == bindparam("in_game")
)
SAVE_SEAT = seats.update().where(
    seats.c.match_id == bindparam("of_match"), seats.c.seat == bindparam("at_seat")
)


class Tally(Struct):
    """Places against one kind of opponent."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    def count(self, place: int, theirs: int) -> None:
        self.ahead += place < theirs
        self.level += place == theirs
        self.behind += place > theirs


class Share(Struct):
    matches: int = 0
    wins: int = 0

    def count(self, outcome: Outcome) -> None:
        self.matches += 1
        self.wins += outcome is Outcome.WIN


class Totals(Share):
    """Stored as JSON. A new field needs a default; any other change raises `format`."""

    format: int = 1
    draws: int = 0
    streak: int = 0
    best_streak: int = 0
    latest: tuple[int, str] = (0, "")
    """The end and the id of the newest match counted."""
    figures: Figures = field(default_factory=dict)
    picks: dict[str, Share] = field(default_factory=dict)
    bots: dict[str, Tally] = field(default_factory=dict)

    def add(self, outcome: Outcome, picks: Iterable[str], figures: Figures) -> None:
        self.count(outcome)
        self.draws += outcome is Outcome.DRAW
        self._extend_streak(outcome)
        for pick in picks:
            self.picks.setdefault(pick, Share()).count(outcome)
        for name, count in figures.items():
            self.figures[name] = self.figures.get(name, 0) + count

    def recount_streaks(self, oldest_first: Iterable[Outcome]) -> None:
        self.streak = self.best_streak = 0
        for outcome in oldest_first:
            self._extend_streak(outcome)

    def _extend_streak(self, outcome: Outcome) -> None:
        self.streak = self.streak + 1 if outcome is Outcome.WIN else 0
        self.best_streak = max(self.best_streak, self.streak)


class Career(Struct):
    totals: Totals = field(default_factory=Totals)
    skill: Skill = Skill()

    @classmethod
    def of(cls, row: AnyRow) -> Self:
        totals = msgspec.json.decode(row.totals, type=Totals) if row.totals else Totals()
        return cls(totals, skill_of(row))

    def columns(self) -> dict[str, Any]:
        return {"totals": msgspec.json.encode(self.totals), **skill_columns(self.skill)}


def skill_of(row: AnyRow) -> Skill:
    return Skill(row.mu, row.sigma, row.rated_matches, row.rated_at) if row.rated_matches else Skill()


def skill_columns(skill: Skill) -> dict[str, Any]:
    estimate = {"mu": skill.mu, "sigma": skill.sigma, "rating": skill.rating}
    counted = {"rated_matches": skill.matches, "rated_at": skill.at}
    return (estimate if skill.matches else dict.fromkeys(estimate)) | counted


def rating_columns(before: Skill, after: Skill) -> dict[str, Any]:
    """The columns in which a seat's row keeps what its match did to its rating."""
    rating = round(after.rating)
    return {"rated_at": after.at, "rating": rating, "rating_change": rating - round(before.rating)}
