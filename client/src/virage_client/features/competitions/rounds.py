"""The tables of one round at a time."""

from functools import partial

import flet as ft

from virage_client.api.competition_models import Competition, Round, Table
from virage_client.app.context import use_app
from virage_client.app.kept import use_kept_state
from virage_client.features.competitions.live import use_part
from virage_client.features.competitions.table_card import OnVoid, table_card
from virage_client.features.competitions.wording import names_in
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import Pager
from virage_client.ui.widgets.layout import column
from virage_client.ui.widgets.placeholders import LoadingState
from virage_client.ui.widgets.text import text

PAGE = 10


def in_order_of_interest(shown: Round, player_id: str | None) -> list[tuple[int, Table]]:
    """The tables with their numbers: the player's own, then those that the round is waiting for."""

    def interest(numbered: tuple[int, Table]) -> tuple[bool, bool]:
        _, table = numbered
        return all(seat.player_id != player_id for seat in table.seats), table.status != "playing"

    return sorted(enumerate(shown.tables, 1), key=interest)


@ft.component
def Rounds(competition: Competition, on_void: OnVoid | None) -> ft.Control:
    app = use_app()
    t, latest = app.t, competition.round
    follow_latest: int | None = None
    chosen, choose = use_kept_state("round", follow_latest)
    most, set_most = use_kept_state("tables shown", PAGE)
    number = chosen or latest

    def turn_to(wanted: int) -> None:
        choose(None if wanted == latest else wanted)
        set_most(PAGE)

    load = use_part(app, competition, round_number=chosen)
    pager = Pager(
        t("competition.round", round=number),
        (t("competition.round.previous"), partial(turn_to, number - 1) if number > 1 else None),
        (t("competition.round.next"), partial(turn_to, number + 1) if number < latest else None),
    )
    if load.value is None:
        return column(pager, LoadingState(load))
    shown, names = load.value.rounds[-1], names_in(load.value, t)
    tables = in_order_of_interest(shown, app.player.id if app.player else None)
    byes, hidden = [names[each] for each in shown.byes], len(tables) - most
    return column(
        pager,
        text(t("competition.sit_out", names=t.join_list(byes), count=len(byes)), SMALL, app.palette.muted)
        if byes
        else None,
        *(
            table_card(app, t("competition.table", number=at), table, names, on_void)
            for at, table in tables[:most]
        ),
        Button(t("competition.more.tables", count=hidden), partial(set_most, most + 2 * PAGE), "quiet")
        if hidden > 0
        else None,
    )
