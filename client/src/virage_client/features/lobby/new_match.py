"""The screen that sets up a new match."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import flet as ft

from virage_client.app.context import App, use_app
from virage_client.app.widgets.game_choice import game_choice
from virage_client.app.widgets.screen import Screen
from virage_client.boards.registry import game_ids, game_texts, get_board
from virage_client.features.lobby.match_form import CLOCKS, PERSON, MatchForm
from virage_client.features.lobby.network import unreachable_notice, use_unreachable
from virage_client.features.lobby.seating import PiecePicker, seat_count_field
from virage_client.features.lobby.starting import start_on_device, start_online
from virage_client.ui.hooks import use_async_action
from virage_client.ui.text_input import name_error
from virage_client.ui.theme import SMALL
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.fields import Choice, TextEntry, Toggle
from virage_client.ui.widgets.layout import Panel, column
from virage_client.ui.widgets.text import text
from virage_engine.registry import get_game

_USUAL_LEVELS = ("rookie", "standard", "expert")
"""Those that the text `new.levels` describes."""

Edit: TypeAlias = Callable[[Callable[[MatchForm], MatchForm]], None]


def _setter(edit: Edit, field: str) -> Callable[[Any], None]:
    return lambda value: edit(lambda form: replace(form, **{field: value}))


def _players(app: App, form: MatchForm, edit: Edit, typed: dict[int, str]) -> ft.Control:
    t, rules = game_texts(form.game, app.t), get_game(form.game)
    kinds = {PERSON: t("new.person")} | {
        level: t.get(f"level.{level}", level.capitalize()) for level in rules.levels
    }

    def change(index: int, kind: str) -> None:
        edit(lambda form: form.with_rival(index, kind))

    def seat(index: int) -> ft.Control:
        rival, label = form.rivals[index], form.seat_label(index + 1, t)
        name = TextEntry(
            t("new.name_of", number=index + 2), typed.get(index, ""), partial(typed.__setitem__, index)
        )
        return column(
            Choice(label, kinds, rival, partial(change, index)),
            name if rival == PERSON and not form.online else None,
            gap=10,
        )

    def resize(seats: int) -> None:
        edit(lambda form: form.with_seats(seats))

    return Panel(
        seat_count_field(app, form.game, form.seats, resize),
        *map(seat, range(len(form.rivals))),
        text(t("new.levels"), SMALL, app.palette.muted) if tuple(rules.levels) == _USUAL_LEVELS else None,
        title=t("new.players"),
    )


def _table(app: App, form: MatchForm, edit: Edit) -> ft.Control:
    t = app.t
    clocks = {seconds: t.duration(seconds) if seconds else t("new.clock.none") for seconds in CLOCKS}
    return Panel(
        Choice(
            t("new.visibility"),
            {False: t("new.unlisted"), True: t("new.public")},
            form.public,
            _setter(edit, "public"),
            note=t("new.public.note" if form.public else "new.unlisted.note"),
        ),
        Choice(
            t("new.clock"),
            clocks,
            form.turn_seconds,
            _setter(edit, "turn_seconds"),
            note=t("new.clock.note" if form.turn_seconds else "new.clock.none.note"),
        ),
        Toggle(
            t("new.friendly"),
            form.friendly,
            _setter(edit, "friendly"),
            note=t("new.friendly.on" if form.friendly else "new.friendly.off"),
        )
        if form.can_be_rated
        else text(t("unrated.bots"), SMALL, app.palette.muted),
        title=t("new.table"),
    )


@ft.component
def NewMatchScreen(game: str = game_ids()[0]) -> ft.Control:
    app = use_app()
    t = app.t
    untouched = MatchForm.of(game, online=app.device.server_url is not None)
    form, edit = ft.use_state(untouched)
    unreachable = use_unreachable(app)
    # Not state: a redraw for each keystroke would lag behind the typing, and undo some of it.
    typed = ft.use_memo(dict[int, str], [])
    action = use_async_action(app.show_error)

    def default_to_the_device() -> None:
        if unreachable:
            edit(lambda form: replace(form, online=False) if form == untouched else form)

    ft.use_effect(default_to_the_device, [unreachable])

    def choose_game(chosen: str) -> None:
        edit(lambda form: form if chosen == form.game else MatchForm.of(chosen, online=form.online))

    async def create() -> None:
        names = [app.name or t("seat.guest"), *form.guest_names(typed, t)]
        if form.online:
            await start_online(app, form.request())
        elif errors := [error for name in names if (error := name_error(name, t))]:
            app.show_message(errors[0])
        else:
            await start_on_device(app, form.request(), names)

    verb = t("new.invite" if form.invites else "new.start")
    rules = get_game(form.game)
    options = get_board(form.game, app.look).options_form(form.options, form.seats, _setter(edit, "options"))
    return Screen(
        t("new.title"),
        Panel(
            game_choice(t("new.game"), form.game, choose_game, t),
            Choice(
                t("new.place"),
                {True: t("place.online"), False: t("place.device")},
                form.online,
                _setter(edit, "online"),
                note=t("place.online.note" if form.online else "place.device.note"),
            ),
            unreachable_notice(app) if unreachable else None,
        ),
        _players(app, form, edit, typed),
        Panel(PiecePicker(rules, form.seats, form.picks, _setter(edit, "picks")), title=t("piece.title"))
        if rules.pieces.names
        else None,
        _table(app, form, edit) if form.online else None,
        Panel(options, title=t("new.options")) if options else None,
        footer=Button(
            verb, None if action.busy else lambda: action.run(create), "primary", symbol="flag", height=52
        ),
    )
