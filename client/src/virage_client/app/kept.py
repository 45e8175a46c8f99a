"""Hooks for what a screen finds again when Back returns to it. Each `name` must be unique on its screen."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import flet as ft

from virage_client.app.context import use_app
from virage_client.ui.hooks import Load, use_load, use_task

T = TypeVar("T")


def _use_kept() -> dict[str, Any]:
    navigation = use_app().navigation
    # Fixed on mounting, since a screen may be drawn once more after the player has left it.
    return ft.use_memo(lambda: navigation.visit.kept, [])


def use_kept_state(name: str, initial: T) -> tuple[T, Callable[[T], None]]:
    """Like `ft.use_state`, but after Back it starts from its last value."""
    kept = _use_kept()
    value, set_value = ft.use_state(kept.get(name, initial))
    kept[name] = value
    return value, set_value


def use_kept_load(name: str, fetch: Callable[[], Awaitable[T]], dependencies: Sequence[object]) -> Load[T]:
    """Like `use_load`, but after Back it has its last answer at once, and doesn't ask again."""
    kept = _use_kept()
    asked, answer = kept.get(name, (None, None))
    load = use_load(fetch, dependencies, known=answer if asked == dependencies else None)
    kept[name] = (dependencies, load.value)
    return load


def use_kept_scroll(column: ft.Column) -> None:
    """After Back, scroll `column` to where it was. Its content must be kept too, so as to be there at once."""
    kept, route = _use_kept(), use_app().navigation.current

    def keep(event: ft.OnScrollEvent) -> None:
        kept["scroll"] = (route, event.pixels)

    async def restore() -> None:
        scrolled_at, offset = kept.get("scroll", (route, 0))
        # A new filter starts at the top. An offset is negative while a list is pulled down past its top.
        if scrolled_at == route and offset > 0:
            await column.scroll_to(offset)

    column.on_scroll = keep
    use_task(restore, [])
