"""The difference between two views, so that a frame stores only what its move changed.

A patch is the new value, or `{"~": {key: patch}}` for some fields of an object or some items of a list.
"""

from collections.abc import Callable, Sequence
from dataclasses import is_dataclass
from functools import cache
from itertools import compress, count
from operator import attrgetter, ne
from typing import Any

from virage_engine.codec import Json

_EDITS = "~"
_SEQUENCES = (list, tuple)


def patch_between(old: Any, new: Any) -> Any:
    """`old` and `new` are the engine's values."""
    if type(new) is not type(old):
        return new
    if fields := _fields(new.__class__):
        names, values_of = fields
        return _edits(names, values_of(old), values_of(new))
    # A list of plain values is shorter whole than as edits.
    if isinstance(new, _SEQUENCES) and new and len(old) == len(new) and is_dataclass(new[0]):
        return _edits(range(len(new)), old, new)
    return new


def patched(old: Json, patch: Json) -> Json:
    """`old` is left as it was, and shares with the result whatever didn't change."""
    if type(patch) is not dict or _EDITS not in patch:
        return patch
    new = old.copy()
    for name, edit in patch[_EDITS].items():
        key = int(name) if type(old) is list else name
        new[key] = patched(old[key], edit)
    return new


def _edits(keys: Sequence[str | int], old: Sequence[Any], new: Sequence[Any]) -> dict[str, Any]:
    return {
        _EDITS: {keys[at]: patch_between(old[at], new[at]) for at in compress(count(), map(ne, old, new))}
    }


@cache
def _fields(kind: type) -> tuple[list[str], Callable[[Any], Sequence[Any]]] | None:
    """For a dataclass with several fields: their names, and a function that gets them all at once."""
    names = list(getattr(kind, "__dataclass_fields__", ()))
    return (names, attrgetter(*names)) if len(names) > 1 else None
