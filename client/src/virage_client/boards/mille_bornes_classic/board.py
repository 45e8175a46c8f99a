"""The `Board` for classic Mille Bornes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from virage_client.boards.mille_bornes_classic import animation
from virage_client.boards.mille_bornes_classic.board_view import VEHICLES, BoardView, table_of
from virage_client.boards.mille_bornes_classic.rules import rules
from virage_client.boards.mille_bornes_common import option_fields
from virage_client.boards.mille_bornes_common.art.vehicles import pawn
from virage_client.boards.mille_bornes_common.board import CardBoard
from virage_client.boards.mille_bornes_common.choices import tips_among
from virage_client.boards.mille_bornes_common.table import Table, TableScene
from virage_client.boards.protocol import AnimationStep, Tip
from virage_client.ui.widgets.fields import Choice
from virage_client.ui.widgets.layout import column
from virage_engine.mille_bornes_classic.events import Event
from virage_engine.mille_bornes_classic.moves import EXTEND, Move
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_classic.tables import SHORT_TRIP, count_sides
from virage_engine.mille_bornes_classic.texts import texts
from virage_engine.mille_bornes_classic.view import View

_TARGETS = (1, 2500, 5000, 10_000)
_NEAR_KM = 200


class ClassicBoard(CardBoard[Options, View]):
    figures = ("hands", "points", "trips", "km", "coups_fourres", "safeties", "attacks_made")
    texts = staticmethod(texts)

    def table_of(self, view: View) -> Table[View]:
        return table_of(view)

    def draw_table(self, scene: TableScene) -> ft.Control:
        return BoardView(scene, self.look)

    def teams(self, seats: int) -> Sequence[int]:
        return [seat % count_sides(seats) for seat in range(seats)]

    def animate(self, view: View | Table[View], event: Event) -> Sequence[AnimationStep[Any]]:
        return animation.animate(self.table(view), event) or super().animate(view, event)

    def prompt(self, view: View | Table[View], moves: Sequence[Move]) -> str:
        return self.t("prompt.extension") if EXTEND in moves else super().prompt(view, moves)

    def tips(self, view: View | Table[View], moves: Sequence[Move]) -> Sequence[Tip]:
        table = self.table(view)
        if table.seat is None or not moves or EXTEND in moves:
            return []
        if table.pending_attack:
            return super().tips(view, moves)
        car = table.car_of(table.seat)
        first = {
            "partner": len(table.cars) < len(table.hand_sizes),
            "green_again": car.needs_green_light and car.distance > 0,
            "extension": table.goal == SHORT_TRIP and car.distance >= SHORT_TRIP - _NEAR_KM,
            "shoe": table.shoe == 0,
        }
        last = {"score": car.distance > 0}
        return [*tips_among(first, self.t), *super().tips(view, moves), *tips_among(last, self.t)]

    def side_picture(self, side: int) -> str:
        return pawn(VEHICLES[side])

    def options_form(self, options: Options, seats: int, on_change: Callable[[Options], None]) -> ft.Control:
        t, setter = self.t, partial(option_fields.setter, options, on_change)

        targets = {points: t("option.target", count=points) for points in _TARGETS}
        return column(
            Choice(
                t("option.target_points"),
                targets,
                options.target_points,
                setter("target_points"),
                note=t("option.target_points.note"),
            ),
            option_fields.first_seat_field(options.first_seat, seats, t, setter("first_seat")),
            option_fields.answer_time_field(options.answer_seconds, t, setter("answer_seconds")),
            gap=12,
        )

    def options_summary(self, options: Options) -> Sequence[str]:
        length = self.t("option.played_to", count=options.target_points)
        return [length, *option_fields.summary(options.first_seat, options.answer_seconds, self.t)]

    def rules(self, width: float) -> Sequence[ft.Control]:
        return rules(width, self.look)


BOARD = ClassicBoard
