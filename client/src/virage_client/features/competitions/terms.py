"""A competition's game and terms, as its screen, its invitation and its row show them."""

import flet as ft

from virage_client.api.competition_models import Competition
from virage_client.app.context import App
from virage_client.boards.cover_picture import cover_picture
from virage_client.boards.registry import game_ids, game_title, get_board
from virage_client.features.competitions.wording import dotted
from virage_client.i18n.wording import clock_text, rated_label
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.text import text
from virage_engine import codec
from virage_engine.registry import get_game


def game_picture(app: App, game: str) -> ft.Control:
    """For a row. A native app may not have the game yet."""
    return cover_picture(game, 52, 44, 10) if game in game_ids() else icon("trophy", app.palette.ink, 26)


def _options(app: App, competition: Competition) -> list[str]:
    if competition.game not in game_ids():
        return []
    options = codec.load(get_game(competition.game).types.options, competition.options)
    return list(get_board(competition.game, app.look).options_summary(options))


def terms(app: App, competition: Competition) -> ft.Control:
    t = app.t
    parts = (
        game_title(competition.game, t),
        t(f"competition.{competition.format}"),
        t("competition.rounds", count=competition.total_rounds) if competition.total_rounds else "",
        t("competition.tables_of", count=competition.table_size),
        clock_text(competition.turn_seconds, t),
        t("competition.limit.each", time=t.duration(competition.round_seconds))
        if competition.round_seconds
        else "",
        rated_label(competition.rated, t),
        *_options(app, competition),
    )
    return text(dotted(*parts), SMALL, app.palette.muted)
