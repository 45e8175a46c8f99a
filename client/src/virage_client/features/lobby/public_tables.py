"""Public tables: those with a free seat, and those to watch."""

import asyncio

import flet as ft

from virage_client.api import ApiError, MatchSummary, Page, Status
from virage_client.app.context import App, use_app
from virage_client.app.widgets.screen import Screen
from virage_client.features.lobby.match_list import by_urgency, lookalikes_in, match_tile
from virage_client.features.lobby.pairing_tile import PairingTile
from virage_client.ui.hooks import Load, use_task
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import heading

REFRESH_SECONDS = 5


async def _first_pages(app: App, pages: int) -> Page[MatchSummary]:
    page = await app.api.matches("public")
    for _ in range(pages - 1):
        if page.next_cursor:
            following = await app.api.matches("public", cursor=page.next_cursor)
            page = Page(page.items + following.items, following.next_cursor)
    return page


def _section(title: str, matches: list[MatchSummary], tagged: frozenset[str]) -> ft.Control | None:
    return (
        column(heading(title), *(match_tile(match, tagged) for match in matches), gap=10) if matches else None
    )


@ft.component
def TablesScreen() -> ft.Control:
    app = use_app()
    t = app.t
    nothing: Page[MatchSummary] | ApiError | None = None
    listing, set_listing = ft.use_state(nothing)
    pages, set_pages = ft.use_state(1)
    attempt, set_attempt = ft.use_state(0)

    async def refresh() -> None:
        while True:
            try:
                set_listing(await _first_pages(app, pages))
            except ApiError as error:
                set_listing(error)
            await asyncio.sleep(REFRESH_SECONDS)

    use_task(refresh, [pages, attempt])
    if not isinstance(listing, Page):
        return Screen(t("tables.title"), LoadingState(Load(None, listing, lambda: set_attempt(attempt + 1))))
    matches = by_urgency(listing.items)
    tagged = lookalikes_in(matches)
    return Screen(
        t("tables.title"),
        PairingTile(),
        _section(t("tables.open"), [match for match in matches if match.status is Status.WAITING], tagged),
        _section(t("tables.playing"), [match for match in matches if match.status is Status.PLAYING], tagged),
        None if matches else EmptyState("globe", t("tables.none")),
        Button(t("tables.more"), lambda: set_pages(pages + 1), "quiet") if listing.next_cursor else None,
        footer=Button(t("new.title"), lambda: app.go("/new"), "primary", symbol="plus"),
    )
