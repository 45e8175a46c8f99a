"""Request bodies whose shape depends on the game."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from virage_api.codes import TypedCode
from virage_api.http.inputs import invalid
from virage_api.matches.schemas import Version
from virage_api.matches.table import Visibility
from virage_api.wire import WIRES, Wire, union_of
from virage_engine import codec
from virage_engine.game import AnyGame

WEEK_SECONDS = 7 * 24 * 60 * 60


class MatchSettings(Struct, kw_only=True, forbid_unknown_fields=True, tag_field="game"):
    """What every game's request has. Each narrows the first three to its own limits."""

    seats: int
    options: Any = None
    bots: Sequence[str] = ()
    visibility: Visibility = Visibility.UNLISTED
    turn_seconds: Annotated[int, Meta(ge=5, le=WEEK_SECONDS, description="For each decision.")] | None = None
    bot_delay_ms: Annotated[int, Meta(ge=0, le=5000, description="A bot's pause before each move.")] = 700

    @property
    def wire(self) -> Wire:
        return WIRES[str(self.__struct_config__.tag)]


class JoinSettings(Struct, kw_only=True, forbid_unknown_fields=True):
    code: TypedCode | None = None


class MoveSettings(Struct, forbid_unknown_fields=True):
    version: Annotated[Version, Meta(description="The version that you saw.")]
    move: Any


def _new_match(wire: Wire) -> type[Struct]:
    game = wire.game
    level: Any = Literal[*game.levels]
    bots = Meta(max_length=game.max_seats - 1, description="Levels for the last seats. Fewer than `seats`.")
    fields: list[Any] = [
        ("seats", Annotated[int, Meta(ge=game.min_seats, le=game.max_seats)]),
        ("options", wire.options_request, msgspec.field(default_factory=wire.options_request)),
        ("bots", Annotated[list[level], bots], []),
        wire.piece_field(),
    ]
    return msgspec.defstruct(
        f"New{wire.prefix}Match", fields, bases=(MatchSettings,), tag=game.id, kw_only=True
    )


_WIRE_OF_MOVE = {kind: wire for wire in WIRES.values() for kind in wire.moves}

if TYPE_CHECKING:
    NewMatch: TypeAlias = MatchSettings
    Join: TypeAlias = JoinSettings
    NewMove: TypeAlias = MoveSettings
else:
    NewMatch = union_of(map(_new_match, WIRES.values()))
    Join = msgspec.defstruct("Join", [wire.piece_field() for wire in WIRES.values()], bases=(JoinSettings,))
    NewMove = msgspec.defstruct("NewMove", [("move", union_of(_WIRE_OF_MOVE))], bases=(MoveSettings,))


@cache  # every field of a move is bounded, so there are few
def engine_move(move: Any) -> tuple[str, Any]:
    """The id of the game that a move belongs to, and the move as that game's own type."""
    game = _WIRE_OF_MOVE[type(move)].game
    return game.id, codec.load(game.types.move, msgspec.to_builtins(move))


def picks_in(request: MatchSettings | JoinSettings, game: AnyGame, seats: int) -> tuple[str, ...]:
    field = game.pieces.field
    for wire in WIRES.values():
        other = wire.game.pieces.field
        if other != field and getattr(request, other, None):
            raise invalid(f"`{other}` is not for {game.id}, which takes `{field}`.")
    asked = getattr(request, field) or ()
    picks = (asked,) if isinstance(asked, str) else tuple(asked)
    if len(set(picks)) < len(picks):
        raise invalid(f"`{field}` names the same one twice.")
    if len(picks) > (most := game.pieces_per_seat(seats)):
        raise invalid(f"`{field}` names {len(picks)}, but with {seats} seats each player has {most}.")
    return picks
