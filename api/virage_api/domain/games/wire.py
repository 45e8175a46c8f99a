"""Each game's types as the API reads and describes them: msgspec Structs, derived from the engine's dataclasses.

The engine also runs in a browser, so it can't use msgspec. Deriving its types here keeps one source for both.
"""

import dataclasses
import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, StrEnum
from functools import cache, cached_property
from types import GenericAlias, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from virage_api.domain.games.defaults import default_of
from virage_api.lib.json_schema import Alternatives, union_of
from virage_engine import codec
from virage_engine.game import AnyGame
from virage_engine.registry import all_versions, get_game


def with_members(kind: Any, convert: Callable[[Any], Any]) -> Any:
    """A container or a union with its members converted. Any other type is returned as it is."""
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return union_of(map(convert, args))
    if origin in (list, tuple, dict, Sequence):
        return GenericAlias(list if origin is Sequence else origin, tuple(map(convert, args)))
    return kind


def define_struct(name: str, fields: Iterable[Any], doc: str | None, **config: Any) -> Any:
    return msgspec.defstruct(name, fields, namespace={"__doc__": doc}, kw_only=True, frozen=True, **config)


class Wire:
    """The types of one game under one version of its rules. Each one's name starts with `prefix`."""

    def __init__(self, game: AnyGame, prefix: str) -> None:
        self.game = game
        self.prefix = prefix
        self._derived: dict[Any, Any] = {}
        self.options_request = self._record(game.types.options, "OptionsRequest", request=True)
        moves = {kind: self._member(kind, "Move", request=True) for kind in _members(game.types.move)}
        self._derived |= moves  # a view may hold moves too
        self.moves = list(moves.values())
        self.move = Alternatives.named(f"{prefix}Move", self.moves, "One of `legal_moves`.")
        self.options = self._derive(game.types.options)
        self.view = self._derive(game.types.view)

    def options_from(self, request: Struct) -> Any:
        """The engine's own options, from an `options_request`."""
        return codec.load(self.game.types.options, msgspec.json.decode(msgspec.json.encode(request)))

    @cached_property
    def view_fields(self) -> Any:
        fields = [(field.name, field.type | UnsetType, UNSET) for field in msgspec.structs.fields(self.view)]
        return define_struct(f"{self.prefix}ViewFields", fields, "Some of a view's top-level fields.")

    def event(self, shared_events: Sequence[type[Struct]]) -> Any:
        """An event of the game, one of those that all games share, or one that a later release added."""
        if "event" not in self._derived:
            own = [self._member(kind, "Event", versioned=True) for kind in _members(self.game.types.event)]
            members = [*own, *map(_with_version, shared_events)]
            known = Alternatives.named(
                f"{self.prefix}KnownEvent", members, "An event that this release sends."
            )
            tags = [member.__struct_config__.tag for member in members]
            later = define_struct(
                f"{self.prefix}LaterEvent",
                [("version", int), ("type", Annotated[str, Meta(extra_json_schema={"not": {"enum": tags}})])],
                "An event of a type that a later release added. Clients ignore it.",
            )
            self._derived["event"] = Alternatives.named(
                f"{self.prefix}Event", [known, later], "Something that happened. All see the same events."
            )
        return self._derived["event"]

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
            default = default_of(field)
            optional = request and default is not dataclasses.MISSING
            defaults = [tuple(default) if isinstance(default, list) else default] if optional else []
            fields.append((field.name, self._derive(hints[field.name]), *defaults))
        return define_struct(self.prefix + name, fields, _own_doc(kind), forbid_unknown_fields=request, **tag)

    def _derive(self, kind: Any) -> Any:
        if get_origin(kind) is Annotated:
            inner, *notes = get_args(kind)
            bounds = [_bounds(inner, note) for note in notes if isinstance(note, codec.Limits)]
            return Annotated[self._derive(inner), *bounds] if bounds else self._derive(inner)
        if not isinstance(kind, type) or not (dataclasses.is_dataclass(kind) or issubclass(kind, Enum)):
            return with_members(kind, self._derive)
        if kind not in self._derived:
            self._derived[kind] = (
                self._enum(kind) if issubclass(kind, Enum) else self._record(kind, kind.__name__)
            )
        return self._derived[kind]

    def _enum(self, kind: type[Enum]) -> Any:
        values = [member.value for member in kind]
        if kind.__name__ == "Refusal":  # later releases may add reasons
            return Annotated[str, Meta(description=f"So far one of: {', '.join(values)}.")]
        if not issubclass(kind, StrEnum):
            return Literal[*values]
        named = StrEnum(self.prefix + kind.__name__, {member.name: member.value for member in kind})  # type: ignore[misc]
        named.__doc__ = kind.__doc__
        return named


def _members(kind: Any) -> Sequence[Any]:
    """Of a union, or of a type that stands alone."""
    return get_args(kind) or (kind,)


def _own_doc(kind: type) -> str | None:
    doc = kind.__dict__.get("__doc__")
    return None if doc is None or doc.startswith(f"{kind.__name__}(") else doc  # dataclasses invent one


def _bounds(kind: Any, limits: codec.Limits) -> Meta:
    if kind in (int, float):
        return Meta(ge=limits.least, le=limits.most)
    return Meta(min_length=limits.least, max_length=limits.most)


@cache
def _with_version(event: type[Struct]) -> Any:
    return msgspec.defstruct(
        f"{event.__name__}Event",
        [("version", int)],
        kw_only=True,
        bases=(event,),
        namespace={"__doc__": event.__doc__},
        tag=event.__struct_config__.tag,
    )


def wire_of(game: AnyGame) -> Wire:
    return _wire(game.id, game.rules_version)


@cache
def _wire(game_id: str, rules_version: int) -> Wire:
    """Older rules share the newest's types if they can. Otherwise their names differ, as in `MilleBornesV1View`."""
    game, newest = get_game(game_id, rules_version), get_game(game_id)
    prefix = re.sub("[^A-Za-z0-9]", "", game_id.title())
    if game is newest:
        return Wire(game, prefix)
    return wire_of(newest) if game.types == newest.types else Wire(game, f"{prefix}V{rules_version}")


WIRES = list(dict.fromkeys(map(wire_of, all_versions())))
