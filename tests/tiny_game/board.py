"""Tiny Race's board, for both versions of its rules. It leaves all that it can to `Board`'s defaults."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import flet as ft

from tests.tiny_game.model import Event, Options, View
from virage_client.boards.protocol import Board, Scene
from virage_client.ui.theme import MARGIN
from virage_client.ui.widgets.buttons import Button
from virage_client.ui.widgets.layout import column, equal_row, grow
from virage_client.ui.widgets.text import text

_COLOURS = {"hare": "#E8A317", "tortoise": "#2E9E5B", "fox": "#D22F27", "snail": "#8E5BD0"}


class TinyRaceBoard(Board[Options, Any, View, Event]):
    def draw(self, scene: Scene[Any, View, Event]) -> ft.Control:
        lanes = [self._lane(scene, team) for team in range(len(scene.view.distances))]
        buttons = [
            Button(self.move_text(move, scene.view, scene.names), partial(scene.on_move, move))
            for move in scene.moves
        ]
        return ft.Container(
            ft.Column([*lanes, grow(), equal_row(*buttons)], spacing=MARGIN),
            width=scene.width,
            height=scene.height,
            padding=MARGIN,
        )

    def log_line(self, event: Event, names: Sequence[str]) -> str:
        return self.t(f"log.{event.type}", name=names[event.seat], **asdict(event))

    def move_text(self, move: Any, view: View, names: Sequence[str]) -> str:
        return self.t(f"move.{move.type}", **asdict(move))

    def piece_colour(self, piece: str) -> str:
        return _COLOURS[piece]

    def _lane(self, scene: Scene[Any, View, Event], team: int) -> ft.Control:
        view = scene.view
        seats, distance = range(team, len(scene.names), len(view.distances)), view.distances[team]
        names = self.t.join_list([scene.names[seat] for seat in seats])
        colour = self.piece_colour(view.pawns[team])
        return column(
            text(self.t("team", names=names, distance=distance, goal=view.goal), bold=scene.you in seats),
            ft.ProgressBar(distance / view.goal, bar_height=16, color=colour, bgcolor=self.look.palette.well),
        )


BOARD = TinyRaceBoard
