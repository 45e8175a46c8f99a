"""A finished match, played again on its own board. This is the page that a shared link opens."""

import asyncio
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

import flet as ft

from virage_client.api.history_models import Analysis, Record, Replay
from virage_client.app.context import App, use_app
from virage_client.app.navigation import match_route
from virage_client.app.widgets.screen import Screen
from virage_client.app.widgets.sheet import Sheet
from virage_client.boards.protocol import AnyScene, Scene
from virage_client.boards.registry import GAME_IDS, game_title, get_board
from virage_client.features.history.analysis import analysis_sheet, use_study
from virage_client.features.history.details import DetailsSheet
from virage_client.features.history.replay_controls import AROUND_CHART, BUTTONS, LINE, Deck
from virage_client.features.history.replay_cursor import Reel, Side
from virage_client.features.history.replay_model import Curves, Story
from virage_client.features.history.wording import texts
from virage_client.i18n.wording import seat_names
from virage_client.ui.hooks import Signal, use_changes, use_load
from virage_client.ui.theme import BAR, CHALK
from virage_client.ui.widgets.buttons import Action, Button, IconButton
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.placeholders import Empty, Pending

_Opened: TypeAlias = Literal["sides", "analysis", "details"] | None
_WIDEST_BOARD = 1200


class Split(NamedTuple):
    """How the screen is shared between the board and the controls."""

    beside: bool
    board_width: float
    board_height: float
    deck_width: float
    chart_height: float
    caption_lines: int = 2


def split(width: float, height: float) -> Split:
    if width > height and height < 500:
        deck, lines = min(330, max(BUTTONS, width / 2)), 4
        chart = min(height - AROUND_CHART - LINE * (lines - 2) - 8, 200)
        return Split(True, width - deck, height, deck, chart, lines)
    chart = min(max(height * 0.1, 52), 110)
    return Split(False, min(width, _WIDEST_BOARD), height - AROUND_CHART - chart, min(width, 760), chart)


@ft.component
def ReplayScreen(match_id: str) -> ft.Control:
    app = use_app()
    t = texts(app)

    async def fetch() -> tuple[Record, Replay]:
        return await asyncio.gather(app.api.history.record(match_id), app.api.history.replay(match_id))

    load = use_load(fetch, [match_id])
    if load.error and load.error.code in ("not_found", "invalid_request"):
        table = Button(t("replay.to_table"), lambda: app.go(match_route(match_id)))
        return Screen(t("result.replay"), Empty("flag", t("replay.missing"), table))
    if load.value is None:
        return Screen(t("result.replay"), Pending(load))
    record, replay = load.value
    if record.game not in GAME_IDS:
        return Screen(t("result.replay"), Empty("warning", t("replay.unknown_game")))
    return _Theatre(record, replay)


def _own_side(record: Record, app: App) -> Side:
    me = app.player.id if app.player else None
    return next((seat.seat for seat in record.seats if me and seat.player_id == me), "all")


@ft.component
def _Theatre(record: Record, replay: Replay) -> ft.Control:
    app = use_app()
    t, look = texts(app), app.look
    story = ft.use_memo(
        lambda: Story(record, replay, get_board(record.game, look), seat_names(record.seats, t), t), [look]
    )
    moved = ft.use_memo(Signal, [])
    reel = ft.use_memo(
        lambda: Reel(
            replay,
            _own_side(record, app),
            lambda view, event: get_board(record.game, app.look).animate(view, event),
            moved.send,
        ),
        [],
    )
    ft.use_effect(lambda: None, [], reel.stop)
    closed: _Opened = None
    opened, open_sheet = ft.use_state(closed)
    study = use_study(story)
    close, choose_side = partial(open_sheet, None), ft.use_memo(lambda: partial(open_sheet, "sides"), [])

    def analyse() -> None:
        reel.go(reel.index)
        study.begin()
        open_sheet("analysis")

    overlay = None
    if opened == "sides":
        overlay = _sides(story, reel, close)
    elif opened == "details":
        overlay = DetailsSheet(story, close)
    elif opened == "analysis":
        overlay = analysis_sheet(app, story, study, reel, close)
    title = game_title(record.game, t)
    actions = [
        IconButton("chart", t("analysis.title"), analyse if record.result else None, CHALK),
        IconButton("info", t("details.button"), lambda: open_sheet("details"), CHALK),
        IconButton(
            "share",
            t("share"),
            lambda: app.share(f"/history/{record.id}", f"{title} · {story.verdict}"),
            CHALK,
        ),
    ]
    analysis = study.load.value if study.by_chances else None
    stage = _Stage(story, reel, moved, study.chart, analysis, choose_side)
    return Screen(title, stage, actions=actions, overlay=overlay, scroll=False)


@ft.component
def _Stage(
    story: Story,
    reel: Reel,
    moved: Signal,
    curves: Curves,
    analysis: Analysis | None,
    on_sides: Action,
) -> ft.Control:
    """The part that is redrawn at each beat."""
    app = use_app()
    use_changes(moved)
    room, look = split(app.width, app.height - BAR), app.look
    scene: AnyScene = Scene(
        reel.view,
        story.names,
        room.board_width,
        room.board_height,
        story.replay.items[reel.index].to_act,
        say=app.say,
        event=reel.event,
        suggested=reel.mistake.better if reel.mistake else None,
        all_views=reel.all_views,
        replay=True,
    )
    state = (reel.index, reel.side, reel.playing, reel.speed, reel.mistake)
    deck = Deck(
        story,
        reel,
        state,
        curves,
        analysis,
        room.deck_width,
        room.chart_height,
        room.caption_lines,
        look,
        on_sides,
        app.say,
    )
    board = ft.Container(story.board.draw(scene), width=room.board_width, height=room.board_height)
    tray = ft.Container(deck, bgcolor=look.palette.panel, alignment=ft.Alignment.CENTER, expand=True)
    if room.beside:
        return ft.Row([board, tray], spacing=0)
    return ft.Column([board, tray], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER)


def _sides(story: Story, reel: Reel, on_close: Action) -> ft.Control:
    def choose(side: Side) -> None:
        reel.look_from(side)
        on_close()

    sides: dict[Side, str] = {"all": story.t("sides.all")}
    return Sheet(
        story.t("sides.title"),
        on_close,
        Choice("", sides | dict(enumerate(story.names)), reel.side, choose, per_row=2),
    )
