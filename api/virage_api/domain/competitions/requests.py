"""Request bodies. That of a new competition depends on its game."""

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from virage_api.domain.competitions.changes import MAX_ROUNDS
from virage_api.domain.competitions.stored import CompetitionFormat
from virage_api.domain.games.wire import wire_of
from virage_api.domain.matches.requests import OfAGame, TurnSeconds, seat_count_of
from virage_api.lib.clock import DAY, SECOND, Time
from virage_api.lib.codes import TypedCode
from virage_api.lib.json_schema import union_of
from virage_engine.game import AnyGame
from virage_engine.registry import all_games

MAX_NAME = 60
MAX_DAYS_AHEAD = 90

_ROUNDS = Meta(ge=1, le=MAX_ROUNDS, description="By default it follows from the format and the entrants.")
_ROUND_SECONDS = Meta(
    ge=60,
    le=30 * DAY // SECOND,
    description="The longest that a round may last. Bots then finish its matches.",
)
_STARTS_AT = Meta(
    description=f"When it starts by itself, at most {MAX_DAYS_AHEAD} days ahead. By default, the organiser starts it."
)


class CompetitionSettings(OfAGame, kw_only=True):
    name: Annotated[
        str, Meta(min_length=1, description=f"1 to {MAX_NAME} characters, tidied as a player's is.")
    ]
    format: CompetitionFormat
    table_size: int
    turn_seconds: TurnSeconds
    rounds: Annotated[int, _ROUNDS] | None = None
    round_seconds: Annotated[int, _ROUND_SECONDS] | None = None
    options: Any = None
    starts_at: Annotated[Time, _STARTS_AT] | None = None
    rated: Annotated[bool, Meta(description="False if its matches are to be friendlies.")] = True


class JoinCompetition(Struct, forbid_unknown_fields=True):
    code: TypedCode


def _new_competition(game: AnyGame) -> type[Struct]:
    wire = wire_of(game)
    fields: list[Any] = [
        ("table_size", seat_count_of(game)),
        ("options", wire.options_request, msgspec.field(default_factory=wire.options_request)),
    ]
    name = f"New{wire.prefix}Competition"
    return msgspec.defstruct(name, fields, bases=(CompetitionSettings,), tag=game.id, kw_only=True)


if TYPE_CHECKING:
    NewCompetition: TypeAlias = CompetitionSettings
else:
    NewCompetition = union_of(map(_new_competition, all_games()))
