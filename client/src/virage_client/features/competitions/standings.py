"""The standings, or before the start the list of entrants."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from virage_client.api.competition_models import Competition, Standing
from virage_client.app.context import use_app
from virage_client.app.kept import use_kept_state
from virage_client.features.competitions.wording import has_results, number_text, points_text, record_text
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, BODY, MEDALS, RADIUS, SIGNAL, SMALL, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Button, edge_shadow, tappable
from virage_client.ui.widgets.layout import column, grow, row, tag
from virage_client.ui.widgets.text import display_text, name_text, text

PAGE = 20


def first_and_own(standings: Sequence[Standing], most: int, player_id: str | None) -> list[Standing]:
    """The first so many, and the player however far down they are."""
    return [each for at, each in enumerate(standings) if at < most or each.player_id == player_id]


@memoised
def _Line(
    look: Look, standing: Standing, name: str, ranked: bool, own: bool, on_tap: Callable[[str], None]
) -> ft.Control:
    t, palette = look.t, look.palette
    active, record = standing.status == "active", record_text(standing, t)
    medal = MEDALS.get(standing.place) if active and standing.points else None
    place = ft.Container(
        display_text(str(standing.place) if active else "–", 16, ASPHALT if medal else palette.muted),
        width=36,
        height=36,
        alignment=ft.Alignment.CENTER,
        bgcolor=medal,
        border_radius=18,
    )
    words = column(
        name_text(name, BODY + 1, None if active else palette.muted, bold=True),
        text(record, SMALL, palette.muted) if record else None,
        gap=0,
    )
    face = ft.Container(
        row(
            place if ranked else ft.Container(height=TOUCH_SIZE - 12),
            grow(words),
            tag(t("seat.you"), SIGNAL, ASPHALT) if own else None,
            display_text(number_text(standing.points, t), 20) if ranked else None,
        ),
        padding=ft.Padding(8, 6, 14, 6),
        bgcolor=palette.panel,
        border_radius=RADIUS,
        shadow=edge_shadow(palette.line, 2),
        ink=True,
    )
    parts = (
        t.ordinal(standing.place) if ranked and active else "",
        name,
        t("seat.you") if own else "",
        points_text(standing.points, t) if ranked else "",
        record,
    )
    label, player_id = ", ".join(filter(None, parts)), standing.player_id
    return tappable(face, label, partial(on_tap, player_id), identifier=f"entrant-{player_id}")


@ft.component
def Standings(
    competition: Competition, names: Mapping[str, str], on_tap: Callable[[str], None]
) -> ft.Control:
    """`on_tap` takes a player's id. It must not change between redraws, or every line is redrawn."""
    app = use_app()
    look, me = app.look, app.player.id if app.player else None
    most, set_most = use_kept_state("entrants shown", PAGE)
    shown, ranked = first_and_own(competition.standings, most, me), has_results(competition)
    hidden = len(competition.standings) - len(shown)
    lines = (
        ft.Container(
            _Line(look, each, names[each.player_id], ranked, each.player_id == me, on_tap), key=each.player_id
        )
        for each in shown
    )
    more = Button(
        look.t("competition.more.entrants", count=hidden), partial(set_most, most + 2 * PAGE), "quiet"
    )
    return column(*lines, more if hidden else None, gap=7)
