"""The player's unfinished matches, on the server and on this device."""

import asyncio
import time
from functools import partial

import flet as ft

from virage_client.api import ApiError
from virage_client.api.http import WAIT_SECONDS
from virage_client.app.context import App, use_app
from virage_client.connection import OfflineMatches
from virage_client.device import Device
from virage_client.device.known_matches import MOST_KEPT, KnownMatches, MatchListing, clock_offset
from virage_client.features.lobby.creation import Creations
from virage_client.features.lobby.match_list import by_urgency, is_rematch_offer, match_tile
from virage_client.features.lobby.network import RETRY_SECONDS, unreachable_notice, use_resume_count
from virage_client.ui.hooks import use_task
from virage_client.ui.theme import SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import Tile, column, responsive_columns
from virage_client.ui.widgets.text import heading, text

REFRESH_SECONDS = (4, WAIT_SECONDS)
"""The shortest and longest wait before the lists are read again, unless a turn comes. It grows with time."""


async def read_online_matches(device: Device, player_id: str) -> MatchListing:
    """The player's matches and the rematches on offer. The matches are kept, for when there is no network."""
    creations = Creations(device)
    await creations.withdraw()
    page, offers = await asyncio.gather(device.api.matches(limit=MOST_KEPT), device.api.rematch_offers())
    offset, joined = clock_offset(page.server_time), {match.id for match in page.items}
    KnownMatches(device.storage, player_id).write(page.items, offset)
    creations.accept_unanswered()
    offers = [offer for offer in offers if is_rematch_offer(offer) and offer.id not in joined]
    return MatchListing([*offers, *page.items], offset)


def use_online_matches(app: App) -> tuple[MatchListing, bool]:
    """The player's matches on the server, and whether it answers. If not, they are the last that were known."""
    nothing: MatchListing | None = MatchListing()
    listing, set_listing = ft.use_state(nothing)
    player = app.player

    async def follow() -> None:
        tag, since, (least, most) = None, time.monotonic(), REFRESH_SECONDS
        while player:
            try:
                tag = (
                    await app.api.turns(tag, min(most, max(least, int(time.monotonic() - since) // 20)))
                ).tag
                set_listing(await read_online_matches(app.device, player.id))
            except ApiError:
                tag = None
                set_listing(None)
                await asyncio.sleep(RETRY_SECONDS)

    # A request from before the phone slept may hang on a dead socket.
    use_task(follow, [player, use_resume_count(app)])
    if player is None:
        return MatchListing(), True
    return listing or KnownMatches(app.device.storage, player.id).read(), listing is not None


@ft.component
def MyMatches(wide: bool) -> ft.Control:
    app = use_app()
    t = app.t
    online, reachable = use_online_matches(app)
    unfolded, set_unfolded = ft.use_state(False)
    declined, set_declined = ft.use_state(frozenset[str]())
    wanted = [match for match in online.matches if not (is_rematch_offer(match) and match.id in declined)]
    matches = by_urgency([*wanted, *OfflineMatches(app.device.storage).unfinished()])
    shown = matches if unfolded else matches[: 4 if wide else 3]
    tiles = [
        match_tile(match, online.clock_offset, lambda gone: set_declined(declined | {gone}))
        for match in shown
    ]
    hidden = len(matches) - len(shown)
    choose_server = Tile(t("server.title"), t("server.note"), partial(app.go, "/settings"))
    more = Button(t("home.more", count=hidden), lambda: set_unfolded(True), "quiet", height=TOUCH_SIZE)
    listing = column(
        None if reachable else unreachable_notice(app),
        None if app.device.server_url else choose_server,
        heading(t("home.mine")) if matches else None,
        text(t("home.last_known"), SMALL, app.palette.muted) if wanted and not reachable else None,
        responsive_columns(tiles, wide=wide, gap=10) if shown else None,
        more if hidden else None,
        gap=10,
    )
    return ft.Container(listing, padding=ft.Padding(bottom=18 if listing.controls else 0))
