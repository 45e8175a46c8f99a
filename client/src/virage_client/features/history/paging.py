"""Loads a list one page at a time."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import flet as ft

from virage_client.api import Page
from virage_client.app.context import use_app
from virage_client.app.kept import use_kept_load, use_kept_state
from virage_client.ui.hooks import Load, use_async_action
from virage_client.ui.widgets.buttons import Button

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Pages(Generic[T]):
    first: Load[Page[T]]
    items: list[T]
    more: ft.Control | None
    """The button that fetches the next page, while there is one."""


def use_pages(
    fetch: Callable[[str | None], Awaitable[Page[T]]], more_label: str, dependencies: Sequence[object]
) -> Pages[T]:
    """Load the first page, and more on request. `fetch` takes a cursor. A page that fails leaves the earlier ones.

    Back finds the pages again, for one list on a screen.
    """
    action = use_async_action(use_app().show_error)
    first = use_kept_load("first page", lambda: fetch(None), dependencies)
    nothing: tuple[Page[T] | None, Page[T] | None] = (None, None)
    (grown_from, grown), set_grown = use_kept_state("pages", nothing)
    so_far = grown if grown_from is first.value else first.value
    if so_far is None:
        return Pages(first, [], None)

    async def fetch_next() -> None:
        page = await fetch(so_far.next_cursor)
        set_grown((first.value, Page(so_far.items + page.items, page.next_cursor)))

    more = Button(more_label, None if action.busy else lambda: action.run(fetch_next), symbol="down")
    return Pages(first, so_far.items, more if so_far.next_cursor else None)
