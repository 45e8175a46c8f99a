"""The replay of a finished match, on the game's own board. A shared link opens this screen."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

import flet as ft

from virage_client.api.history_models import Analysis, Record, Replay
from virage_client.app.context import App, use_app
from virage_client.app.navigation import match_route, same_screen
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sharing import ShareIcon
from virage_client.app.widgets.sheet import Sheet
from virage_client.boards.protocol import AnimationStep, AnyScene, Scene
from virage_client.boards.registry import can_show, game_title, get_board
from virage_client.features.history.analysis import analysis_sheet, use_analysis
from virage_client.features.history.details import DetailsSheet
from virage_client.features.history.replay_controls import AROUND_CHART, BUTTONS, LINE, ReplayControls
from virage_client.features.history.replay_cursor import ReplayCursor
from virage_client.features.history.replay_model import ChartData, ReplayModel
from virage_client.features.history.replay_place import ReplayPlace, Viewpoint
from virage_client.features.history.wording import texts
from virage_client.i18n.wording import seat_names
from virage_client.ui.hooks import Signal, use_changes, use_load
from virage_client.ui.theme import BAR_HEIGHT, CHALK
from virage_client.ui.widgets.buttons import Action, Button, IconButton
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.placeholders import EmptyState, LoadingState
from virage_engine.registry import get_game

_Opened: TypeAlias = Literal["viewpoints", "analysis", "details"] | None
_WIDEST_BOARD = 1200


class ScreenSplit(NamedTuple):
    """How the screen is shared between the board and the controls."""

    beside: bool
    board_width: float
    board_height: float
    controls_width: float
    chart_height: float
    caption_lines: int = 2


def split_screen(width: float, height: float) -> ScreenSplit:
    if width > height and height < 500:
        controls, lines = min(330, max(BUTTONS, width / 2)), 4
        chart = min(height - AROUND_CHART - LINE * (lines - 2) - 8, 200)
        return ScreenSplit(True, width - controls, height, controls, chart, lines)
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
    return _ReplayView(record, replay)


def _place_in_address(app: App, record: Record, replay: Replay) -> ReplayPlace:
    """With no seat in the address, a player sees the match from their own, and anyone else sees every hand."""
    me = app.player.id if app.player else None
    own: Viewpoint = next((seat.seat for seat in record.seats if me and seat.player_id == me), "all")
    return ReplayPlace.of(
        app.navigation.current, last_step=len(replay.items) - 1, seats=len(record.seats), default_seat=own
    )


def _use_cursor(record: Record, replay: Replay, moved: Signal) -> ReplayCursor:
    """A cursor that starts at the place in the address, and keeps the address up to date."""
    app = use_app()
    place = _place_in_address(app, record, replay)

    def on_change() -> None:
        app.navigation.update_route(cursor.place.route(record.id))
        moved.send()

    def animate(view: Any, event: Any) -> Sequence[AnimationStep[Any]]:
        return get_board(record.game, app.look).animate(view, event)

    cursor: ReplayCursor = ft.use_memo(lambda: ReplayCursor(replay, place, animate, on_change), [])

    def follow_address() -> None:
        if same_screen(app.navigation.current, place.route(record.id)):
            wanted = _place_in_address(app, record, replay)
            if wanted != cursor.place:
                cursor.viewpoint = wanted.seat
                cursor.go(wanted.step)
            app.navigation.update_route(wanted.route(record.id))

    ft.use_effect(follow_address, [app.navigation.current])
    ft.on_unmounted(cursor.stop)
    return cursor


@ft.component
def _ReplayView(record: Record, replay: Replay) -> ft.Control:
    app = use_app()
    t, look = texts(app), app.look
    model = ft.use_memo(
        lambda: ReplayModel(record, replay, get_board(record.game, look), seat_names(record.seats, t), t),
        [look],
    )
    moved = ft.use_memo(Signal, [])
    cursor = _use_cursor(record, replay, moved)
    closed: _Opened = None
    opened, open_sheet = ft.use_state(closed)
    analysis_state = use_analysis(model)
    close, choose_viewpoint = (
        partial(open_sheet, None),
        ft.use_memo(lambda: partial(open_sheet, "viewpoints"), []),
    )

    def analyse() -> None:
        cursor.go(cursor.index)
        analysis_state.begin()
        open_sheet("analysis")

    overlay = None
    if opened == "viewpoints":
        overlay = _viewpoint_sheet(model, cursor, close)
    elif opened == "details":
        overlay = DetailsSheet(model, close)
    elif opened == "analysis":
        overlay = analysis_sheet(app, model, analysis_state, cursor, close)
    title = game_title(record.game, t)
    analysis_button = IconButton("chart", t("analysis.title"), analyse if record.result else None, CHALK)
    actions = [
        *([analysis_button] if get_game(record.game, record.rules_version).has_analysis else []),
        IconButton("info", t("details.button"), lambda: open_sheet("details"), CHALK),
        _SharePlace(record.id, cursor, moved, f"{title} · {model.result_title}"),
    ]
    analysis = analysis_state.load.value if analysis_state.by_chances else None
    content = _BoardAndControls(model, cursor, moved, analysis_state.chart, analysis, choose_viewpoint)
    return Screen(title, content, actions=actions, overlay=overlay, scroll=False)


@ft.component
def _SharePlace(match_id: str, cursor: ReplayCursor, moved: Signal, words: str) -> ft.Control:
    use_changes(moved)
    return ShareIcon(cursor.place.route(match_id), words)


@ft.component
def _BoardAndControls(
    model: ReplayModel,
    cursor: ReplayCursor,
    moved: Signal,
    chart_data: ChartData,
    analysis: Analysis | None,
    on_viewpoints: Action,
) -> ft.Control:
    """The part of the screen that is redrawn at each animation step."""
    app = use_app()
    use_changes(moved)
    room, look = split_screen(app.width, app.height - BAR_HEIGHT), app.look
    scene: AnyScene = Scene(
        cursor.view,
        model.names,
        room.board_width,
        room.board_height,
        model.replay.items[cursor.index].to_act,
        show_message=app.show_message,
        event=cursor.event,
        suggested=cursor.mistake.better if cursor.mistake else None,
        all_views=cursor.all_views,
        replay=True,
        you=None if cursor.viewpoint == "all" else cursor.viewpoint,
    )
    state = (cursor.index, cursor.viewpoint, cursor.playing, cursor.speed, cursor.mistake)
    controls = ReplayControls(
        model,
        cursor,
        state,
        chart_data,
        analysis,
        room.controls_width,
        room.chart_height,
        room.caption_lines,
        look,
        on_viewpoints,
        app.show_message,
    )
    board = ft.Container(model.board.draw(scene), width=room.board_width, height=room.board_height)
    panel = ft.Container(controls, bgcolor=look.palette.panel, alignment=ft.Alignment.CENTER, expand=True)
    if room.beside:
        return ft.Row([board, panel], spacing=0)
    return ft.Column([board, panel], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER)


def _viewpoint_sheet(model: ReplayModel, cursor: ReplayCursor, on_close: Action) -> ft.Control:
    def choose(viewpoint: Viewpoint) -> None:
        cursor.set_viewpoint(viewpoint)
        on_close()

    viewpoints: dict[Viewpoint, str] = {"all": model.t("viewpoint.all")}
    return Sheet(
        model.t("viewpoint.title"),
        on_close,
        Choice("", viewpoints | dict(enumerate(model.names)), cursor.viewpoint, choose, per_row=2),
    )
