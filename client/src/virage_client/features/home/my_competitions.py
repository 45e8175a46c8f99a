"""The competitions that the player is part of, and the way to all of them."""

from collections.abc import Iterable, Sequence
from functools import partial

import flet as ft

from virage_client.api.competition_models import CompetitionSummary
from virage_client.app.context import App
from virage_client.app.navigation import COMPETITIONS
from virage_client.features.competitions.tiles import competition_tile
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import Tile, column, responsive_columns
from virage_client.ui.widgets.text import heading

MOST_SHOWN = 4


def current_competitions(mine: Iterable[CompetitionSummary], player_id: str) -> list[CompetitionSummary]:
    """Those that are not over and that the player has not left. Any with a match to play come first."""
    current = (
        each
        for each in mine
        if each.status != "finished"
        and (each.your_status == "active" or each.organiser.player_id == player_id)
    )
    return sorted(current, key=lambda each: each.your_match is None)[:MOST_SHOWN]


def my_competitions(app: App, competitions: Sequence[CompetitionSummary], *, wide: bool) -> ft.Control | None:
    tiles = [competition_tile(app, competition) for competition in competitions]
    if not tiles:
        return None
    return column(heading(app.t("competitions.mine")), responsive_columns(tiles, wide=wide, gap=10), gap=10)


def competitions_link(app: App) -> ft.Control:
    t, symbol = app.t, icon("podium", app.palette.ink, 26)
    return Tile(
        t("competitions.title"), t("competitions.note"), partial(app.go, COMPETITIONS), leading=symbol
    )
