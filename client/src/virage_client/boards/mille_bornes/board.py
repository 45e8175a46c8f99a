"""The `Board` for Mille Bornes."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from virage_client.boards.mille_bornes.board_view import VEHICLES, BoardView, table_of
from virage_client.boards.mille_bornes.rules import rules
from virage_client.boards.mille_bornes_common import option_fields
from virage_client.boards.mille_bornes_common.animation import SHOWN
from virage_client.boards.mille_bornes_common.art.vehicles import pawn, pawn_colour
from virage_client.boards.mille_bornes_common.board import CardBoard
from virage_client.boards.mille_bornes_common.choices import LOW_SHOE, tips_among
from virage_client.boards.mille_bornes_common.table import Table, TableScene
from virage_client.boards.protocol import AnimationStep, Cue, Tip
from virage_client.ui.widgets.fields import Toggle
from virage_client.ui.widgets.layout import column
from virage_engine.mille_bornes.events import Event, Reshuffled
from virage_engine.mille_bornes.moves import Move
from virage_engine.mille_bornes.options import Options
from virage_engine.mille_bornes.reshuffle import goes_back
from virage_engine.mille_bornes.texts import texts
from virage_engine.mille_bornes.view import View

_SWITCHES = ("reshuffle", "open_start", "strict_discard", "play_out")
_FULL_TABLE = 3
"""From this many seats, the shoe usually runs out before anyone reaches 1000 km."""


def _reshuffled(table: Table[View], event: Reshuffled) -> Table[View]:
    cars = tuple(map(copy, table.cars))
    for car in cars:
        car.distance_cards = tuple(card for card in car.distance_cards if not goes_back(card))
    return replace(table, shoe=event.cards, discards=(), cars=cars)


class MilleBornesBoard(CardBoard[Options, View]):
    figures = ("km", "reached_1000", "coups_fourres", "safeties", "attacks_made", "attacks_taken")
    texts = staticmethod(texts)

    def table_of(self, view: View) -> Table[View]:
        return table_of(view)

    def draw_table(self, scene: TableScene) -> ft.Control:
        return BoardView(scene, self.look)

    def animate(self, view: View | Table[View], event: Event) -> Sequence[AnimationStep[Any]]:
        if isinstance(event, Reshuffled):
            return [AnimationStep(_reshuffled(self.table(view), event), SHOWN, Cue.CARD)]
        return super().animate(view, event)

    def tips(self, view: View | Table[View], moves: Sequence[Move]) -> Sequence[Tip]:
        race = self.table(view).view
        ends_soon = race.shoe <= LOW_SHOE and not (race.options.play_out or race.reshuffles_left)
        return [
            *super().tips(view, moves),
            *tips_among({"shoe": ends_soon and not race.pending_attack}, self.t),
        ]

    def score(self, view: View | Table[View], seat: int) -> str:
        return self.t("card.km", km=self.table(view).car_of(seat).distance)

    def piece_note(self, piece: str) -> str:
        return self.t(f"vehicle.{VEHICLES[piece]}")

    def piece_picture(self, piece: str) -> str:
        return pawn(VEHICLES[piece])

    def piece_colour(self, piece: str) -> str:
        return pawn_colour(VEHICLES[piece])

    def options_form(self, options: Options, seats: int, on_change: Callable[[Options], None]) -> ft.Control:
        t, setter = self.t, partial(option_fields.setter, options, on_change)

        def switch(name: str) -> ft.Control | None:
            if name == "reshuffle" and seats < _FULL_TABLE and not options.reshuffle:
                return None
            return Toggle(
                t(f"option.{name}"), getattr(options, name), setter(name), note=t(f"option.{name}.note")
            )

        return column(
            *map(switch, _SWITCHES),
            option_fields.first_seat_field(options.first_seat, seats, t, setter("first_seat")),
            option_fields.answer_time_field(options.answer_seconds, t, setter("answer_seconds")),
            gap=12,
        )

    def options_summary(self, options: Options) -> Sequence[str]:
        switched_on = [self.t(f"option.{name}") for name in _SWITCHES if getattr(options, name)]
        return switched_on + option_fields.summary(options.first_seat, options.answer_seconds, self.t)

    def rules(self, width: float) -> Sequence[ft.Control]:
        return rules(width, self.look)


BOARD = MilleBornesBoard
