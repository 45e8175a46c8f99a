"""Request bodies whose shape depends on the games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from virage_api.domain.games.moves import SentMove
from virage_api.domain.games.pieces import piece_fields
from virage_api.domain.games.wire import wire_of
from virage_api.domain.matches.opening import DEFAULT_BOT_DELAY_MS
from virage_api.domain.matches.schemas import SeenVersion
from virage_api.domain.matches.stored import Visibility
from virage_api.lib.codes import TypedCode
from virage_api.lib.json_schema import union_of
from virage_engine.game import AnyGame
from virage_engine.registry import all_games, all_versions, get_game

WEEK_SECONDS = 7 * 24 * 60 * 60


class MatchSettings(Struct, kw_only=True, forbid_unknown_fields=True, tag_field="game"):
    """What every game's request has. Each game narrows the first four fields to its own limits."""

    seats: int
    options: Any = None
    bots: Sequence[str] = ()
    bot_seats: Sequence[int] | None = None
    visibility: Visibility = Visibility.UNLISTED
    turn_seconds: Annotated[int, Meta(ge=5, le=WEEK_SECONDS, description="For each decision.")] | None = None
    bot_delay_ms: Annotated[int, Meta(ge=0, le=5000, description="A bot's pause before each move.")] = (
        DEFAULT_BOT_DELAY_MS
    )
    rated: Annotated[bool, Meta(description="False for a friendly, which changes nobody's rating.")] = True

    @property
    def rules(self) -> AnyGame:
        return get_game(str(self.__struct_config__.tag))


class JoinSettings(Struct, kw_only=True, forbid_unknown_fields=True):
    code: TypedCode | None = None


class NewMove(Struct, forbid_unknown_fields=True):
    version: SeenVersion
    move: SentMove


def _new_match(game: AnyGame) -> type[Struct]:
    wire = wire_of(game)
    level: Any = Literal[*game.levels]
    bots = Meta(max_length=game.max_seats - 1, description="Their levels. Fewer than `seats`.")
    bot_seat: Any = Annotated[int, Meta(ge=1, le=game.max_seats - 1)]
    bot_seats = Meta(
        max_length=game.max_seats - 1, description="The seat of each of `bots`. By default, the last seats."
    )
    has_gaps = len(game.seat_counts) <= game.max_seats - game.min_seats
    seats = (
        Literal[*game.seat_counts] if has_gaps else Annotated[int, Meta(ge=game.min_seats, le=game.max_seats)]
    )
    fields: list[Any] = [
        ("seats", seats),
        ("options", wire.options_request, msgspec.field(default_factory=wire.options_request)),
        ("bots", Annotated[list[level], bots], []),
        ("bot_seats", Annotated[list[bot_seat], bot_seats] | None, None),
        *piece_fields([game]),
    ]
    return msgspec.defstruct(
        f"New{wire.prefix}Match", fields, bases=(MatchSettings,), tag=game.id, kw_only=True
    )


if TYPE_CHECKING:
    NewMatch: TypeAlias = MatchSettings
    Join: TypeAlias = JoinSettings
else:
    NewMatch = union_of(map(_new_match, all_games()))
    Join = msgspec.defstruct("Join", piece_fields(all_versions()), bases=(JoinSettings,))
