"""The sheets that open over the table: the menu, the log, the rules, reactions, nudging, resigning, the hand-over."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from itertools import islice

import flet as ft

from virage_client.api import Match, Reaction
from virage_client.app.context import App, use_app
from virage_client.app.navigation import HOME, competition_route, match_route
from virage_client.app.widgets.sharing import ShareButton
from virage_client.app.widgets.sheet import Confirm, Sheet
from virage_client.boards.registry import game_title, get_board
from virage_client.boards.seat_markers import seat_colour
from virage_client.connection import Link
from virage_client.features.lobby.presence import seat_to_nudge
from virage_client.features.lobby.rules import RulesSheet
from virage_client.features.table import commentary
from virage_client.features.table.automatic_moves import automatic_moves_toggle
from virage_client.features.table.playback import Playback
from virage_client.features.table.reaction_faces import reaction_face
from virage_client.i18n.names import seat_names
from virage_client.i18n.wording import rated_text
from virage_client.ui.hooks import use_async_action, use_tap_guard
from virage_client.ui.theme import BODY, RADIUS, SMALL
from virage_client.ui.widgets.buttons import Action, Button, IconButton, edge_shadow, tappable
from virage_client.ui.widgets.fields import Toggle
from virage_client.ui.widgets.icons import icon, picture
from virage_client.ui.widgets.layout import column, equal_row
from virage_client.ui.widgets.placeholders import EmptyState
from virage_client.ui.widgets.text import text

LOG_PAGE = 40


class SheetKind(Enum):
    MENU = auto()
    LOG = auto()
    RULES = auto()
    REACTIONS = auto()
    NUDGE = auto()
    RESIGN = auto()


@ft.component
def TableSheet(
    sheet_kind: SheetKind, playback: Playback, match: Match, show: Callable[[SheetKind | None], None]
) -> ft.Control:
    app = use_app()
    t, close = app.t, partial(show, None)
    action, names = use_async_action(app.show_error), seat_names(match.seats, t, short=True)

    async def react(reaction: Reaction) -> None:
        close()
        await action.run(lambda: playback.connection.react(reaction))

    async def resign(seat: int) -> None:
        close()
        await action.run(lambda: playback.connection.resign(seat))

    async def nudge(seat: int) -> None:
        close()
        if playback.up_to_date and playback.actor == seat:  # The server nudges whoever is to act by now.
            await action.run(lambda: app.api.nudge(match.id))
        else:
            app.show_message(t("nudge.moved", name=names[seat]))

    match sheet_kind:
        case SheetKind.MENU:
            return _menu(app, playback, match, show)
        case SheetKind.LOG:
            return LogSheet(playback, match, close)
        case SheetKind.RULES:
            return RulesSheet(match.game, close)
        case SheetKind.REACTIONS:
            faces = [_reaction_button(app, reaction, partial(react, reaction)) for reaction in Reaction]
            return Sheet(t("reaction.title"), close, equal_row(*faces[:3]), equal_row(*faces[3:]))
        case SheetKind.NUDGE:
            seat = match.to_act or 0
            title = t("nudge.title", name=names[seat])
            consequence = f"{t('nudge.consequence')} {t('nudge.unrated') if match.rated else ''}"
            return Confirm(title, consequence.strip(), t("nudge"), partial(nudge, seat), close)
        case SheetKind.RESIGN:
            seat = playback.seat or 0
            title, warning = t("resign.title", name=names[seat]), commentary.resign_warning(match, t)
            warning += f" {t('competition.resign')}" if match.competition_id else ""
            return Confirm(title, warning, t("resign"), partial(resign, seat), close)


def awaited_seat(playback: Playback, match: Match) -> int | None:
    """The seat that the player could nudge now."""
    live = not playback.connection.offline and playback.link is Link.UP and playback.up_to_date
    return seat_to_nudge(match) if live else None


def _menu(app: App, playback: Playback, match: Match, show: Callable[[SheetKind | None], None]) -> ft.Control:
    t = app.t
    racing = not match.ended and playback.seat is not None and not match.seats[playback.seat].resigned
    board = get_board(match.game, app.look)
    summary = board.options_summary(match.options)
    invite = ShareButton(match_route(match.id), "Virage", label=t("menu.share"), symbol="eye")
    return Sheet(
        game_title(match.game, t),
        partial(show, None),
        text(" · ".join(summary), SMALL, app.palette.muted) if summary else None,
        text(counts, SMALL, app.palette.muted) if (counts := rated_text(match, t)) else None,
        equal_row(
            Button(t("log.title"), partial(show, SheetKind.LOG), symbol="list"),
            Button(t("rules"), partial(show, SheetKind.RULES), symbol="book"),
        ),
        Button(
            t("competition.its_standings"),
            partial(app.go, competition_route(match.competition_id)),
            symbol="podium",
        )
        if match.competition_id
        else None,
        None if playback.connection.offline else invite,
        None
        if awaited_seat(playback, match) is None
        else Button(t("nudge"), partial(show, SheetKind.NUDGE), symbol="bell"),
        Toggle(t("settings.sound"), app.preferences.sound, lambda on: app.update_preferences(sound=on)),
        automatic_moves_toggle(app) if racing and board.automatic_moves else None,
        equal_row(
            Button(t("home"), lambda: app.go(HOME), symbol="home"),
            Button(t("resign"), partial(show, SheetKind.RESIGN), "danger", symbol="flag") if racing else None,
        ),
        text(t("menu.seat_kept"), SMALL, app.palette.muted, centred=True) if racing else None,
    )


def _reaction_button(app: App, reaction: Reaction, on_tap: Action) -> ft.Control:
    words = app.t(f"reaction.{reaction}")
    tile = ft.Container(
        column(
            picture(reaction_face(reaction), 48), text(words, SMALL, bold=True, lines=1), gap=4, centred=True
        ),
        padding=ft.Padding.symmetric(vertical=10),
        bgcolor=app.palette.panel,
        border_radius=RADIUS,
        shadow=edge_shadow(app.palette.line),
        ink=True,
    )
    return tappable(tile, words, on_tap)


@ft.component
def LogSheet(playback: Playback, match: Match, on_close: Action) -> ft.Control:
    app = use_app()
    t = app.t
    most, set_most = ft.use_state(LOG_PAGE)
    board = get_board(match.game, app.look)
    told = commentary.latest_lines(playback.log, board, seat_names(match.seats, t, short=True), t)
    lines = list(islice(told, most + 1))

    def entry(words: str, seat: int | None, latest: bool) -> ft.Control:
        stripe = ft.BorderSide(5, app.palette.line if seat is None else seat_colour(board, match.seats[seat]))
        return ft.Container(
            text(words, BODY, bold=latest), border=ft.Border(left=stripe), padding=ft.Padding(10, 3, 0, 3)
        )

    return Sheet(
        t("log.title"),
        on_close,
        text(t("log.order"), SMALL, app.palette.muted) if lines else EmptyState("list", t("log.empty")),
        column(*(entry(*line, index == 0) for index, line in enumerate(lines[:most])), gap=3),
        Button(t("log.earlier"), lambda: set_most(most + LOG_PAGE)) if len(lines) > most else None,
        tall=len(lines) > 8,
    )


@ft.component
def HandOverSheet(playback: Playback, name: str) -> ft.Control:
    """Asks for the device to be passed to the next player. The board behind it shows no hand."""
    app = use_app()
    t = app.t
    action, on_early_tap = use_async_action(app.show_error), use_tap_guard()
    return Sheet(
        t("hand_over.title", name=name),
        None,
        Button(
            t("hand_over.ready", name=name),
            None if on_early_tap else lambda: action.run(playback.connection.take_over),
            "primary",
            height=56,
        ),
        # The foot of the screen is where the last player was tapping, so it gets no button.
        ft.Row([icon("phone", app.palette.muted, 32), text(t("hand_over.note"), expand=True)], height=56),
        corner=IconButton("home", t("home"), None if on_early_tap else lambda: app.go(HOME)),
        on_stray_tap=on_early_tap,
    )
