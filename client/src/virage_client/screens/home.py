"""Home: the matches under way, a box for each game, and the ways to other people's tables."""

import asyncio
from functools import partial

import flet as ft

from virage_client.api import ApiError, MatchSummary, NewMatch
from virage_client.boards.registry import GAME_IDS, game_texts, get_cover
from virage_client.connection import OfflineMatches
from virage_client.context import App, use_app
from virage_client.hooks import Errand, use_errand, use_task
from virage_client.screens.cover import cover_picture
from virage_client.screens.match_list import by_urgency, match_tile
from virage_client.theme import BODY, CHALK, MARGIN, RADIUS, SMALL
from virage_client.trail import match_route
from virage_client.widgets.art import wordmark
from virage_client.widgets.buttons import Action, Button, IconButton, edge, tappable
from virage_client.widgets.icons import icon
from virage_client.widgets.layout import abreast, column, grow, row
from virage_client.widgets.screen import bar, centred, layered, scrolling
from virage_client.widgets.text import announced, heading, text

WIDEST = 900
TWO_COLUMNS = 700
FIRST_FEW = 3
MOST_LISTED = 100
RETRY_SECONDS = 5


async def quick_game(app: App, game: str) -> None:
    """On the server, so that it goes into the history; on the device if the server can't be reached."""
    seats = get_cover(game).quick_seats
    new = NewMatch(game, seats, bots=["standard"] * (seats - 1))
    if app.device.server_url:
        try:
            app.go(match_route((await app.online(lambda api: api.create_match(new))).id))
        except ApiError as error:
            if not error.passing:
                raise
            app.say(app.t("home.fell_back"))
        else:
            return
    app.go(match_route(OfflineMatches(app.device.storage).create(new, [app.name or app.t("seat.guest")])))


def use_my_matches(app: App) -> tuple[list[MatchSummary], bool]:
    """The player's matches on the server, kept up to date, and whether the server answers."""
    matches, set_matches = ft.use_state(list[MatchSummary]())
    reachable, set_reachable = ft.use_state(True)

    async def follow() -> None:
        tag = None
        while app.player:
            try:
                tag = (await app.api.turns(tag)).tag
                set_matches((await app.api.matches(limit=MOST_LISTED)).items)
                set_reachable(True)
            except ApiError as error:
                if error.code == "unauthenticated":
                    app.forget_player()
                    break
                tag = None
                set_reachable(False)
                await asyncio.sleep(RETRY_SECONDS)
        set_matches([])

    use_task(follow, [app.player])
    return matches, reachable


def _box(app: App, game: str, width: float, errand: Errand) -> ft.Control:
    t, palette = game_texts(game, app.t), app.palette
    title = t("title")
    quick = None if errand.busy else partial(errand.run, partial(quick_game, app, game))
    lid = column(
        row(
            grow(column(heading(title, 22), text(t("tagline"), SMALL, palette.muted, lines=2), gap=2)),
            IconButton(
                "book", t("rules.of", game=title), partial(app.go, f"/rules/{game}"), fill=palette.well
            ),
        ),
        abreast(
            Button(t("home.quick"), quick, "primary", name=t("home.quick.of", game=title), size=BODY),
            Button(
                t("new.title"), partial(app.go, f"/new/{game}"), name=t("home.new.of", game=title), size=BODY
            ),
        ),
        gap=10,
    )
    return ft.Container(
        column(
            cover_picture(game, width, min(width * 0.42, max(96, app.height * 0.19))),
            ft.Container(lid, padding=ft.Padding(12, 10, 12, 15)),
            gap=0,
        ),
        bgcolor=palette.panel,
        border_radius=RADIUS + 4,
        shadow=edge(palette.line),
    )


def _signpost(app: App, symbol: str, label: str, on_tap: Action) -> ft.Control:
    face = ft.Container(
        column(
            icon(symbol, app.palette.ink), text(label, SMALL - 1, bold=True, lines=1), gap=2, centred=True
        ),
        height=58,
        alignment=ft.Alignment.CENTER,
        ink=True,
    )
    return tappable(face, label, on_tap)


def _signposts(app: App) -> ft.Control:
    posts = [
        ("ticket", "home.join", "/join"),
        ("globe", "home.tables", "/tables"),
        ("clock", "home.history", "/history"),
        ("trophy", "home.leaderboard", f"/leaderboards/{GAME_IDS[0]}"),
    ]
    line = abreast(
        *(_signpost(app, symbol, app.t(key), partial(app.go, route)) for symbol, key, route in posts)
    )
    line.spacing = 0
    return ft.Container(
        line,
        padding=ft.Padding.symmetric(horizontal=max(0, (app.width - 560) / 2)),
        bgcolor=app.palette.panel,
        border=ft.Border(top=ft.BorderSide(1, app.palette.line)),
    )


@ft.component
def MyMatches() -> ft.Control:
    app = use_app()
    t, muted = app.t, app.palette.muted
    online, reachable = use_my_matches(app)
    unfolded, set_unfolded = ft.use_state(False)
    matches = by_urgency([*online, *OfflineMatches(app.device.storage).unfinished()])
    shown = matches if unfolded else matches[:FIRST_FEW]
    hidden = len(matches) - len(shown)
    cut_off = announced(row(icon("offline", muted), text(t("home.unreachable"), SMALL, muted, expand=True)))
    listing = column(
        None if reachable else cut_off,
        heading(t("home.mine")) if matches else None,
        *(match_tile(app, match) for match in shown),
        Button(t("home.more", count=hidden), lambda: set_unfolded(True), "quiet", height=44)
        if hidden
        else None,
        gap=10,
    )
    return ft.Container(listing, padding=ft.Padding(bottom=18 if listing.controls else 0))


@ft.component
def HomeScreen() -> ft.Control:
    app = use_app()
    t, player = app.t, app.player
    errand = use_errand(app.complain)
    width, wide = min(WIDEST, app.width - 2 * MARGIN), app.width >= TWO_COLUMNS
    boxes = [_box(app, game, (width - MARGIN) / 2 if wide else width, errand) for game in GAME_IDS]
    shelf = row(*map(grow, boxes), gap=MARGIN) if wide else column(*boxes, gap=MARGIN)
    profile = partial(app.go, f"/players/{player.id}") if player else None
    top = bar(
        app.width,
        ft.Container(wordmark(38, CHALK), padding=ft.Padding(left=10)),
        grow(),
        IconButton("person", t("home.profile", name=app.name), profile, CHALK),
        IconButton("settings", t("settings.title"), partial(app.go, "/settings"), CHALK),
    )
    body = scrolling(centred(column(MyMatches(), shelf, gap=0), app.width, WIDEST))
    return layered(app.width, app.height, [top, body, _signposts(app)], None)
