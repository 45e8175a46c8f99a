"""The running score, on a result and in the waiting room of a rematch."""

from collections.abc import Sequence

import flet as ft

from virage_client.api import Seat, Series
from virage_client.app.context import App
from virage_client.i18n.results import has_teams, sides
from virage_client.i18n.texts import Texts
from virage_client.ui.theme import BODY, SMALL
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import labelled, text

MOST_LISTED = 3
"""At a larger table, those with no win are left out."""


def scores_text(series: Series, seats: Sequence[Seat], names: Sequence[str], t: Texts) -> str:
    """Each side's wins, the leader first, as in "Zoé: 2 · Léo: 1". A team has a line to itself."""
    ranked = sorted(sides(seats), key=lambda side: -series.wins[side[0]])
    if len(ranked) > MOST_LISTED:
        ranked = [side for side in ranked if series.wins[side[0]]]
    return ("\n" if has_teams(seats) else " · ").join(
        t("series.wins", names=t.join_list([names[seat] for seat in side]), wins=series.wins[side[0]])
        for side in ranked
    )


def running_score(app: App, series: Series, seats: Sequence[Seat], names: Sequence[str]) -> ft.Control:
    t, palette = app.t, app.palette
    title, scores = t("series.title", count=series.played), scores_text(series, seats, names, t)
    words = column(text(title, SMALL, palette.muted), text(scores, BODY, bold=True), gap=0)
    plate = ft.Container(
        row(icon("trophy", palette.ink), grow(words), gap=12),
        padding=ft.Padding.symmetric(horizontal=12, vertical=6),
        border=ft.Border.all(1.5, palette.line),
        border_radius=10,
    )
    return labelled(f"{title}. {scores}", plate)
