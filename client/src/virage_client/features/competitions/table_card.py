"""One table of a round: who sits at it, and what each has earned."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import flet as ft

from virage_client.api.competition_models import Table, TableSeat
from virage_client.app.context import App
from virage_client.app.navigation import match_route
from virage_client.features.competitions.wording import points_text
from virage_client.i18n.names import shortened
from virage_client.ui.theme import BODY, RADIUS, SMALL
from virage_client.ui.widgets.buttons import IconButton, edge_shadow, tappable
from virage_client.ui.widgets.icons import icon
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import name_text, sentences, text


@dataclass(frozen=True, slots=True)
class Voiding:
    """The organiser's wish to void a match, which they have yet to confirm."""

    match_id: str
    players: str


OnVoid: TypeAlias = Callable[[Voiding], None]


def table_route(table: Table) -> str:
    """The replay if there is one, else the table itself."""
    return f"/history/{table.match_id}" if table.replay else match_route(table.match_id)


def _score(app: App, table: Table, seat: TableSeat) -> str:
    """What the seat has earned or, until then, its team."""
    t = app.t
    if table.status == "finished" and seat.points is not None:
        return t("competition.forfeit") if seat.forfeited else points_text(seat.points, t)
    has_teams = len({each.team for each in table.seats}) < len(table.seats)
    return t("seat.team", number=seat.team + 1) if has_teams else ""


def _link(app: App, table: Table) -> str:
    if table.status != "playing":
        return app.t("result.replay" if table.replay else "result.title")
    seated = app.player is not None and any(seat.player_id == app.player.id for seat in table.seats)
    return app.t("competition.play.short" if seated else "list.watch")


def table_card(
    app: App, title: str, table: Table, names: Mapping[str, str], on_void: OnVoid | None
) -> ft.Control:
    """With `on_void`, the organiser's button for that is beside it."""
    t, palette = app.t, app.palette
    seats = sorted(table.seats, key=lambda seat: (seat.place or 0, seat.team))
    counted, link = table.status == "finished", _link(app, table)
    status = "" if counted else t(f"competition.table.{table.status}")

    def line(seat: TableSeat) -> ft.Control:
        won = counted and seat.place == 1 and not seat.forfeited
        ink = palette.muted if table.status == "void" else palette.ink
        score = _score(app, table, seat)
        return row(
            name_text(names[seat.player_id], BODY, ink, bold=won, expand=True),
            text(score, SMALL, ink if won else palette.muted, bold=won) if score else None,
        )

    caption = " · ".join(filter(None, (title, status)))
    top = row(
        text(
            caption,
            SMALL,
            palette.good if table.status == "playing" else palette.muted,
            bold=True,
            expand=True,
        ),
        text(link, SMALL, palette.info, bold=True),
        icon("next", palette.info, 14),
        gap=2,
    )
    face = ft.Container(
        column(top, *map(line, seats), gap=3),
        padding=ft.Padding(12, 9, 10, 10),
        border_radius=RADIUS,
        ink=True,
    )
    scores = (", ".join(filter(None, (names[seat.player_id], _score(app, table, seat)))) for seat in seats)
    card = tappable(
        face,
        sentences(caption, *scores, link),
        partial(app.go, table_route(table)),
        identifier=f"table-{table.match_id}",
    )
    voiding = Voiding(table.match_id, t.join_list([shortened(names[seat.player_id]) for seat in seats]))
    void = (
        IconButton("block", t("competition.void.name", table=title), partial(on_void, voiding), palette.muted)
        if on_void and table.status != "void"
        else None
    )
    return ft.Container(
        row(grow(card), void, gap=0),
        key=table.match_id,
        bgcolor=palette.panel,
        border_radius=RADIUS,
        shadow=edge_shadow(palette.line, 2),
    )
