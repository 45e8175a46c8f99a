"""The replay of a finished match, on the game's own board. A shared link opens this screen."""

import asyncio
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

import flet as ft

from virage_client.api.history_models import Record, Replay
from virage_client.app.context import use_app
from virage_client.app.navigation import match_route
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sharing import ShareIcon
from virage_client.app.widgets.sheet import Sheet
from virage_client.boards.protocol import AnyScene, Scene
from virage_client.boards.registry import can_show, game_title, get_board
from virage_client.features.history.analysis import analysis_sheet, use_analysis
from virage_client.features.history.chart_data import ChartData
from virage_client.features.history.chart_key import KEY_HEIGHT
from virage_client.features.history.details import DetailsSheet
from virage_client.features.history.replay_address import use_cursor
from virage_client.features.history.replay_controls import (
    AROUND_CHART,
    LINE,
    ReplayControls,
    viewpoint_button,
)
from virage_client.features.history.replay_cursor import ReplayCursor
from virage_client.features.history.replay_model import ReplayModel
from virage_client.features.history.replay_place import Viewpoint
from virage_client.features.history.rounds_sheet import rounds_sheet
from virage_client.features.history.wording import texts
from virage_client.i18n.names import for_two_lines, seat_names
from virage_client.i18n.results import has_teams
from virage_client.ui.hooks import Signal, use_changes, use_load
from virage_client.ui.theme import BAR_HEIGHT, CHALK, TOUCH_SIZE
from virage_client.ui.widgets.buttons import Action, Button, IconButton
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.frame import top_bar, with_overlay
from virage_client.ui.widgets.layout import grow
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_client.ui.widgets.text import labelled
from virage_engine.registry import get_game

_Opened: TypeAlias = Literal["viewpoints", "rounds", "analysis", "details"] | None
_WIDEST_BOARD = 1200
_PHONE_WIDTH = 360
"""The boards are drawn for this width. On less, their targets are too small for a finger."""
_NARROWEST_CONTROLS = 6 * TOUCH_SIZE


class ScreenSplit(NamedTuple):
    """How the screen is shared between the board and the controls."""

    beside: bool
    """The board takes the screen's whole height. The top bar is over the controls, with the viewpoint's button."""
    board_width: float
    board_height: float
    controls_width: float
    chart_height: float
    caption_lines: int = 2


def split_screen(width: float, height: float) -> ScreenSplit:
    """`height` is the room under the top bar."""
    if width > height and height < 500:
        controls, lines = min(330, max(_NARROWEST_CONTROLS, width - _PHONE_WIDTH)), 5
        chart = min(height - AROUND_CHART - LINE * (lines - 2) - KEY_HEIGHT, 200)
        return ScreenSplit(True, width - controls, height + BAR_HEIGHT, controls, chart, lines)
    chart = min(max(height * 0.1, 52), 110)
    return ScreenSplit(
        False, min(width, _WIDEST_BOARD), height - AROUND_CHART - chart, min(width, 760), chart
    )


@ft.component
def ReplayScreen(match_id: str) -> ft.Control:
    app = use_app()
    t = texts(app)

    async def fetch() -> tuple[Record, Replay]:
        return await asyncio.gather(app.api.history.record(match_id), app.api.history.replay(match_id))

    load = use_load(fetch, [match_id])
    if load.error and load.error.code in ("not_found", "invalid_request"):
        table = Button(t("replay.to_table"), lambda: app.go(match_route(match_id)))
        return Screen(t("result.replay"), EmptyState("flag", t("replay.missing"), table))
    if load.value is None:
        return Screen(t("result.replay"), LoadingState(load))
    record, replay = load.value
    if not can_show(record.game, record.rules_version):
        return Screen(t("result.replay"), EmptyState("warning", t("replay.unknown_game")))
    return ReplayView(record, replay, f"/history/{record.id}")


