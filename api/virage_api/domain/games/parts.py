"""The parts of an answer whose type depends on the game.

A schema marks such a field with `GameOptions`, `GameView` and so on. At run time the field holds anything that
encodes to the right JSON. For the contract, `for_each_game` makes one exact schema for each game.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeAlias, get_args, get_origin

import msgspec
from msgspec import Struct

from virage_api.domain.games.wire import WIRES, Wire, define_struct, with_members
from virage_api.lib.json_schema import Alternatives


@dataclass(frozen=True, slots=True)
class Part:
    type_in: Callable[[Wire], Any]


GameOptions: TypeAlias = Annotated[Any, Part(lambda wire: wire.options)]
GameMove: TypeAlias = Annotated[Any, Part(lambda wire: wire.move)]
GameView: TypeAlias = Annotated[Any, Part(lambda wire: wire.view)]
GameViewFields: TypeAlias = Annotated[Any, Part(lambda wire: wire.view_fields)]


@cache
def for_each_game(kind: Any) -> Any:
    """The contract's type for an answer. If it has a `game` field, that tells the games' schemas apart."""
    if not _has_parts(kind):
        return kind
    return Alternatives.named(kind.__name__, [_for_game(kind, wire) for wire in WIRES], kind.__doc__)


def _has_parts(kind: Any) -> bool:
    if isinstance(kind, type) and issubclass(kind, Struct):
        return any(_has_parts(field.type) for field in msgspec.structs.fields(kind))
    return isinstance(kind, Part) or any(map(_has_parts, get_args(kind)))


def _for_game(kind: Any, wire: Wire) -> Any:
    if not _has_parts(kind):
        return kind
    if get_origin(kind) is Annotated:
        inner, *notes = get_args(kind)
        part = next((note for note in notes if isinstance(note, Part)), None)
        return part.type_in(wire) if part else Annotated[_for_game(inner, wire), *notes]
    if isinstance(kind, type) and issubclass(kind, Struct):
        return _struct_for_game(kind, wire)
    return with_members(kind, lambda member: _for_game(member, wire))


@cache
def _struct_for_game(kind: type[Struct], wire: Wire) -> Any:
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    tag_field, tag = kind.__struct_config__.tag_field, kind.__struct_config__.tag
    if fields.pop("game", None):
        tag_field, tag = "game", wire.game.id
    typed = [(name, _for_game(field.type, wire), field.default) for name, field in fields.items()]
    return define_struct(wire.prefix + kind.__name__, typed, kind.__doc__, tag_field=tag_field, tag=tag)
