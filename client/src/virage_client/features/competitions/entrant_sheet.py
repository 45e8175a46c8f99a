"""The sheet about one entrant: their figures, and each of their tables."""

from functools import partial

import flet as ft

from virage_client.api.competition_models import Competition, Round, Standing
from virage_client.app.context import use_app
from virage_client.app.navigation import player_route
from virage_client.app.widgets.sheet import Sheet
from virage_client.features.competitions.live import use_part
from virage_client.features.competitions.rounds import PAGE
from virage_client.features.competitions.table_card import OnVoid, table_card
from virage_client.features.competitions.wording import (
    has_results,
    names_in,
    number_text,
    points_text,
    record_text,
)
from virage_client.i18n.names import shortened
from virage_client.ui.theme import BODY, SMALL
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.layout import column, equal_row
from virage_client.ui.widgets.placeholders import LoadingState
from virage_client.ui.widgets.text import text

_LONGEST_TITLE = 32


@ft.component
def EntrantSheet(
    competition: Competition,
    entrant: Standing,
    on_close: Action,
    on_remove: Action | None,
    on_void: OnVoid | None,
) -> ft.Control:
    app = use_app()
    t, muted, player_id = app.t, app.palette.muted, entrant.player_id
    most, set_most = ft.use_state(PAGE)

    load = use_part(app, competition, player_id=player_id)
    names = names_in(competition, t) | (names_in(load.value, t) if load.value else {})
    rounds = [each for each in reversed(load.value.rounds if load.value else []) if each.tables or each.byes]

    def entry(played: Round) -> ft.Control:
        title = t("competition.round", round=played.number)
        if played.tables:
            return table_card(app, title, played.tables[0], names, on_void)
        return text(t("competition.bye", round=played.number), SMALL, muted, bold=True, centred=True)

    ranked = has_results(competition) and entrant.status == "active"
    record = record_text(entrant, t)
    figures = column(
        text(f"{t.ordinal(entrant.place)} · {points_text(entrant.points, t)}", BODY + 1, bold=True)
        if ranked
        else None,
        text(record, SMALL, muted) if record else None,
        text(t("competition.opponents", points=number_text(entrant.opponents_points, t)), SMALL, muted)
        if entrant.played
        else None,
        gap=2,
    )
    profile = partial(app.go, player_route(player_id, competition.game)) if entrant.name else None
    return Sheet(
        shortened(names[player_id], _LONGEST_TITLE),
        on_close,
        figures if figures.controls else None,
        LoadingState(load) if load.value is None and competition.round else None,
        *map(entry, rounds[:most]),
        Button(t("competition.earlier"), partial(set_most, most + 2 * PAGE), "quiet")
        if len(rounds) > most
        else None,
        footer=equal_row(
            Button(t("competition.profile"), profile, symbol="person"),
            Button(t("competition.remove"), on_remove, "danger") if on_remove else None,
        ),
        tall=competition.round > 0,
    )
