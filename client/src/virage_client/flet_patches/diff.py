"""A faster replacement for the part of Flet's differ that walks an added or removed tree of controls.

Why: Flet's own walk reads every property of every control, at each redraw. This one reads only the properties
that are set.
"""

import dataclasses
import weakref
from collections.abc import Iterator
from typing import Any

from flet.controls.base_control import BaseControl
from flet.controls.object_patch import DiffBuilder


def _branches(item: Any) -> Iterator[Any]:
    """The dataclasses in a value, through any lists and dicts."""
    if isinstance(item, list | dict):
        for part in item.values() if isinstance(item, dict) else item:
            yield from _branches(part)
    elif hasattr(item, "__dataclass_fields__"):
        yield item


def _children(item: Any) -> list[Any]:
    if hasattr(item, "_values"):
        values = [*item._values.values(), *[getattr(item, name) for name in item._structural_fields]]
    else:
        values = [
            getattr(item, field.name) for field in dataclasses.fields(item) if not field.metadata.get("skip")
        ]
    return [
        child for value in values if value and not isinstance(value, _LEAVES) for child in _branches(value)
    ]


_LEAVES = (str, int, float)


class SparseDiffBuilder(DiffBuilder):
    """It handles frozen trees, which are what components draw, and leaves any other to Flet."""

    def _configure_dataclass(
        self, item: Any, parent: Any, frozen: bool, configure_setattr_only: bool = False
    ) -> Iterator[Any]:
        if not getattr(item, "_frozen", False):
            return super()._configure_dataclass(item, parent, frozen, configure_setattr_only)
        if parent is None and hasattr(item, "_parent"):
            parent = item._parent()
        if configure_setattr_only:
            return iter([item] if isinstance(item, BaseControl) else [])
        mounted: list[Any] = []
        _mount(item, parent, mounted)
        return iter(mounted)

    def _removed_controls(self, item: Any, recurse: bool) -> Iterator[Any]:
        if not isinstance(item, BaseControl) or hasattr(item, "__prev_lists"):
            yield from super()._removed_controls(item, recurse)
            return
        if recurse:
            for child in _children(item):
                yield from self._removed_controls(child, recurse)
        yield item


def _mount(item: Any, parent: Any, mounted: list[Any]) -> None:
    if parent:
        item._parent = weakref.ref(parent)
    item._frozen = True
    if isinstance(item, BaseControl):
        item.build()  # type: ignore[no-untyped-call]
        item._before_update_safe()  # type: ignore[no-untyped-call]
        vars(item)["_initialized"] = True
        mounted.append(item)
        parent = item
    for child in _children(item):
        _mount(child, parent, mounted)
