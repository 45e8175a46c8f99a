"""The screen at `/competitions`: those that the player organises or has entered."""

from functools import partial

import flet as ft

from virage_client.api import ApiError, Client, Page
from virage_client.api.competition_models import CompetitionSummary
from virage_client.app.context import App, use_app
from virage_client.app.kept import use_kept_state
from virage_client.app.navigation import NEW_COMPETITION
from virage_client.app.widgets.list_screen import ListScreen
from virage_client.features.competitions.tiles import competition_tile
from virage_client.features.lobby.network import use_resume_count
from virage_client.ui.hooks import Load, use_task
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import heading


async def _first_pages(api: Client, pages: int) -> Page[CompetitionSummary]:
    so_far = await api.competitions.mine()
    while (pages := pages - 1) and so_far.next_cursor:
        page = await api.competitions.mine(cursor=so_far.next_cursor)
        so_far = Page(so_far.items + page.items, page.next_cursor)
    return so_far


def _section(app: App, title: str, competitions: list[CompetitionSummary]) -> ft.Control | None:
    tiles = [competition_tile(app, competition) for competition in competitions]
    return column(heading(title), *tiles, gap=10) if tiles else None


@ft.component
def CompetitionsScreen() -> ft.Control:
    app = use_app()
    t = app.t
    unread: Page[CompetitionSummary] | ApiError | None = None
    listing, set_listing = use_kept_state("competitions", unread)
    pages, set_pages = use_kept_state("pages", 1)
    attempt, set_attempt = ft.use_state(0)

    async def read() -> None:
        try:
            set_listing(await _first_pages(app.api, pages) if app.player else Page([], None))
        except ApiError as error:
            set_listing(error)

    use_task(read, [pages, attempt, app.player, use_resume_count(app)])
    content: list[ft.Control | None]
    if not isinstance(listing, Page):
        content = [LoadingState(Load(None, listing, lambda: set_attempt(attempt + 1)))]
    else:
        over = [each for each in listing.items if each.status == "finished"]
        content = [
            _section(app, t("competitions.current"), [each for each in listing.items if each not in over]),
            _section(app, t("competitions.past"), over),
            None if listing.items else EmptyState("trophy", t("competitions.none")),
            Button(t("competitions.more"), partial(set_pages, pages + 1), symbol="down")
            if listing.next_cursor
            else None,
            Button(t("competitions.by_code"), partial(app.go, "/join"), "quiet", symbol="ticket"),
        ]
    new = Button(t("competition.new"), partial(app.go, NEW_COMPETITION), "primary", symbol="plus", height=52)
    return ListScreen(t("competitions.title"), *content, footer=new)
