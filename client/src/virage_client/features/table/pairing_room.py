"""The waiting room of a table that quick pairing opened."""

import asyncio
from contextlib import suppress
from functools import partial

import flet as ft

from virage_client.api import ApiError, Match, Status
from virage_client.app.context import App, use_app
from virage_client.app.navigation import HOME, match_route, same_screen
from virage_client.app.widgets.screen import Screen
from virage_client.boards.registry import game_title, get_board
from virage_client.connection import Link
from virage_client.features.account.offer_cards import OfferCard
from virage_client.features.lobby.rules import RulesSheet
from virage_client.features.lobby.seat_list import SeatList
from virage_client.features.lobby.seating import settings_summary
from virage_client.features.table.playback import Playback
from virage_client.i18n.results import has_teams
from virage_client.ui.hooks import use_async_action, use_task
from virage_client.ui.theme import CHALK, SMALL
from virage_client.ui.widgets.banner import banner
from virage_client.ui.widgets.buttons import Button, IconButton
from virage_client.ui.widgets.layout import Panel, equal_row, row
from virage_client.ui.widgets.text import live_region, text

BOTS_AFTER_SECONDS = 12
SLOW_CLOCK_SECONDS = 3_600
"""From this clock on, players needn't be at the table when it starts."""


def _is_slow(match: Match) -> bool:
    return (match.turn_seconds or 0) >= SLOW_CLOCK_SECONDS


@ft.component
def _StartingLights() -> ft.Control:
    """They light in turn, once a second. A spinner would keep the CPU busy."""
    look = use_app().look
    lit, set_lit = ft.use_state(1)

    async def cycle() -> None:
        while not look.reduced_motion:
            await asyncio.sleep(1)
            set_lit(lambda lit: lit % 5 + 1)

    use_task(cycle, [look.reduced_motion])
    colours = (look.palette.primary if index < lit else look.palette.line for index in range(5))
    return row(*(ft.Container(width=20, height=20, border_radius=10, bgcolor=colour) for colour in colours))


async def _give_up_seat(app: App, playback: Playback) -> None:
    """For a player who has gone to another screen, and would keep strangers waiting on a short clock."""
    match = playback.match
    if match is None or match.status is not Status.WAITING or match.you is None or _is_slow(match):
        return
    if not same_screen(app.navigation.current, match_route(match.id)):
        with suppress(ApiError):
            await playback.connection.leave()


@ft.component
def PairingRoom(playback: Playback, match: Match) -> ft.Control:
    app = use_app()
    t, muted, action = app.t, app.palette.muted, use_async_action(app.show_error)
    reading, set_reading = ft.use_state(False)
    quiet, set_quiet = ft.use_state(False)
    left = ft.use_ref(False)

    async def wait() -> None:
        await asyncio.sleep(BOTS_AFTER_SECONDS)
        set_quiet(True)

    async def leave(route: str) -> None:
        await playback.connection.leave()
        left.current = True
        app.go(HOME)
        app.go(route)

    async def on_unmounted() -> None:
        if not left.current:
            await _give_up_seat(app, playback)

    use_task(wait, [])
    ft.on_unmounted(on_unmounted)
    looking = "pair.looking.teams" if has_teams(match.seats) else "pair.looking"
    bots = Button(t("waiting.start"), partial(action.run, playback.connection.start), "primary", symbol="bot")
    return Screen(
        game_title(match.game, t),
        banner("offline", t("link.lost")) if playback.link is Link.LOST else None,
        Panel(
            _StartingLights(),
            live_region(text(t("pair.quiet" if quiet else "pair.go" if _is_slow(match) else "pair.stay"))),
            bots if quiet else None,
            text(t("waiting.start.unrated"), SMALL, muted) if quiet and match.rated else None,
            title=t(looking, count=sum(seat.empty for seat in match.seats)),
        ),
        Panel(
            SeatList(
                match.game,
                match.seats,
                match.you,
                on_sit=lambda seat: action.run(lambda: app.api.join(match.id, seat=seat)),
            ),
            text(settings_summary(get_board(match.game, app.look), match.options, match, t), SMALL, muted),
            title=t("join.at_table"),
        ),
        OfferCard("waiting") if _is_slow(match) else None,
        actions=[IconButton("book", t("rules"), lambda: set_reading(True), CHALK)],
        footer=equal_row(
            Button(t("waiting.leave"), partial(action.run, partial(leave, HOME)), "danger"),
            Button(
                t("pair.change"), partial(action.run, partial(leave, "/pair")), name=t("pair.change.name")
            ),
        ),
        overlay=RulesSheet(match.game, lambda: set_reading(False)) if reading else None,
    )
