"""The games' types as the HTTP contract states them, derived from the engine's dataclasses.

An answer marks its game-specific parts with `GameOptions`, `GameView` and so on. At run time such a field holds
anything that encodes to the right JSON. In the contract, `for_each_game` makes one exact type for each game.
"""

import dataclasses
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, StrEnum, auto
from functools import cache, reduce
from types import GenericAlias, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from virage_api.matches.events import TABLE_EVENTS
from virage_engine import codec
from virage_engine.game import AnyGame
from virage_engine.registry import GAME_IDS, all_games


class Part(Enum):
    OPTIONS = auto()
    MOVE = auto()
    VIEW = auto()
    VIEW_FIELDS = auto()
    EVENT = auto()


GameOptions: TypeAlias = Annotated[Any, Part.OPTIONS]
GameMove: TypeAlias = Annotated[Any, Part.MOVE]
GameView: TypeAlias = Annotated[Any, Part.VIEW]
GameViewFields: TypeAlias = Annotated[Any, Part.VIEW_FIELDS]
"""Some of a view's top-level fields."""
GameEvent: TypeAlias = Annotated[Any, Part.EVENT]
"""An event of the game or of the table, with its `version`."""

GameId: TypeAlias = Annotated[
    str, Meta(extra_json_schema={"enum": list(GAME_IDS)}, pattern=f"^({'|'.join(GAME_IDS)})$")
]


class Named:
    """Stands in a type for a union that the contract lists under a name of its own."""

    union: Any

    @staticmethod
    def of(name: str, union: Any, description: str) -> type["Named"]:
        return type(name, (Named,), {"union": union, "__doc__": description})


def union_of(kinds: Iterable[Any]) -> Any:
    return reduce(operator.or_, kinds)


def _rebuilt(kind: Any, convert: Callable[[Any], Any]) -> Any:
    """A container or union of converted members; anything else as it is."""
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return union_of(map(convert, args))
    if origin in (list, tuple, dict, Sequence):
        return GenericAlias(list if origin is Sequence else origin, tuple(map(convert, args)))
    return kind


def _own_doc(kind: type) -> str | None:
    doc = kind.__dict__.get("__doc__")
    return None if doc is None or doc.startswith(f"{kind.__name__}(") else doc  # dataclasses invent one


def _struct(name: str, fields: Iterable[Any], doc: str | None, **config: Any) -> Any:
    return msgspec.defstruct(name, fields, namespace={"__doc__": doc}, kw_only=True, frozen=True, **config)


