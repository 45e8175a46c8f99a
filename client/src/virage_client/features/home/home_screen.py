"""The home screen: the player's matches, a card for each game, and links to the other screens."""

from functools import partial

import flet as ft

from virage_client.api import ApiError, NewMatch
from virage_client.app.context import App, use_app
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import game_ids, game_texts, get_cover
from virage_client.features.account.offer_cards import OfferCard
from virage_client.features.home.my_competitions import competitions_link
from virage_client.features.home.my_matches import MyMatches
from virage_client.features.lobby.pairing_tile import PairingTile
from virage_client.features.lobby.starting import start_on_device, start_online
from virage_client.ui.hooks import AsyncAction, use_async_action, use_task
from virage_client.ui.theme import ASPHALT, BODY, CHALK, MARGIN, RADIUS, SIGNAL, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.art import wordmark
from virage_client.ui.widgets.buttons import Button, IconButton, edge_shadow, tappable
from virage_client.ui.widgets.frame import bottom_bar, centred, scrolling, top_bar, with_overlay
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, equal_row, grow, responsive_columns, row
from virage_client.ui.widgets.text import heading, text

WIDEST = 900
TWO_COLUMNS = 760
_NAV_LINKS = (
    ("ticket", "home.join", "/join"),
    ("globe", "home.tables", "/tables"),
    ("people", "friends.title", "/friends"),
    ("clock", "home.history", "/history"),
    ("trophy", "home.leaderboard", f"/leaderboards/{game_ids()[0]}"),
)


async def quick_game(app: App, game: str) -> None:
    """Start a match against bots: on the server, so that it goes into the history, or on the device if that fails."""
    seats = get_cover(game).quick_seats
    new = NewMatch(game, seats, bots=["standard"] * (seats - 1))
    if app.device.server_url:
        try:
            await start_online(app, new)
        except ApiError as error:
            if not error.passing:
                raise
            app.show_message(app.t("home.fell_back"))
        else:
            return
    await start_on_device(app, new, [app.name or app.t("seat.guest")])


def _game_card(app: App, game: str, width: float, action: AsyncAction) -> ft.Control:
    t, palette = game_texts(game, app.t), app.palette
    title = t("title")
    quick = None if action.busy else partial(action.run, partial(quick_game, app, game))
    tagline = ft.Container(text(t("tagline"), SMALL, palette.muted, lines=2), height=36)
    details = column(
        row(
            grow(column(heading(title, 22), tagline, gap=2)),
            IconButton(
                "book", t("rules.of", game=title), partial(app.go, f"/rules/{game}"), fill=palette.well
            ),
        ),
        equal_row(
            Button(t("home.quick"), quick, "primary", name=t("home.quick.of", game=title), size=BODY),
            Button(
                t("new.title"), partial(app.go, f"/new/{game}"), name=t("home.new.of", game=title), size=BODY
            ),
        ),
        gap=10,
    )
    return ft.Container(
        column(
            cover_picture(game, width, min(width * 0.42, max(width * 0.31, app.height * 0.19))),
            ft.Container(details, padding=ft.Padding(12, 10, 12, 15)),
            gap=0,
        ),
        bgcolor=palette.panel,
        border_radius=RADIUS + 4,
        shadow=edge_shadow(palette.line),
    )


def _with_count(symbol: ft.Control, count: int) -> ft.Control:
    if not count:
        return symbol
    mark = ft.Container(
        text(str(count) if count < 10 else "9+", SMALL - 2, ASPHALT, bold=True, tight=True),
        width=18,
        height=18,
        right=-6,
        top=-7,
        alignment=ft.Alignment.CENTER,
        bgcolor=SIGNAL,
        border_radius=9,
    )
    return ft.Stack([symbol, mark], clip_behavior=ft.ClipBehavior.NONE)


def _nav_buttons(app: App, requests: int, *, on_bar: bool) -> list[ft.Control]:
    ink = CHALK if on_bar else app.palette.ink

    def nav_button(symbol: str, key: str, route: str) -> ft.Control:
        count = requests if route == "/friends" else 0
        parts = (
            _with_count(icon(symbol, ink), count),
            text(app.t(key), SMALL + 1 if on_bar else SMALL - 1, ink, bold=True, lines=1),
        )
        face = ft.Container(
            row(*parts, gap=6) if on_bar else column(*parts, gap=2, centred=True),
            height=TOUCH_SIZE if on_bar else 58,
            expand=not on_bar,
            padding=ft.Padding.symmetric(horizontal=10 if on_bar else 0),
            alignment=ft.Alignment.CENTER,
            border_radius=RADIUS,
            ink=True,
        )
        name = app.t("friends.title.requests", count=count) if count else app.t(key)
        return tappable(face, name, partial(app.go, route))

    return [nav_button(*link) for link in _NAV_LINKS]


@ft.component
def HomeScreen() -> ft.Control:
    app = use_app()
    t, player = app.t, app.player
    action = use_async_action(app.show_error)
    requests, set_requests = ft.use_state(0)
    use_task(app.refresh_player, [])
    width, wide = min(WIDEST, app.width - 2 * MARGIN), app.width >= TWO_COLUMNS
    cards = [_game_card(app, game, (width - MARGIN) / 2 if wide else width, action) for game in game_ids()]
    profile = partial(app.go, f"/players/{player.id}") if player else None
    top = top_bar(
        app.width,
        ft.Container(wordmark(38, CHALK), padding=ft.Padding(left=10)),
        grow(),
        *(_nav_buttons(app, requests, on_bar=True) if wide else ()),
        IconButton("person", t("home.profile", name=app.name), profile, CHALK),
        IconButton("settings", t("settings.title"), partial(app.go, "/settings"), CHALK),
    )
    ways_to_play = column(
        OfferCard("home"),
        responsive_columns([PairingTile(), competitions_link(app)], wide=wide, gap=10)
        if app.device.server_url
        else None,
        responsive_columns(cards, wide=wide, gap=MARGIN),
        gap=MARGIN,
    )
    body = scrolling(
        centred(
            column(MyMatches(wide, set_requests), ways_to_play, gap=0),
            app.width,
            WIDEST,
        )
    )
    foot = None if wide else bottom_bar(row(*_nav_buttons(app, requests, on_bar=False), gap=0), app.palette)
    return with_overlay(app.width, app.height, [top, body, foot], None)
