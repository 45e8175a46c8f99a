"""Keeps a replay's cursor and the address in step with each other."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from virage_client.api.history_models import Record, Replay
from virage_client.app.context import App, use_app
from virage_client.app.navigation import same_screen
from virage_client.boards.protocol import AnimationStep
from virage_client.boards.registry import get_board
from virage_client.features.history.replay_cursor import ReplayCursor
from virage_client.features.history.replay_place import ReplayPlace, Viewpoint
from virage_client.ui.hooks import Signal


def _place_in_address(app: App, record: Record, replay: Replay) -> ReplayPlace:
    """With no seat in the address, a player sees the match from their own, and anyone else sees every hand."""
    me = app.player.id if app.player else None
    own: Viewpoint = next((seat.seat for seat in record.seats if me and seat.player_id == me), "all")
    return ReplayPlace.of(
        app.navigation.current, last_step=len(replay.items) - 1, seats=len(record.seats), default_seat=own
    )


def use_cursor(record: Record, replay: Replay, path: str, moved: Signal) -> ReplayCursor:
    """A cursor that starts at the place in the address, and keeps the address up to date. `path` has no query."""
    app = use_app()
    place = _place_in_address(app, record, replay)

    def on_change() -> None:
        app.navigation.update_route(cursor.place.route(path))
        moved.send()

    def animate(view: Any, event: Any) -> Sequence[AnimationStep[Any]]:
        return get_board(record.game, app.look).animate(view, event)

    cursor: ReplayCursor = ft.use_memo(lambda: ReplayCursor(replay, place, animate, on_change), [])

    def follow_address() -> None:
        if same_screen(app.navigation.current, place.route(path)):
            wanted = _place_in_address(app, record, replay)
            if wanted != cursor.place:
                cursor.viewpoint = wanted.seat
                cursor.go(wanted.step)
            app.navigation.update_route(wanted.route(path))

    ft.use_effect(follow_address, [app.navigation.current])
    ft.on_unmounted(cursor.stop)
    return cursor
