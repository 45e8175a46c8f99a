"""The query strings of history's routes."""

from datetime import UTC, date, datetime, time
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from virage_api.clock import DAY, SECOND, Time
from virage_api.codes import Id
from virage_api.history.browse import Selection
from virage_api.history.schemas import Outcome
from virage_api.http.inputs import invalid
from virage_api.http.paging import DEFAULT_PAGE_SIZE, Cursor, PageSize
from virage_api.problems import Code, ProblemError
from virage_api.wire import GameId

_Moment: TypeAlias = Annotated[
    str,
    Meta(
        max_length=64,
        description="A day in UTC or an RFC 3339 time, itself included. It bounds the end of a match.",
        extra_json_schema={"anyOf": [{"format": "date"}, {"format": "date-time"}]},
    ),
]
_Opponent: TypeAlias = Annotated[Id, Meta(description="A player's id, `me`, or a level of bot.")]


class PageQuery(Struct, kw_only=True):
    cursor: Cursor | None = None
    limit: PageSize = DEFAULT_PAGE_SIZE


class Filters(Struct, kw_only=True):
    game: GameId | None = None
    opponent: _Opponent | None = None
    result: Outcome | None = None
    since: _Moment | None = None
    until: _Moment | None = None

    def selection(self, viewer: str | None, player: str | None) -> Selection:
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
            player=meant(player, viewer),
            opponent=meant(self.opponent, viewer),
            outcome=self.result,
            since=since,
            until=until,
        )


class HistoryQuery(Filters, kw_only=True):
    player: Annotated[Id, Meta(description="A player's id, or `me`.")] | None = None
    cursor: Cursor | None = None
    limit: PageSize = DEFAULT_PAGE_SIZE


class ExportQuery(Filters, kw_only=True):
    format: Literal["ndjson", "csv"] = "ndjson"


class StatsQuery(Struct):
    opponent: _Opponent | None = None


class AnalysisQuery(Struct):
    wait: Annotated[float, Meta(ge=0, le=30, description="Seconds to wait for an analysis under way.")] = 0


def meant(player: str | None, viewer: str | None) -> str | None:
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