@ft.component
def ReplayView(record: Record, replay: Replay, path: str, *, from_file: bool = False) -> ft.Control:
    """`path` is its address. A match from a file has no analysis and no link to share, since both are the server's."""
    app = use_app()
    t, look = texts(app), app.look

    def make_model() -> ReplayModel:
        # Partners share the room of one name, so theirs are shortened as at the table.
        names = seat_names(record.seats, t, short=has_teams(record.seats))
        return ReplayModel(record, replay, get_board(record.game, look), names, t, from_file)

    model = ft.use_memo(make_model, [look])
    moved = ft.use_memo(Signal, [])
    cursor = use_cursor(record, replay, path, moved)
    closed: _Opened = None
    opened, open_sheet = ft.use_state(closed)
    analysis_state = use_analysis(model)
    close = partial(open_sheet, None)
    choose_viewpoint = ft.use_memo(lambda: partial(open_sheet, "viewpoints"), [])

    def list_rounds() -> None:
        cursor.go(cursor.index)
        open_sheet("rounds")

    choose_round = ft.use_memo(lambda: list_rounds, [])

    def analyse() -> None:
        cursor.go(cursor.index)
        analysis_state.begin()
        open_sheet("analysis")

    overlay = None
    if opened == "viewpoints":
        overlay = _viewpoint_sheet(model, cursor, close)
    elif opened == "rounds":
        overlay = rounds_sheet(app, model, analysis_state.race, cursor, close)
    elif opened == "details":
        overlay = DetailsSheet(model, close)
    elif opened == "analysis":
        overlay = analysis_sheet(app, model, analysis_state, cursor, close)
    title = game_title(record.game, t)
    analysis_button = IconButton("chart", t("analysis.title"), analyse if record.result else None, CHALK)
    has_analysis = get_game(record.game, record.rules_version).has_analysis and not from_file
    actions = [
        *([analysis_button] if has_analysis else []),
        IconButton("info", t("details.button"), lambda: open_sheet("details"), CHALK),
        *([] if from_file else [_SharePlace(path, cursor, moved, f"{title} · {model.result_title}")]),
    ]
    room = split_screen(app.width, app.height - BAR_HEIGHT)
    board = _Board(model, cursor, moved, room)
    controls = _Controls(model, cursor, moved, room, analysis_state.chart, choose_viewpoint, choose_round)
    if not room.beside:
        stacked = ft.Column([board, controls], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        return Screen(title, stacked, actions=actions, overlay=overlay, scroll=False)
    bar = top_bar(
        room.controls_width,
        IconButton("back", t("back"), app.back, CHALK),
        grow(labelled(title, ft.Container(height=TOUCH_SIZE))),
        _ViewpointButton(model, cursor, moved, choose_viewpoint),
        *actions,
    )
    side = ft.Column([bar, controls], spacing=0, width=room.controls_width)
    return with_overlay(app.width, app.height, [grow(ft.Row([side, board], spacing=0))], overlay)


# Each component below follows the cursor by itself, so that a step doesn't redraw the whole screen.


@ft.component
def _SharePlace(path: str, cursor: ReplayCursor, moved: Signal, words: str) -> ft.Control:
    use_changes(moved)
    return ShareIcon(cursor.place.route(path), words)


@ft.component
def _ViewpointButton(model: ReplayModel, cursor: ReplayCursor, moved: Signal, on_tap: Action) -> ft.Control:
    use_changes(moved)
    return viewpoint_button(model, cursor.viewpoint, use_app().look, on_tap)


@ft.component
def _Board(model: ReplayModel, cursor: ReplayCursor, moved: Signal, room: ScreenSplit) -> ft.Control:
    use_changes(moved)
    scene: AnyScene = Scene(
        cursor.view,
        model.names,
        room.board_width,
        room.board_height,
        model.replay.items[cursor.index].to_act,
        show_message=use_app().show_message,
        event=cursor.event,
        suggested=cursor.mistake.better if cursor.mistake else None,
        all_views=cursor.all_views,
        replay=True,
        you=None if cursor.viewpoint == "all" else cursor.viewpoint,
    )
    return ft.Container(model.board.draw(scene), width=room.board_width, height=room.board_height)


@ft.component
def _Controls(
    model: ReplayModel,
    cursor: ReplayCursor,
    moved: Signal,
    room: ScreenSplit,
    chart_data: ChartData,
    on_viewpoints: Action,
    on_rounds: Action,
) -> ft.Control:
    app = use_app()
    use_changes(moved)
    state = (cursor.index, cursor.viewpoint, cursor.playing, cursor.speed, cursor.mistake)
    controls = ReplayControls(
        model,
        cursor,
        state,
        chart_data,
        room.controls_width,
        room.chart_height,
        room.caption_lines,
        room.beside,
        app.look,
        on_viewpoints,
        on_rounds,
        app.show_message,
    )
    return ft.Container(controls, bgcolor=app.palette.panel, alignment=ft.Alignment.CENTER, expand=True)


def _viewpoint_sheet(model: ReplayModel, cursor: ReplayCursor, on_close: Action) -> ft.Control:
    def choose(viewpoint: Viewpoint) -> None:
        cursor.set_viewpoint(viewpoint)
        on_close()

    viewpoints: dict[Viewpoint, str] = {"all": model.t("viewpoint.all")}
    return Sheet(
        model.t("viewpoint.title"),
        on_close,
        Choice(
            "",
            viewpoints | dict(enumerate(map(for_two_lines, model.names))),
            cursor.viewpoint,
            choose,
            per_row=2,
        ),
    )
