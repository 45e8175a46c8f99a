"""The player's unfinished matches, on the server and on this device, and their competitions."""

from collections.abc import Callable
from functools import partial

import flet as ft

from virage_client.api.competition_models import CompetitionSummary
from virage_client.app.context import use_app
from virage_client.app.kept import use_kept_state
from virage_client.connection import OfflineMatches
from virage_client.features.home.my_competitions import current_competitions, my_competitions
from virage_client.features.home.online_matches import use_online_matches
from virage_client.features.lobby.match_list import (
    by_urgency,
    is_offer,
    lookalikes_in,
    match_tile,
    most_urgent,
)
from virage_client.features.lobby.network import unreachable_notice
from virage_client.ui.theme import SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import Tile, column, responsive_columns
from virage_client.ui.widgets.text import heading, text


@ft.component
def MyMatches(wide: bool, on_requests: Callable[[int], None]) -> ft.Control:
    app = use_app()
    t = app.t
    competitions, set_competitions = use_kept_state("competitions", list[CompetitionSummary]())
    online, reachable = use_online_matches(app, on_requests, set_competitions)
    unfolded, set_unfolded = ft.use_state(False)
    declined, set_declined = ft.use_state(frozenset[str]())
    wanted = [match for match in online.matches if not (is_offer(match) and match.id in declined)]
    matches = by_urgency([*wanted, *OfflineMatches(app.device.storage).unfinished()])
    shown = matches if unfolded else most_urgent(matches, 4 if wide else 3)
    tagged = lookalikes_in(shown)
    tiles = [
        match_tile(match, tagged, online.clock_offset, lambda gone: set_declined(declined | {gone}))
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
        my_competitions(app, current_competitions(competitions, app.player.id), wide=wide)
        if app.player
        else None,
        gap=10,
    )
    return ft.Container(listing, padding=ft.Padding(bottom=18 if listing.controls else 0))
