"""The state of the new-competition form, and the checks of what is typed in it."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Any

from virage_client.api.competition_models import Format, NewCompetition
from virage_client.features.lobby.match_form import options_that_fit
from virage_client.i18n.texts import Texts
from virage_client.ui.text_input import name_error
from virage_engine.names import tidy_name
from virage_engine.registry import get_game

CLOCKS = (15, 30, 60, 300, 3_600, 28_800, 86_400, 259_200)
_LONGEST_LIVE_CLOCK = 300
_LIVE_ROUNDS = (1_200, 1_800, 3_600)
_SLOW_ROUNDS = tuple(days * 86_400 for days in (1, 2, 3, 5, 7, 14, 30))
_USUAL_SLOW_ROUND = 5 * 86_400
"""So that the six rounds of a Swiss of forty take a month at most."""
LONGEST_NAME = 60
MOST_ROUNDS = 199
DAYS_AHEAD = range(90)
"""The server takes a start up to 90 days from now, so any hour of the last of these."""

_TIME = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d)|h)?(?:([ap])\.?m\.?)?", re.ASCII)


@dataclass(slots=True)
class Typed:
    """The text fields, which change in place: a redraw for each keystroke would lag behind the typing."""

    name: str = ""
    rounds: str = ""
    time: str = "19:00"


@dataclass(frozen=True, slots=True)
class CompetitionForm:
    game: str
    options: Any
    table_size: int
    day: date
    """The day of the start, if it is `scheduled`."""
    scheduled: bool = True
    format: Format = "swiss"
    turn_seconds: int = 86_400
    round_seconds: int | None = _USUAL_SLOW_ROUND
    friendly: bool = False
    organiser_plays: bool = False

    @classmethod
    def of(cls, game: str, today: date) -> "CompetitionForm":
        rules = get_game(game)
        return cls(game, rules.types.options(), rules.min_seats, today + timedelta(weeks=1))

    def with_game(self, game: str) -> "CompetitionForm":
        if game == self.game:
            return self
        rules = get_game(game)
        size = self.table_size if self.table_size in rules.seat_counts else rules.min_seats
        return replace(self, game=game, options=rules.types.options(), table_size=size)

    def with_table_size(self, size: int) -> "CompetitionForm":
        return replace(self, table_size=size, options=options_that_fit(self.game, self.options, size))

    @property
    def live(self) -> bool:
        """Whether the clock is so short that the players have to be there together."""
        return self.turn_seconds <= _LONGEST_LIVE_CLOCK

    @property
    def round_limits(self) -> list[int | None]:
        limits = _LIVE_ROUNDS if self.live else _SLOW_ROUNDS
        return [None, *(limit for limit in limits if limit > self.turn_seconds)]

    def with_clock(self, turn_seconds: int) -> "CompetitionForm":
        """The round's limit stays if it still suits the clock."""
        changed = replace(self, turn_seconds=turn_seconds)
        if changed.live == self.live and self.round_seconds in changed.round_limits:
            return changed
        return replace(changed, round_seconds=None if changed.live else _USUAL_SLOW_ROUND)

    def errors(self, typed: Typed, now: datetime, t: Texts) -> dict[str, str]:
        """What is wrong with each field of `typed`."""
        errors = {}
        if not tidy_name(typed.name):
            errors["name"] = t("competition.name.blank")
        elif error := name_error(typed.name, t, LONGEST_NAME):
            errors["name"] = error
        if typed.rounds.strip() and read_rounds(typed.rounds) is None:
            errors["rounds"] = t("competition.rounds.bad", most=MOST_ROUNDS)
        if self.scheduled and (start := self._start(typed)) is None:
            errors["time"] = t("competition.time.bad")
        elif self.scheduled and start and start <= now:
            errors["time"] = t("competition.time.past")
        return errors

    def request(self, typed: Typed) -> NewCompetition:
        start = self._start(typed) if self.scheduled else None
        return NewCompetition(
            tidy_name(typed.name),
            self.game,
            self.format,
            self.table_size,
            self.turn_seconds,
            read_rounds(typed.rounds),
            self.options,
            start.isoformat() if start else None,
            rated=not self.friendly,
            round_seconds=self.round_seconds,
        )

    def _start(self, typed: Typed) -> datetime | None:
        """In the device's time zone."""
        at = read_time(typed.time)
        return None if at is None else datetime.combine(self.day, at).astimezone()


def read_rounds(typed: str) -> int | None:
    digits = re.fullmatch(r"\d{1,3}", typed.strip())
    return int(digits[0]) if digits and 1 <= int(digits[0]) <= MOST_ROUNDS else None


def read_time(typed: str) -> time | None:
    """A time of day, as in "19:30", "19 h 30", "19h", "1930" or "7.30 pm"."""
    found = _TIME.fullmatch("".join(typed.lower().split()))
    if found is None:
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        return None
    return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