class Wire:
    """One game's wire types."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.prefix = re.sub("[^A-Za-z0-9]", "", game.id.title())
        self._made: dict[Any, Any] = {}
        self.options_request = self._record(game.types.options, "OptionsRequest", request=True)
        moves = {kind: self._member(kind, "Move", request=True) for kind in get_args(game.types.move)}
        self._made |= moves  # a view may hold moves too
        self.moves = list(moves.values())

    def options_from(self, request: Struct) -> Any:
        return codec.load(self.game.types.options, msgspec.json.decode(msgspec.json.encode(request)))

    def piece_field(self) -> tuple[str, Any, None]:
        """The request field in which a player asks for pieces."""
        pieces = self.game.pieces
        name: Any = Literal[pieces.names]
        several = Annotated[list[name], Meta(max_length=pieces.most, extra_json_schema={"uniqueItems": True})]
        return pieces.field, (name if pieces.most == 1 else several) | None, None

    def specialise(self, kind: Any) -> Any:
        """`kind` with this game's types in place of each marked part."""
        if not has_parts(kind):
            return kind
        if get_origin(kind) is Annotated:
            inner, *notes = get_args(kind)
            part = next((note for note in notes if isinstance(note, Part)), None)
            return self._part(part) if part else Annotated[self.specialise(inner), *notes]
        if isinstance(kind, type) and issubclass(kind, Struct):
            return self._once(kind, lambda: self._specialised_struct(kind))
        return _rebuilt(kind, self.specialise)

    def _specialised_struct(self, kind: type[Struct]) -> Any:
        fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
        tag = {"tag_field": "game", "tag": self.game.id} if fields.pop("game", None) else {}
        typed = [(name, self.specialise(field.type)) for name, field in fields.items()]
        return _struct(self.prefix + kind.__name__, typed, kind.__doc__, **tag)

    def _once(self, key: Any, make: Callable[[], Any]) -> Any:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def _part(self, part: Part) -> Any:
        types = self.game.types
        makers: dict[Part, Callable[[], Any]] = {
            Part.OPTIONS: lambda: self._derive(types.options),
            Part.MOVE: lambda: Named.of(f"{self.prefix}Move", union_of(self.moves), "One of `legal_moves`."),
            Part.VIEW: lambda: self._derive(types.view),
            Part.VIEW_FIELDS: self._view_fields,
            Part.EVENT: self._event,
        }
        return self._once(part, makers[part])

    def _view_fields(self) -> Any:
        fields = msgspec.structs.fields(self._part(Part.VIEW))
        optional = [(field.name, field.type | UnsetType, UNSET) for field in fields]
        return _struct(f"{self.prefix}ViewFields", optional, "Some of a view's top-level fields.")

    def _event(self) -> Any:
        own = [self._member(kind, "Event", versioned=True) for kind in get_args(self.game.types.event)]
        members = [*own, *_versioned_table_events()]
        known = Named.of(f"{self.prefix}KnownEvent", union_of(members), "An event that this release sends.")
        tags = [member.__struct_config__.tag for member in members]
        unlisted = Annotated[str, Meta(extra_json_schema={"not": {"enum": tags}})]
        doc = "An event of a type that a later release added. Clients ignore it."
        other = _struct(f"{self.prefix}LaterEvent", [("version", int), ("type", unlisted)], doc)
        return Named.of(
            f"{self.prefix}Event", (known, other), "Something that happened. All see the same events."
        )

    def _member(self, kind: Any, suffix: str, *, request: bool = False, versioned: bool = False) -> Any:
        name = codec.tag_of(kind).title().replace("_", "") + suffix
        return self._record(kind, name, request=request, versioned=versioned)

    def _record(self, kind: Any, name: str, *, request: bool = False, versioned: bool = False) -> Any:
        """Requests keep their defaults and refuse unknown fields. Answers have every field, and may gain more."""
        hints = get_type_hints(kind, include_extras=True)
        fields: list[Any] = [("version", int)] if versioned else []
        tag = {}
        for field in dataclasses.fields(kind):
            if field.name == "type":
                tag = {"tag_field": "type", "tag": codec.tag_of(kind)}
                continue
            default = (
                field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
            )
            optional = request and default is not dataclasses.MISSING
            defaults = [tuple(default) if isinstance(default, list) else default] if optional else []
            fields.append((field.name, self._derive(hints[field.name]), *defaults))
        return _struct(self.prefix + name, fields, _own_doc(kind), forbid_unknown_fields=request, **tag)

    def _derive(self, kind: Any) -> Any:
        if get_origin(kind) is Annotated:
            inner, *notes = get_args(kind)
            bounds = [_bounds(inner, note) for note in notes if isinstance(note, codec.Limits)]
            return Annotated[self._derive(inner), *bounds] if bounds else self._derive(inner)
        if isinstance(kind, type) and dataclasses.is_dataclass(kind):
            return self._once(kind, lambda: self._record(kind, kind.__name__))
        if isinstance(kind, type) and issubclass(kind, Enum):
            return self._once(kind, lambda: self._enum(kind))
        return _rebuilt(kind, self._derive)

    def _enum(self, kind: type[Enum]) -> Any:
        values = [member.value for member in kind]
        if kind.__name__ == "Refusal":  # later releases may add reasons
            return Annotated[str, Meta(description=f"So far one of: {', '.join(values)}.")]
        if not issubclass(kind, StrEnum):
            return Literal[*values]
        named = StrEnum(self.prefix + kind.__name__, {member.name: member.value for member in kind})  # type: ignore[misc]
        named.__doc__ = kind.__doc__
        return named


def _bounds(kind: Any, limits: codec.Limits) -> Meta:
    if kind in (int, float):
        return Meta(ge=limits.least, le=limits.most)
    return Meta(min_length=limits.least, max_length=limits.most)


@cache
def _versioned_table_events() -> list[Any]:
    return [
        msgspec.defstruct(
            f"{kind.__name__}Event",
            [("version", int)],
            bases=(kind,),
            namespace={"__doc__": kind.__doc__},
            tag=kind.__struct_config__.tag,
        )
        for kind in TABLE_EVENTS
    ]


def has_parts(kind: Any) -> bool:
    if isinstance(kind, type) and issubclass(kind, Struct):
        return any(has_parts(field.type) for field in msgspec.structs.fields(kind))
    return isinstance(kind, Part) or any(map(has_parts, get_args(kind)))


WIRES = {game.id: Wire(game) for game in all_games()}


@cache
def for_each_game(kind: Any) -> Any:
    """The contract's type for an answer. One with game-specific parts needs a top-level `game` to tell them apart."""
    if not has_parts(kind):
        return kind
    union = union_of(wire.specialise(kind) for wire in WIRES.values())
    return Named.of(kind.__name__, union, kind.__doc__)
