"""Setting up a match: where, with whom, and by which rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import flet as ft

from virage_client.app.context import App, use_app
from virage_client.app.navigation import match_route
from virage_client.app.widgets.screen import Screen
from virage_client.boards.registry import GAME_IDS, game_title, get_board
from virage_client.connection import OfflineMatches
from virage_client.features.lobby.match_form import CLOCKS, PERSON, Plan
from virage_client.features.lobby.seating import PiecePicker
from virage_client.ui.hooks import use_errand
from virage_client.ui.text_input import name_fault
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import Choice, Entry, Stepper
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.text import text
from virage_engine.registry import get_game

Edit: TypeAlias = Callable[[Callable[[Plan], Plan]], None]


def _setter(edit: Edit, field: str) -> Callable[[Any], None]:
    return lambda value: edit(lambda plan: replace(plan, **{field: value}))


def _players(app: App, plan: Plan, edit: Edit, typed: dict[int, str]) -> ft.Control:
    t, rules = app.t, get_game(plan.game)
    kinds = {PERSON: t("new.person")} | {level: t(f"level.{level}") for level in rules.levels}

    def change(index: int, kind: str) -> None:
        edit(lambda plan: plan.with_rival(index, kind))

    def seat(index: int) -> ft.Control:
        rival, label = plan.rivals[index], t("new.seat", number=index + 2)
        name = Entry(
            t("new.name_of", number=index + 2), typed.get(index, ""), partial(typed.__setitem__, index)
        )
        return column(
            Choice(label, kinds, rival, partial(change, index)),
            name if rival == PERSON and not plan.online else None,
            gap=10,
        )

    def resize(seats: int) -> None:
        edit(lambda plan: plan.with_seats(seats))

    return Panel(
        Stepper(t("new.seats"), plan.seats, rules.min_seats, rules.max_seats, resize),
        *map(seat, range(len(plan.rivals))),
        text(t("new.levels"), SMALL, app.palette.muted),
        title=t("new.players"),
    )


def _table(app: App, plan: Plan, edit: Edit) -> ft.Control:
    t = app.t
    clocks = {seconds: t.duration(seconds) if seconds else t("new.clock.none") for seconds in CLOCKS}
    return Panel(
        Choice(
            t("new.visibility"),
            {False: t("new.unlisted"), True: t("new.public")},
            plan.public,
            _setter(edit, "public"),
            note=t("new.public.note" if plan.public else "new.unlisted.note"),
        ),
        Choice(
            t("new.clock"),
            clocks,
            plan.turn_seconds,
            _setter(edit, "turn_seconds"),
            note=t("new.clock.note" if plan.turn_seconds else "new.clock.none.note"),
        ),
        title=t("new.table"),
    )


@ft.component
def NewMatchScreen(game: str = GAME_IDS[0]) -> ft.Control:
    app = use_app()
    t = app.t
    plan, edit = ft.use_state(Plan.of(game, online=app.device.server_url is not None))
    # Not state: a redraw for each keystroke would lag behind the typing, and undo some of it.
    typed = ft.use_memo(dict[int, str], [])
    errand = use_errand(app.complain)

    def choose_game(chosen: str) -> None:
        edit(lambda plan: plan if chosen == plan.game else Plan.of(chosen, online=plan.online))

    async def create() -> None:
        names = [app.name or t("seat.guest"), *plan.guest_names(typed, t)]
        if plan.online:
            app.go(match_route((await app.online(lambda api: api.create_match(plan.request()))).id))
        elif faults := [fault for name in names if (fault := name_fault(name, t))]:
            app.say(faults[0])
        else:
            app.go(match_route(OfflineMatches(app.device.storage).create(plan.request(), names)))

    verb = t("new.invite" if plan.invites else "new.start")
    return Screen(
        t("new.title"),
        Panel(
            Choice(t("new.game"), {one: game_title(one, t) for one in GAME_IDS}, plan.game, choose_game),
            Choice(
                t("new.place"),
                {True: t("place.online"), False: t("place.device")},
                plan.online,
                _setter(edit, "online"),
                note=t("place.online.note" if plan.online else "place.device.note"),
            ),
        ),
        _players(app, plan, edit, typed),
        Panel(PiecePicker(plan.game, plan.seats, plan.picks, _setter(edit, "picks")), title=t("piece.title")),
        _table(app, plan, edit) if plan.online else None,
        Panel(
            get_board(plan.game, app.look).options_form(plan.options, plan.seats, _setter(edit, "options")),
            title=t("new.options"),
        ),
        footer=Button(
            verb, None if errand.busy else lambda: errand.run(create), "primary", symbol="flag", height=52
        ),
    )
