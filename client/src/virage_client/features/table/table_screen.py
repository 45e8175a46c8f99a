"""A match in play: the status bar, the game's board, and the sheets over them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import flet as ft

from virage_client.api import Match
from virage_client.app.context import App, use_app
from virage_client.boards.protocol import AnyBoard, AnyScene, Scene, Tip
from virage_client.boards.registry import get_board
from virage_client.connection import Link
from virage_client.features.lobby.presence import is_paused
from virage_client.features.table import commentary
from virage_client.features.table.automatic_moves import use_automatic_moves
from virage_client.features.table.competition_link import use_competition_link
from virage_client.features.table.playback import Playback
from virage_client.features.table.result import ResultSheet, ResultTrigger
from virage_client.features.table.sheets import HandOverSheet, SheetKind, TableSheet, awaited_seat
from virage_client.features.table.status_bar import Alert, Clock, HintButton, StatusBar, ink_on_bar
from virage_client.features.table.tip_bubble import tip_bubble
from virage_client.i18n.names import seat_names
from virage_client.ui.hooks import memoised, use_async_action
from virage_client.ui.look import Look, LookContext
from virage_client.ui.theme import BAR_HEIGHT, BODY, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, Button, IconButton
from virage_client.ui.widgets.frame import with_overlay

WIDEST_BOARD = 1200


@memoised
def MemoisedBoard(board: AnyBoard, look: Look, scene: AnyScene) -> ft.Control:
    # Beneath a memoised component, Flet loses track of the contexts above it.
    return ft.Semantics(content=LookContext(look, lambda: board.draw(scene)), container=True)


def _next_tip(app: App, game: str, board: AnyBoard, playback: Playback) -> Tip | None:
    tips = board.tips(playback.view, playback.moves) if playback.moves else ()
    return next((tip for tip in tips if f"{game}.{tip.id}" not in app.preferences.tips_seen), None)


def _alert(playback: Playback, match: Match) -> Alert | None:
    if playback.link is Link.LOST:
        return Alert.LOST
    if match.you is None or match.ended:
        return None
    seat = match.seats[match.you]
    return Alert.RESIGNED if seat.resigned else Alert.AWAY if seat.away else None


def _status_lines(
    app: App, playback: Playback, match: Match, alert: Alert | None, board: AnyBoard, names: Sequence[str]
) -> tuple[str, str]:
    """The status bar's headline and its second line."""
    t = app.t
    detail, _ = next(commentary.latest_lines(playback.log, board, names, t), ("", None))
    match alert:
        case Alert.LOST:
            return t("alert.lost"), t("alert.lost.note" if playback.pending is None else "alert.lost.kept")
        case Alert.AWAY:
            return t("alert.away"), t("alert.paused") if is_paused(match.seats) else detail
        case Alert.RESIGNED:
            return t("alert.resigned"), detail
    if not playback.moves:
        headline = commentary.headline(match, playback.actor, names, t, stood_in=playback.stood_in)
        watching = match.you is None and not playback.connection.offline and not match.ended
        return t("turn.watching", headline=headline) if watching else headline, detail
    prompt = board.prompt(playback.view, playback.moves)
    return prompt, detail or ("" if prompt == t("turn.yours") else t("turn.yours"))


def _bar_controls(
    app: App,
    playback: Playback,
    match: Match,
    alert: Alert | None,
    *,
    on_hint: Action | None,
    on_react: Action,
    on_nudge: Action,
    on_result: Action,
    on_return: Action,
) -> list[ft.Control]:
    t, ink = app.t, ink_on_bar(playback.my_turn and not alert)
    if match.ended:
        return [IconButton("trophy", t("result.title"), on_result, ink)]
    if alert is Alert.AWAY:
        return [Button(t("away.return"), on_return, "signal", height=TOUCH_SIZE, size=BODY - 1)]
    alone = commentary.count_people(match) == 1 and match.you is not None
    tools = []
    if playback.skippable:
        tools.append(IconButton("skip", t("skip"), playback.skip, ink))
    elif playback.deadline is not None and not playback.animating and _on_the_clock(match):
        tools.append(Clock(playback.deadline))
    elif not playback.animating and awaited_seat(playback, match) is not None:
        tools.append(IconButton("bell", t("nudge"), on_nudge, ink))
    if alert is Alert.LOST:  # Hints and reactions need the server.
        return tools
    if alone and not playback.skippable:
        tools.append(HintButton(on_hint) if playback.moves else IconButton("bulb", t("hint"), None, ink))
    elif not alone and match.you is not None and not playback.connection.offline:
        tools.append(IconButton("smile", t("reaction.title"), on_react, ink))
    return tools


