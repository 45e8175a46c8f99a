"""The query parameters that choose which finished matches to list or to export."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Annotated, TypeAlias

import msgspec
from litestar.params import FromQuery, QueryParameter

from virage_api.domain.games.schemas import GameId
from virage_api.domain.history.browse import Selection
from virage_api.domain.history.schemas import Outcome
from virage_api.lib.clock import DAY, SECOND, Time
from virage_api.lib.codes import ID_RULES
from virage_api.lib.problems import Code, ProblemError, invalid

Opponent: TypeAlias = Annotated[
    str | None, QueryParameter(**ID_RULES, description="A player's id, `me`, or a level of bot.")
]
_Moment: TypeAlias = Annotated[
    str | None,
    QueryParameter(
        max_length=64,
        description="A day in UTC or an RFC 3339 time, itself included. It bounds the end of a match.",
        schema_extra={"anyOf": [{"format": "date"}, {"format": "date-time"}]},
    ),
]


@dataclass(frozen=True, slots=True)
class Filters:
    """Litestar fills this from the query, as a dependency."""

    game: FromQuery[GameId | None] = None
    player: Annotated[str | None, QueryParameter(**ID_RULES, description="A player's id, or `me`.")] = None
    opponent: Opponent = None
    result: FromQuery[Outcome | None] = None
    since: _Moment = None
    until: _Moment = None

    def selection(self, viewer: str | None, default_player: str | None = None) -> Selection:
        player = self.player or default_player
        since = None if self.since is None else _span("since", self.since)[0]
        until = None if self.until is None else _span("until", self.until)[1]
        if since is not None and until is not None and since > until:
            raise invalid("`since` is later than `until`.")
        if player is None and (self.opponent or self.result):
            if viewer is None:
                name = "opponent" if self.opponent else "result"
                raise invalid(f"`{name}` needs a point of view: add `player`, or send a token.")
            player = viewer
        return Selection(
            viewer=viewer,
            game=self.game,
            player=resolve_me(player, viewer),
            opponent=resolve_me(self.opponent, viewer),
            outcome=self.result,
            since=since,
            until=until,
        )


def resolve_me(player: str | None, viewer: str | None) -> str | None:
    if player != "me":
        return player
    if viewer is None:
        raise ProblemError(Code.UNAUTHENTICATED, "`me` needs a token.")
    return viewer


def _span(name: str, text: str) -> tuple[int, int]:
    """The first and the last millisecond of a day or a time."""
    try:
        if len(text) == len("YYYY-MM-DD"):
            midnight = _milliseconds(datetime.combine(msgspec.convert(text, date), time(), UTC))
            return midnight, midnight + DAY - 1
        # The + of an offset arrives as a space when the client didn't escape it.
        instant = _milliseconds(msgspec.convert(text[:11] + text[11:].replace(" ", "+"), Time))
    except msgspec.ValidationError:
        raise invalid(
            f"`{name}` must be a day like 2026-05-31 or a time like 2026-05-31T18:30:00Z."
        ) from None
    return instant, instant


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * SECOND)
