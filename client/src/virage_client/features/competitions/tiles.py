"""A competition's row in a list."""

from datetime import datetime
from functools import partial

import flet as ft

from virage_client.api.competition_models import CompetitionSummary
from virage_client.app.context import App
from virage_client.app.navigation import competition_route
from virage_client.features.competitions.terms import game_picture
from virage_client.features.competitions.wording import dotted, progress_text, round_end_text
from virage_client.ui.widgets.layout import Tile


def competition_tile(app: App, competition: CompetitionSummary) -> ft.Control:
    t, status, now = app.t, competition.your_status, datetime.now().astimezone()
    organises = app.player is not None and app.player.id == competition.organiser.player_id
    parts = (
        progress_text(competition, now, t),
        round_end_text(competition, now, t) or t("competition.entrants.count", count=competition.entrants),
        t("competition.you.organise") if organises else "",
        t("competition.you.play") if competition.your_match else "",
        t(f"competition.{status}") if status in ("withdrawn", "removed") else "",
    )
    tile = Tile(
        competition.name,
        dotted(*parts),
        partial(app.go, competition_route(competition.id)),
        name=", ".join(filter(None, (competition.name, *parts))),
        leading=game_picture(app, competition.game),
    )
    return ft.Container(tile, key=competition.id)
