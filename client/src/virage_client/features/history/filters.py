"""The history list's filters. They are kept in the address, so Back, a reload and a link all preserve them."""

import re
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, time
from urllib.parse import parse_qsl, urlencode, urlsplit

from virage_client.api.history_models import Selection
from virage_client.boards.registry import game_ids

EVERYONE = "all"
OUTCOMES = ("win", "draw", "loss")
_YEARS = range(2000, 3000)


@dataclass(frozen=True, slots=True)
class Filters:
    player: str | None = None
    """A player's id, `EVERYONE`, or None for this device's player."""
    game: str | None = None
    opponent: str | None = None
    """A player's id, or a level of bot."""
    result: str | None = None
    since: date | None = None
    until: date | None = None

    @classmethod
    def of(cls, route: str) -> "Filters":
        """Read the filters from a route, ignoring invalid values."""
        given = dict(parse_qsl(urlsplit(route).query))
        since, until = read_day(given.get("since", "")), read_day(given.get("until", ""))
        return cls(
            given.get("player"),
            given.get("game") if given.get("game") in game_ids() else None,
            given.get("opponent"),
            given.get("result") if given.get("result") in OUTCOMES else None,
            since,
            None if since and until and until < since else until,
        )

    @property
    def route(self) -> str:
        query = urlencode({name: value for name, value in asdict(self).items() if value is not None})
        return f"/history?{query}" if query else "/history"

    def subject(self, me: str | None) -> str | None:
        """The player whose matches these are."""
        return None if self.player == EVERYONE else self.player or me

    def normalised(self, me: str | None) -> "Filters":
        """Drop the result and opponent filters if there is no player for them to refer to."""
        return self if self.subject(me) else replace(self, opponent=None, result=None)

    def selection(self, me: str | None) -> Selection:
        """The API's filter. Days run from midnight to midnight in the device's time zone."""
        filters = self.normalised(me)
        return Selection(
            self.game,
            self.subject(me),
            filters.opponent,
            filters.result,
            _moment(self.since, time.min),
            _moment(self.until, time.max),
        )


def _moment(day: date | None, at: time) -> str | None:
    return datetime.combine(day, at).astimezone().isoformat(timespec="milliseconds") if day else None


def read_day(typed: str) -> date | None:
    """Parse a date written year first or year last, with any separator. The month is always in the middle."""
    found = re.fullmatch(r"(\d{1,4})\D(\d{1,2})\D(\d{1,4})", typed.strip())
    if found is None:
        return None
    first, month, last = map(int, found.groups())
    year, day = (first, last) if len(found[1]) == 4 else (last, first)
    try:
        return date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None
