"""Makes a move that leaves no choice without asking for a tap, and the setting that turns this off."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from virage_client.app.context import App
from virage_client.boards.protocol import AnyBoard
from virage_client.features.table.playback import Playback
from virage_client.ui.hooks import use_task
from virage_client.ui.widgets.fields import Toggle


def automatic_move(board: AnyBoard, moves: Sequence[Any]) -> Any:
    """The only legal move, if the board lets it be made unasked. Otherwise None."""
    return moves[0] if len(moves) == 1 and moves[0].type in board.automatic_moves else None


def use_automatic_moves(app: App, board: AnyBoard, playback: Playback, *, reading: bool) -> None:
    """A move waits until the player can see it: while the app is hidden, or they are `reading` a tip or a sheet."""
    move = automatic_move(board, playback.moves) if app.preferences.automatic_moves and not reading else None

    async def make() -> None:
        if move is not None:
            await ft.context.page.wait_until_visible()
            playback.move_unasked(move)

    use_task(make, [playback, playback.match, move])


def automatic_moves_toggle(app: App) -> ft.Control:
    return Toggle(
        app.t("settings.automatic"),
        app.preferences.automatic_moves,
        lambda on: app.update_preferences(automatic_moves=on),
        note=app.t("settings.automatic.note"),
    )
