"""The types and helpers that the board's controls share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import flet as ft

from virage_client.boards.protocol import Scene
from virage_client.boards.scrap_racer.art.svg import document
from virage_client.boards.scrap_racer.controls.layout import Area
from virage_client.boards.scrap_racer.offers import Offer, Tray
from virage_client.ui.widgets.icons import picture
from virage_engine.scrap_racer.components import Ability
from virage_engine.scrap_racer.events import Event
from virage_engine.scrap_racer.moves import Move
from virage_engine.scrap_racer.view import View

RaceScene: TypeAlias = Scene[Move, View, Event]
Opened: TypeAlias = Tray | Ability | None
"""What is open over the track: a tray of offers, or a racer's details."""


@dataclass(eq=False)
class TapHandlers:
    """The board's tap handlers. One instance lasts as long as the board, so that memoised parts aren't redrawn."""

    scene: RaceScene
    open: Callable[[Opened], None]
    """With None, only a tray that opens by itself is left open."""
    close: Callable[[], None] = lambda: None
    """Closes whatever is open."""

    def show_message(self, words: str) -> None:
        self.scene.show_message(words)

    def play(self, move: Move) -> None:
        if move in self.scene.moves:
            self.open(None)
            self.scene.on_move(move)

    def take(self, offer: Offer) -> None:
        if offer.why_not:
            self.show_message(offer.why_not)
        elif isinstance(offer.does, Tray):
            self.open(offer.does)
        else:
            self.play(offer.does)


def art(fragment: str, size: float, label: str | None = None) -> ft.Image:
    return picture(document(fragment), size, label=label)


def placed_in(area: Area, control: ft.Control) -> ft.Container:
    return ft.Container(control, left=area.left, top=area.top, width=area.width, height=area.height)


def centred_on(point: complex, size: float, control: ft.Control | None = None) -> ft.Container:
    return ft.Container(
        control, left=point.real - size / 2, top=point.imag - size / 2, width=size, height=size
    )


def hint_halo(colour: str) -> ft.BoxShadow:
    """The halo around the move that the hint suggests."""
    return ft.BoxShadow(color=colour, spread_radius=4)
