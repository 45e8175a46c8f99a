"""Request bodies whose shape depends on the games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from virage_api.domain.games.moves import SentMove
from virage_api.domain.games.pieces import piece_fields
from virage_api.domain.games.wire import wire_of
from virage_api.domain.matches.edit import MAX_INVITED
from virage_api.domain.matches.opening import DEFAULT_BOT_DELAY_MS
from virage_api.domain.matches.schemas import SeenVersion
from virage_api.domain.matches.stored import Visibility
from virage_api.lib.codes import Id, TypedCode
from virage_api.lib.decoding import why_only
from virage_api.lib.json_schema import union_of
from virage_engine.game import AnyGame
from virage_engine.registry import all_games, all_versions, get_game

WEEK_SECONDS = 7 * 24 * 60 * 60
MAX_SEAT = 99

TurnSeconds: TypeAlias = Annotated[int, Meta(ge=5, le=WEEK_SECONDS, description="For each decision.")]
_INVITED = Meta(
    max_length=MAX_INVITED, description="The ids of players to offer a seat to. The first to join get them."
)
_SEAT = Meta(
    ge=0, le=MAX_SEAT, description="The seat to take, or to move to. By default, the first that is empty."
)


class OfAGame(Struct, kw_only=True, forbid_unknown_fields=True, tag_field="game"):
    @property
    def rules(self) -> AnyGame:
        return get_game(str(self.__struct_config__.tag))


class PairingSettings(OfAGame, kw_only=True):
    seats: int
    turn_seconds: TurnSeconds | None = None


class MatchSettings(OfAGame, kw_only=True):
    """What every game's request has. Each game narrows the first four fields to its own limits."""

    seats: int
    options: Any = None
    bots: Sequence[str] = ()
    bot_seats: Sequence[int] | None = None
    visibility: Visibility = Visibility.UNLISTED
    turn_seconds: TurnSeconds | None = None
    bot_delay_ms: Annotated[int, Meta(ge=0, le=5000, description="A bot's pause before each move.")] = (
        DEFAULT_BOT_DELAY_MS
    )
    rated: Annotated[bool, Meta(description="False for a friendly, which changes nobody's rating.")] = True
    invite: Annotated[list[Id], _INVITED] = msgspec.field(default_factory=list)


class NewInvitations(Struct, forbid_unknown_fields=True):
    players: Annotated[list[Id], _INVITED]


class JoinSettings(Struct, kw_only=True, forbid_unknown_fields=True):
    code: TypedCode | None = None
    seat: Annotated[int, _SEAT] | None = None


class NewMove(Struct, forbid_unknown_fields=True):
    version: SeenVersion
    move: SentMove


def seat_count_of(game: AnyGame) -> Any:
    has_gaps = len(game.seat_counts) <= game.max_seats - game.min_seats
    if not has_gaps:
        return Annotated[int, Meta(ge=game.min_seats, le=game.max_seats)]
    counts: Any = Literal[*game.seat_counts]
    return Annotated[counts, why_only(game.seat_counts_reason)] if game.seat_counts_reason else counts


def _new_pairing(game: AnyGame) -> type[Struct]:
    name, fields = f"New{wire_of(game).prefix}Pairing", [("seats", seat_count_of(game))]
    return msgspec.defstruct(name, fields, bases=(PairingSettings,), tag=game.id, kw_only=True)


def _new_match(game: AnyGame) -> type[Struct]:
    wire = wire_of(game)
    level: Any = Literal[*game.levels]
    bots = Meta(max_length=game.max_seats - 1, description="Their levels. Fewer than `seats`.")
    bot_seat: Any = Annotated[int, Meta(ge=1, le=game.max_seats - 1)]
    bot_seats = Meta(
        max_length=game.max_seats - 1, description="The seat of each of `bots`. By default, the last seats."
    )
    fields: list[Any] = [
        ("seats", seat_count_of(game)),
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
    NewPairing: TypeAlias = PairingSettings
    Join: TypeAlias = JoinSettings
else:
    NewMatch = union_of(map(_new_match, all_games()))
    NewPairing = union_of(map(_new_pairing, all_games()))
    Join = msgspec.defstruct("Join", piece_fields(all_versions()), bases=(JoinSettings,))
