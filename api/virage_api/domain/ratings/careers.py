"""What a player's matches in one game add up to."""

from collections.abc import Iterable
from typing import Any, Self

import msgspec
from msgspec import Struct, field
from sqlalchemy import bindparam, false, text
from sqlalchemy.ext.asyncio import AsyncConnection

from virage_api.domain.history.packing import Figures
from virage_api.domain.history.schemas import Outcome
from virage_api.domain.history.tables import seats
from virage_api.domain.matches.rated import Ladder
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

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.ahead - other.ahead, self.level - other.level, self.behind - other.behind)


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

    def subtract(self, part: "Totals") -> None:
        """It leaves `latest` and the streaks, which depend on the order of the other matches."""
        self.matches -= part.matches
        self.wins -= part.wins
        self.draws -= part.draws
        for name in part.figures.keys() & self.figures.keys():
            self.figures[name] = max(0, self.figures[name] - part.figures[name])
        for pick, share in part.picks.items():
            self.picks[pick].matches -= share.matches
            self.picks[pick].wins -= share.wins
        self.picks = {pick: share for pick, share in self.picks.items() if share.matches}
        self.bots |= {level: self.bots[level] - tally for level, tally in part.bots.items()}
        self.bots = {level: tally for level, tally in self.bots.items() if tally != Tally()}

    def recount_streaks(self, oldest_first: Iterable[Outcome]) -> None:
        self.streak = self.best_streak = 0
        for outcome in oldest_first:
            self._extend_streak(outcome)

    def _extend_streak(self, outcome: Outcome) -> None:
        self.streak = self.streak + 1 if outcome is Outcome.WIN else 0
        self.best_streak = max(self.best_streak, self.streak)


class Career(Struct):
    totals: Totals = field(default_factory=Totals)
    skills: dict[Ladder, Skill] = field(default_factory=lambda: dict.fromkeys(Ladder, Skill()))

    @classmethod
    def of(cls, row: AnyRow) -> Self:
        totals = msgspec.json.decode(row.totals, type=Totals) if row.totals else Totals()
        return cls(totals, {ladder: skill_of(row, ladder) for ladder in Ladder})

    def columns(self) -> dict[str, Any]:
        columns = {"totals": msgspec.json.encode(self.totals)}
        for ladder, skill in self.skills.items():
            columns |= skill_columns(skill, ladder)
        return columns


def column_name(name: str, ladder: Ladder) -> str:
    """The column of `careers` that holds this part of a skill on that ladder."""
    return name if ladder is Ladder.PEOPLE else f"program_{name}"


def skill_of(row: AnyRow, ladder: Ladder) -> Skill:
    skill = Skill(
        *(getattr(row, column_name(name, ladder)) for name in ("mu", "sigma", "rated_matches", "rated_at"))
    )
    return skill if skill.matches else Skill()


def skill_columns(skill: Skill, ladder: Ladder) -> dict[str, Any]:
    estimate = {"mu": skill.mu, "sigma": skill.sigma, "rating": skill.rating_on(ladder)}
    counted = {"rated_matches": skill.matches, "rated_at": skill.at}
    columns = (estimate if skill.matches else dict.fromkeys(estimate)) | counted
    return {column_name(name, ladder): value for name, value in columns.items()}


def rating_columns(before: Skill, after: Skill, ladder: Ladder) -> dict[str, Any]:
    """The columns in which a seat's row keeps what its match did to its rating."""
    old, new = round(before.rating_on(ladder)), round(after.rating_on(ladder))
    return {"rated_at": after.at, "rating": new, "rating_change": new - old}


async def lock_every_career(connection: AsyncConnection) -> None:
    """Until the transaction ends, matches wait to be counted."""
    if connection.dialect.name == "sqlite":  # There, any write takes the one lock
        await connection.execute(careers.delete().where(false()))
    else:
        await connection.execute(text("LOCK TABLE careers IN EXCLUSIVE MODE"))
