"""The player's unfinished matches, on the server and on this device."""

import asyncio
import time
from contextlib import suppress
from functools import partial

import flet as ft

from virage_client.api import ApiError, MatchSummary
from virage_client.app.context import App, use_app
from virage_client.connection import OfflineMatches
from virage_client.features.lobby.match_list import by_urgency, is_rematch_offer, match_tile
from virage_client.ui.hooks import use_task
from virage_client.ui.theme import SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import Tile, column, responsive_columns, row
from virage_client.ui.widgets.text import heading, live_region, text

MOST_LISTED = 100
RETRY_SECONDS = 5
OFFER_SECONDS = (4, 60)
"""The shortest and longest pause between two checks for a rematch offer. The pause grows with time."""


def use_resume_count(app: App) -> int:
    """How many times the app has resumed. As a task's dependency, it restarts the task after a sleep."""
    count, set_count = ft.use_state(0)
    stop = ft.use_memo(lambda: app.device.host.resumed.add(lambda _: set_count(lambda count: count + 1)), [])
    ft.on_unmounted(stop)
    return count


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

    # A request from before the phone slept may hang on a dead socket.
    use_task(follow, [app.player, use_resume_count(app)])
    return matches, reachable


def use_offers(app: App) -> list[MatchSummary]:
    """The rematches that the player is invited to, kept up to date."""
    offers, set_offers = ft.use_state(list[MatchSummary]())

    async def follow() -> None:
        since, (least, most) = time.monotonic(), OFFER_SECONDS
        while app.player:
            with suppress(ApiError):  # `use_my_matches` reports the failure.
                set_offers([match for match in await app.api.rematch_offers() if is_rematch_offer(match)])
            await asyncio.sleep(min(most, max(least, (time.monotonic() - since) / 20)))
        set_offers([])

    use_task(follow, [app.player, use_resume_count(app)])
    return offers


@ft.component
def MyMatches(wide: bool) -> ft.Control:
    app = use_app()
    t, muted = app.t, app.palette.muted
    online, reachable = use_my_matches(app)
    unfolded, set_unfolded = ft.use_state(False)
    declined, set_declined = ft.use_state(frozenset[str]())
    answered = declined | {match.id for match in online}
    offers = [offer for offer in use_offers(app) if offer.id not in answered]
    matches = by_urgency([*offers, *online, *OfflineMatches(app.device.storage).unfinished()])
    shown = matches if unfolded else matches[: 4 if wide else 3]
    tiles = [match_tile(app, match, lambda gone: set_declined(declined | {gone})) for match in shown]
    hidden = len(matches) - len(shown)
    offline_notice = live_region(
        row(icon("offline", muted), text(t("home.unreachable"), SMALL, muted, expand=True))
    )
    choose_server = Tile(t("server.title"), t("server.note"), partial(app.go, "/settings"))
    more = Button(t("home.more", count=hidden), lambda: set_unfolded(True), "quiet", height=TOUCH_SIZE)
    listing = column(
        None if reachable else offline_notice,
        None if app.device.server_url else choose_server,
        heading(t("home.mine")) if matches else None,
        responsive_columns(tiles, wide=wide, gap=10) if shown else None,
        more if hidden else None,
        gap=10,
    )
    return ft.Container(listing, padding=ft.Padding(bottom=18 if listing.controls else 0))
