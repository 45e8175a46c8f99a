"""One player's panel: their pawn, name, distance and piles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import flet as ft

from virage_client.boards.mille_bornes.art.cards import ASPECT, distance_piles, place, small_face
from virage_client.boards.mille_bornes.art.pawns import pawn
from virage_client.boards.mille_bornes.card_controls import SIDEWAYS, placed_picture
from virage_client.boards.mille_bornes.choices import in_order
from virage_client.boards.mille_bornes.layout import GAP, Box, SeatLayout
from virage_client.boards.mille_bornes.wording import conditions, describe
from virage_client.boards.text_size import DISPLAY_WIDTH, size_to_fit, text_width
from virage_client.i18n.names import split_tag
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import SIGNAL, SMALL, Palette, with_opacity
from virage_client.ui.widgets.buttons import edge_shadow, tappable
from virage_client.ui.widgets.text import display_text, name_text, text
from virage_engine.mille_bornes.cards import Card
from virage_engine.mille_bornes.view import PlayerView

_THREE_LINES = 52
"""The least height of a seat that has two lines for the name, over the distance."""


@dataclass(frozen=True, slots=True)
class SeatState:
    seat: int
    name: str
    player: PlayerView
    mark: Literal["turn", "target"] | None
    hand: tuple[Card, ...] | None
    """The player's cards, only in a replay that shows all hands."""


@memoised
def SeatPanel(
    seated: SeatState, box: Box, seat_layout: SeatLayout, look: Look, on_tap: Callable[[SeatState], None]
) -> ft.Control:
    palette, player = look.palette, seated.player
    accent = {"turn": SIGNAL if palette.dark else "#D99A00", "target": palette.bad, None: None}[seated.mark]
    top = player.battle_top
    outline = ft.Container(
        bgcolor=with_opacity(accent, 0.06 if palette.dark else 0.14) if accent else None,
        border=ft.Border.all(3, accent) if accent else None,
        border_radius=12,
        width=box.width,
        height=box.height,
    )
    layers = [
        outline,
        placed_picture(pawn(player.pawn), seat_layout.pawn),
        _words(seated, seat_layout, look),
        placed_picture(small_face(top) if top else place("battle", palette.line), seat_layout.battle),
        placed_picture(
            small_face(Card.SPEED_LIMIT) if player.speed_limit else place("limit", palette.line),
            seat_layout.limit,
        ),
        placed_picture(distance_piles(player.distance_cards, palette.ink, palette.line), seat_layout.piles),
        *_safeties(player, seat_layout.safeties, palette),
        *_open_hand(seated.hand or (), seat_layout.hand),
    ]
    face = ft.Container(
        ft.Stack(layers),
        width=box.width,
        height=box.height,
        bgcolor=palette.panel,
        border_radius=12,
        shadow=edge_shadow(palette.line, 2),
    )
    label = describe(player, seated.name, seated.hand, look.t)
    return tappable(face, label, lambda: on_tap(seated), identifier=f"seat-{seated.seat}")


def _words(seated: SeatState, seat_layout: SeatLayout, look: Look) -> ft.Control:
    player, palette = seated.player, look.palette
    held = player.hazard or (player.speed_limit and player.started)
    ink = palette.bad if player.hazard else palette.ink
    km = display_text(look.t("card.km", km=player.distance), 19 if seat_layout.two_rows else 16, ink)
    km.max_lines = 1
    room = seat_layout.words
    if not seat_layout.two_rows:
        name = _narrow_name(seated.name, room, palette.ink)
        return ft.Column([name, km], spacing=0, alignment=ft.MainAxisAlignment.CENTER, **room.position)
    condition = conditions(player, look.t)[0]
    beside = text_width(condition, SMALL - 1) + text_width(km.value, 19 * DISPLAY_WIDTH) + 2 * GAP
    size = size_to_fit(seated.name, room.width - beside, SMALL + 2, SMALL - 2)
    name = name_text(seated.name, size, palette.ink, bold=True, expand=True)
    state = text(condition, SMALL - 1, palette.bad if held else palette.muted, lines=1)
    return ft.Row([name, state, km], spacing=GAP, **room.position)


def _narrow_name(label: str, room: Box, ink: str) -> ft.Control:
    """A name may end in a tag or a bot's level, so it wraps or shrinks rather than lose its end."""
    name, tag = split_tag(label)
    if not (tag or " " in name) or room.height < _THREE_LINES:
        return name_text(label, size_to_fit(label, room.width, SMALL - 1, SMALL - 3), ink, tight=True)
    if tag:
        return ft.Column([text(part, SMALL - 1, ink, lines=1, tight=True) for part in (name, tag)], spacing=0)
    return text(label, SMALL - 1, ink, lines=2, tight=True)


def _safeties(player: PlayerView, room: Box, palette: Palette) -> list[ft.Control]:
    """The safeties side by side, overlapping if need be. One played as a coup fourré lies sideways."""
    if not player.safeties:
        return [placed_picture(place("safety", palette.line), room._replace(width=room.height / ASPECT))]
    height = room.height * (1 if len(player.safeties) == 1 else 0.86)
    widths = [height if card in player.coups_fourres else height / ASPECT for card in player.safeties]
    squeeze = min(1.06, (room.width - widths[-1]) / (sum(widths[:-1]) or 1))
    return [
        placed_picture(
            small_face(card),
            Box.card(room.x + sum(widths[:index]) * squeeze + widths[index] / 2, room.centre[1], height),
            SIDEWAYS if card in player.coups_fourres else None,
        )
        for index, card in enumerate(player.safeties)
    ]


def _open_hand(hand: tuple[Card, ...], room: Box) -> list[ft.Control]:
    width = room.height / ASPECT
    left = room.x + (room.width - len(hand) * (width + 4)) / 2
    return [
        placed_picture(small_face(held.card), Box(left + index * (width + 4), room.y, width, room.height))
        for index, held in enumerate(in_order(hand))
    ]
