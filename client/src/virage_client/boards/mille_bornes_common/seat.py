"""One car's panel: its pawn, its game's heading and its piles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

import flet as ft

from virage_client.boards.mille_bornes_common.art.cards import ASPECT, distance_piles, place, small_face
from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle, pawn
from virage_client.boards.mille_bornes_common.card_controls import SIDEWAYS, placed_picture
from virage_client.boards.mille_bornes_common.choices import in_order
from virage_client.boards.mille_bornes_common.layout import GAP, Box, SeatLayout
from virage_client.i18n.texts import Texts
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import SIGNAL, Palette, with_opacity
from virage_client.ui.widgets.buttons import edge_shadow, tappable
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.piles import Piles


class Heading(Protocol):
    """The words of a panel, which each game chooses. Equal headings aren't drawn again."""

    def draw(self, car: Piles, layout: SeatLayout, look: Look) -> ft.Control:
        """In `layout.words`."""

    def describe(self, car: Piles, t: Texts) -> str:
        """The whole situation in one sentence, for screen readers and for a tap on the panel."""


@dataclass(frozen=True, slots=True)
class SeatState:
    number: int
    vehicle: Vehicle
    car: Piles
    heading: Heading
    mark: Literal["turn", "target"] | None
    hands: tuple[tuple[Card, ...], ...]
    """The cards of each of its drivers, only in a replay that shows all hands."""


@memoised
def SeatPanel(
    seated: SeatState, box: Box, seat_layout: SeatLayout, look: Look, on_tap: Callable[[SeatState], None]
) -> ft.Control:
    palette, car = look.palette, seated.car
    accent = {"turn": SIGNAL if palette.dark else "#D99A00", "target": palette.bad, None: None}[seated.mark]
    top = car.battle_top
    outline = ft.Container(
        bgcolor=with_opacity(accent, 0.06 if palette.dark else 0.14) if accent else None,
        border=ft.Border.all(3, accent) if accent else None,
        border_radius=12,
        width=box.width,
        height=box.height,
    )
    layers = [
        outline,
        placed_picture(pawn(seated.vehicle), seat_layout.pawn),
        seated.heading.draw(car, seat_layout, look),
        placed_picture(small_face(top) if top else place("battle", palette.line), seat_layout.battle),
        placed_picture(
            small_face(Card.SPEED_LIMIT) if car.speed_limit else place("limit", palette.line),
            seat_layout.limit,
        ),
        placed_picture(distance_piles(car.distance_cards, palette.ink, palette.line), seat_layout.piles),
        *_safeties(car, seat_layout.safeties, palette),
        *_open_hands(seated.hands, seat_layout.hand),
    ]
    face = ft.Container(
        ft.Stack(layers),
        width=box.width,
        height=box.height,
        bgcolor=palette.panel,
        border_radius=12,
        shadow=edge_shadow(palette.line, 2),
    )
    label = seated.heading.describe(car, look.t)
    return tappable(face, label, lambda: on_tap(seated), identifier=f"seat-{seated.number}")


def _safeties(car: Piles, room: Box, palette: Palette) -> list[ft.Control]:
    """The safeties side by side, overlapping if need be. One played as a coup fourré lies sideways."""
    if not car.safeties:
        return [placed_picture(place("safety", palette.line), room._replace(width=room.height / ASPECT))]
    height = room.height * (1 if len(car.safeties) == 1 else 0.86)
    widths = [height if card in car.coups_fourres else height / ASPECT for card in car.safeties]
    squeeze = min(1.06, (room.width - widths[-1]) / (sum(widths[:-1]) or 1))
    return [
        placed_picture(
            small_face(card),
            Box.card(room.x + sum(widths[:index]) * squeeze + widths[index] / 2, room.centre[1], height),
            SIDEWAYS if card in car.coups_fourres else None,
        )
        for index, card in enumerate(car.safeties)
    ]


def _open_hands(hands: tuple[tuple[Card, ...], ...], room: Box) -> list[ft.Control]:
    """Partners' cards lie side by side, each overlapping in its share of the room."""
    width, pictures = room.height / ASPECT, list[ft.Control]()
    for number, hand in enumerate(hands):
        share = room.width / len(hands)
        step = min(width + 4, (share - width - 2 * GAP) / max(len(hand) - 1, 1))
        left = room.x + share * number + (share - width - step * (len(hand) - 1)) / 2
        pictures += [
            placed_picture(small_face(held.card), Box(left + index * step, room.y, width, room.height))
            for index, held in enumerate(in_order(hand))
        ]
    return pictures