def _on_the_clock(match: Match) -> bool:
    """Whether the deadline is a person's clock. A bot's pause before moving has a deadline too."""
    if match.to_act is None:
        return False
    seat = match.seats[match.to_act]
    return seat.bot is None and not seat.away and not seat.resigned


@ft.component
def TableScreen(playback: Playback, match: Match) -> ft.Control:
    app = use_app()
    board, names = get_board(match.game, app.look), seat_names(match.seats, app.t, short=True)
    closed: SheetKind | None = None
    sheet_kind, open_sheet = ft.use_state(closed)
    first: ResultTrigger | None = ResultTrigger.ARRIVED if match.ended else ResultTrigger.ENDED
    trigger, show_result = ft.use_state(first)
    action = use_async_action(app.show_error)
    competition = use_competition_link(app, match)
    playing = not match.ended
    ft.use_effect(lambda: app.device.keep_awake(playing), [playing], lambda: app.device.keep_awake(False))
    # The question "Nudge them?" goes once that player has moved.
    ft.use_effect(lambda: open_sheet(lambda kind: None if kind is SheetKind.NUDGE else kind), [match.to_act])
    tip = _next_tip(app, match.game, board, playback)
    use_automatic_moves(app, board, playback, reading=tip is not None or sheet_kind is not None)

    def dismiss_tip() -> None:
        if tip:
            app.update_preferences(tips_seen=(*app.preferences.tips_seen, f"{match.game}.{tip.id}"))

    def move(chosen: Any) -> None:
        playback.move(chosen)
        if playback.pending is not None:  # A tap that was ignored must not cost the tip.
            dismiss_tip()

    async def hint() -> None:
        app.show_message(app.t("hint.thinking"))
        if (advice := await playback.hint()) is not None:
            app.show_message(app.t("hint.advice", move=board.move_text(advice, playback.view, names)))

    bubble = ft.use_memo(lambda: partial(tip_bubble, app, tip, dismiss_tip) if tip else None, [tip])
    width, height = min(app.width, WIDEST_BOARD), app.height - BAR_HEIGHT
    scene: AnyScene = Scene(
        playback.view,
        names,
        width,
        height,
        playback.actor,
        playback.moves,
        ft.use_callback(move, [playback, tip]),
        app.show_message,
        playback.pending,
        playback.event,
        playback.suggested,
        tip=bubble,
        you=match.you,
        event_names=commentary.with_stand_ins(names, [playback.actor], app.t) if playback.stood_in else (),
    )
    board_area = ft.Container(
        MemoisedBoard(board, app.look, scene), left=(app.width - width) / 2, top=0, width=width, height=height
    )

    alert = _alert(playback, match)
    tools = _bar_controls(
        app,
        playback,
        match,
        alert,
        on_hint=None if action.busy else lambda: action.run(hint),
        on_react=lambda: open_sheet(SheetKind.REACTIONS),
        on_nudge=lambda: open_sheet(SheetKind.NUDGE),
        on_result=lambda: show_result(ResultTrigger.ASKED),
        on_return=lambda: action.run(playback.connection.take_over),
    )
    if competition and competition.next_match_route:
        play_next = partial(app.go, competition.next_match_route)
        label, name = app.t("competition.play.short"), app.t("competition.play")
        on = Button(label, play_next, "signal", name=name, height=TOUCH_SIZE, size=BODY - 1)
        tools = [on, *tools] if match.ended else [on]
    top = StatusBar(
        *_status_lines(app, playback, match, alert, board, names),
        playback.my_turn and not alert,
        alert,
        lambda: open_sheet(SheetKind.MENU),
        lambda: open_sheet(SheetKind.LOG),
        *tools,
    )
    overlay = None
    if match.ended and trigger:
        overlay = ResultSheet(playback, match, trigger, lambda: show_result(None), competition)
    elif sheet_kind:
        overlay = TableSheet(sheet_kind, playback, match, open_sheet)
    elif playback.hand_over is not None and not playback.animating:
        overlay = HandOverSheet(playback, names[playback.hand_over])
    return with_overlay(
        app.width, app.height, [top, ft.Stack([board_area], width=app.width, height=height)], overlay
    )
