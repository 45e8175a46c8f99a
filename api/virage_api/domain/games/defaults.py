"""Options and views as an earlier release stored them, completed with the fields that were added since.

The contract promises every field, and a field that is added to released rules has a default. Nothing that was
stored is changed or dropped, and no rule is run.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeAlias, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Raw

from virage_engine import codec
from virage_engine.codec import Json
from virage_engine.registry import UnknownGameError, get_game

_Filler: TypeAlias = Callable[[Json], Json]


@dataclasses.dataclass(frozen=True, slots=True)
class Defaults:
    """Those of one game under one version of its rules."""

    options_type: Any
    view_type: Any

    @classmethod
    def of(cls, game_id: str, rules_version: int) -> "Defaults":
        """A game that is no longer installed has none, and its matches are shown as they were stored."""
        try:
            types = get_game(game_id, rules_version).types
        except UnknownGameError:
            return cls(Any, Any)
        return cls(types.options, types.view)

    def options(self, stored: Raw) -> Raw:
        return _completed_options(self.options_type, bytes(stored))

    def encoded_view(self, stored: Raw) -> Raw:
        return _completed_text(self.view_type, bytes(stored))

    def view(self, stored: Json) -> Json:
        return completed(self.view_type, stored)

    def view_fields(self, stored: Mapping[str, Json]) -> dict[str, Json]:
        """Some of a view's top-level fields. Each is completed, and none is added."""
        whole = self.view(stored)
        return {name: whole[name] for name in stored}


def completed(kind: Any, data: Json) -> Json:
    """`data` with the default of every field that it lacks, at any depth. `data` itself is left as it is."""
    fill = _filler(kind)
    return fill(data) if fill else data


def _completed_text(kind: Any, text: bytes) -> Raw:
    return Raw(msgspec.json.encode(completed(kind, msgspec.json.decode(text))) if _filler(kind) else text)


_completed_options = lru_cache(maxsize=1024)(_completed_text)


@cache
def _filler(kind: Any) -> _Filler | None:
    """None for a type with no default anywhere in it, so that most of a view is never walked."""
    origin, args = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _filler(args[0])
    if origin in (Union, UnionType):
        return _union([member for member in args if member is not NoneType])
    if origin is dict:
        fill = _filler(args[1])
        return fill and (lambda data: {key: fill(item) for key, item in data.items()})
    if origin in (list, tuple, Sequence):
        return _sequence([member for member in args if member is not Ellipsis])
    return _record(kind) if dataclasses.is_dataclass(kind) else None


def _union(members: Sequence[Any]) -> _Filler | None:
    if not any(map(_filler, members)):
        return None
    if len(members) == 1:
        return lambda data: None if data is None else completed(members[0], data)
    by_tag = {codec.tag_of(member): member for member in members}
    return lambda data: None if data is None else completed(by_tag.get(data["type"], Any), data)


def _sequence(members: Sequence[Any]) -> _Filler | None:
    """`members` has the type of every item, or of each item of a tuple."""
    if not any(map(_filler, members)):
        return None
    return lambda data: [completed(members[index % len(members)], item) for index, item in enumerate(data)]


def _record(kind: Any) -> _Filler | None:
    hints = get_type_hints(kind)
    fields = [field for field in dataclasses.fields(kind) if field.name != "type"]
    fillers = {field.name: fill for field in fields if (fill := _filler(hints[field.name]))}
    defaults = {
        field.name: codec.dump(default)
        for field in fields
        if (default := default_of(field)) is not dataclasses.MISSING
    }

    def fill_record(data: Json) -> Json:
        filled = {name: fillers[name](value) if name in fillers else value for name, value in data.items()}
        return filled | {name: default for name, default in defaults.items() if name not in data}

    return fill_record if fillers or defaults else None


def default_of(field: dataclasses.Field[Any]) -> Any:
    """`dataclasses.MISSING` if it has none."""
    return field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
