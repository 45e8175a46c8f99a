"""Dataclasses to JSON values and back, in pure Python, so that it also runs in a phone's browser."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin, get_type_hints

Json: TypeAlias = Any
"""What `json.loads` returns."""

_Reader: TypeAlias = Callable[[Json], Any]


@dataclass(frozen=True, slots=True)
class Limits:
    """Bounds for `Annotated`: on a number's value, or on a list's length."""

    least: int
    most: int


class CodecError(ValueError):
    """A value of the wrong shape. `path` leads to it."""

    def __init__(self, problem: str, path: str = "") -> None:
        super().__init__(problem, path)
        self.problem = problem
        self.path = path

    def __str__(self) -> str:
        return f"{self.path.lstrip('.')}: {self.problem}" if self.path else self.problem


class UnknownValueError(CodecError):
    """A tag or a name that the type doesn't list, as a later release might send."""


def dump(value: Any) -> Json:
    """A tree of dataclasses, enums and containers as plain JSON values."""
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [dump(item) for item in value]
    if isinstance(value, dict):
        return {dump(key): dump(item) for key, item in value.items()}
    return {name: dump(getattr(value, name)) for name in value.__dataclass_fields__}


def load(kind: Any, data: Json, *, strict: bool = False) -> Any:
    """Read `data` as a `kind`. Unknown fields are ignored, unless `strict`."""
    return _reader(kind, strict)(data)


def load_known(kind: Any, items: Sequence[Json]) -> list[Any]:
    """Read each of `items` as a `kind`, leaving out those of a sort that this release doesn't know."""
    known = []
    for item in items:
        try:
            known.append(load(kind, item))
        except UnknownValueError:
            continue
    return known


def tag_of(kind: Any) -> str:
    """The `type` that marks a member of a union."""
    return str(kind.__dataclass_fields__["type"].default)


@cache
def _reader(kind: Any, strict: bool) -> _Reader:
    """A function that checks JSON against a type and converts it. It is built once for each type."""
    origin, args = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data: data
    if origin is Annotated:
        return _limited(_reader(args[0], strict), [note for note in args if isinstance(note, Limits)])
    if origin in (Union, UnionType):
        return _union(args, strict)
    if origin is Literal:
        return _one_of({value: value for value in args})
    if origin is dict:
        return _mapping(_reader(args[0], strict), _reader(args[1], strict))
    if origin in (list, tuple, Sequence):
        return _sequence(origin, args, strict)
    if dataclasses.is_dataclass(kind):
        return _record(kind, strict)
    if issubclass(kind, Enum):
        return _one_of({member.value: member for member in kind})
    return _scalar(kind)


def _read_child(step: str | int, read: _Reader, data: Json) -> Any:
    """Read a field or an item, adding its name or index to the path of any error."""
    try:
        return read(data)
    except CodecError as error:
        here = f"[{step}]" if isinstance(step, int) else f".{step}"
        raise type(error)(error.problem, here + error.path) from None


_TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}


def _expect(kind: type, data: Json) -> Any:
    if type(data) is not kind:
        raise CodecError(f"expected {_TYPE_NAMES[kind]}, got {data!r:.40}")
    return data


def _scalar(kind: type) -> _Reader:
    if kind is float:
        return lambda data: float(data) if type(data) is int and abs(data) <= 2**53 else _expect(float, data)
    return lambda data: _expect(kind, data)


def _one_of(choices: dict[Any, Any]) -> _Reader:
    by_type_and_value = {(type(value), value): choice for value, choice in choices.items()}

    def read(data: Json) -> Any:
        try:
            return by_type_and_value[type(data), data]
        except (KeyError, TypeError):
            raise UnknownValueError(f"{data!r:.40} is not one of {', '.join(map(str, choices))}") from None

    return read


def _limited(read_value: _Reader, limits: list[Limits]) -> _Reader:
    def read(data: Json) -> Any:
        value = read_value(data)
        size, unit = (value, "") if isinstance(value, int | float) else (len(value), " items")
        for limit in limits:
            if not limit.least <= size <= limit.most:
                raise CodecError(f"expected {limit.least} to {limit.most}{unit}, got {size!r:.40}")
        return value

    return read


def _union(members: tuple[Any, ...], strict: bool) -> _Reader:
    kinds = [kind for kind in members if kind is not NoneType]
    if len(kinds) == 1:
        read = _reader(kinds[0], strict)
    else:
        reader_for = _one_of({tag_of(kind): _reader(kind, strict) for kind in kinds})

        def read(data: Json) -> Any:
            return _read_child("type", reader_for, _expect(dict, data).get("type"))(data)

    if NoneType in members:
        return lambda data: None if data is None else read(data)
    return read


def _mapping(read_key: _Reader, read_item: _Reader) -> _Reader:
    return lambda data: {
        read_key(key): _read_child(key, read_item, item) for key, item in _expect(dict, data).items()
    }


def _sequence(origin: Any, args: tuple[Any, ...], strict: bool) -> _Reader:
    build = tuple if origin is tuple else list
    readers = [_reader(kind, strict) for kind in args if kind is not Ellipsis]
    fixed = origin is tuple and Ellipsis not in args

    def read(data: Json) -> Any:
        items = _expect(list, data)
        if fixed and len(items) != len(readers):
            raise CodecError(f"expected {len(readers)} items, got {len(items)}")
        return build(
            [_read_child(index, readers[index if fixed else 0], item) for index, item in enumerate(items)]
        )

    return read


def _record(kind: Any, strict: bool) -> _Reader:
    hints = get_type_hints(kind, include_extras=True)
    fields = [field for field in dataclasses.fields(kind) if field.init]
    readers = {field.name: _reader(hints[field.name], strict) for field in fields}
    required = {f.name for f in fields if f.default is f.default_factory is dataclasses.MISSING}

    def read(data: Json) -> Any:
        given = _expect(dict, data).keys()
        if missing := required - given:
            raise CodecError("missing", f".{min(missing)}")
        if strict and (unknown := given - kind.__dataclass_fields__.keys()):
            raise CodecError("no such field", f".{min(unknown):.40}")
        return kind(
            **{name: _read_child(name, read, data[name]) for name, read in readers.items() if name in given}
        )

    return read
