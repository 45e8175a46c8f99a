"""The middle of the table: the circuit and its pawns, the shoe, the discards and the memo."""

from collections.abc import Callable
from typing import Literal, TypeAlias

import flet as ft

from virage_client.boards.mille_bornes_common.animation import STRIDE_MS
from virage_client.boards.mille_bornes_common.art.cards import BACK, MEMO_CARD, face, place
from virage_client.boards.mille_bornes_common.art.circuit import circuit
from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle, pawn
from virage_client.boards.mille_bornes_common.card_controls import card_face, placed_picture
from virage_client.boards.mille_bornes_common.choices import LOW_SHOE
from virage_client.boards.mille_bornes_common.circuit_geometry import fit_circuit, pawn_spots
from virage_client.boards.mille_bornes_common.layout import CAPTION, PILE_WIDTH, Box
from virage_client.boards.mille_bornes_common.wording import card_name
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, CHALK, KERB, SMALL
from virage_client.ui.widgets.buttons import Action, tappable
from virage_client.ui.widgets.text import display_text, text
from virage_engine.mille_bornes_common.cards import Card

Pile: TypeAlias = Literal["shoe", "discards", "memo"]
_CARDS_A_LAYER = 16


@memoised
def Circuit(box: Box, cars: tuple[tuple[Vehicle, int], ...], goal: int, look: Look) -> ft.Control:
    geometry = fit_circuit(box.width, box.height)
    size = geometry.pawn
    spots = pawn_spots(geometry, [distance for _, distance in cars])
    pawns = [
        ft.Image(
            pawn(vehicle),
            exclude_from_semantics=True,
            animate_position=look.motion(STRIDE_MS, "linear"),
            **Box(spot.x - size / 2, spot.y - size / 2, size, size).position,
        )
        for (vehicle, _), spot in zip(cars, spots, strict=True)
    ]
    ground = placed_picture(circuit(box.width, box.height, look.palette.dark, goal), box._replace(x=0, y=0))
    return ft.Stack([ground, *pawns], clip_behavior=ft.ClipBehavior.NONE, **box.position)


def captioned_pile(
    pile: str, card: Box, layers: list[ft.Control], label: str, look: Look, on_tap: Action
) -> ft.Control:
    """A tappable pile with its caption. `layers` are positioned from the card's top left corner."""
    width = max(card.width + 12, PILE_WIDTH)
    caption = text(look.t(f"table.{pile}"), SMALL - 1, look.palette.ink, bold=True, lines=1)
    stack = ft.Stack(layers, width=card.width, height=card.height, clip_behavior=ft.ClipBehavior.NONE)
    captioned = ft.Container(
        ft.Column([stack, caption], spacing=2, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        bgcolor="#00000000",
    )
    return ft.Container(
        tappable(captioned, label, on_tap, identifier=pile),
        **Box(card.centre[0] - width / 2, card.y, width, card.height + CAPTION).position,
    )


def _empty(card: Box, look: Look) -> ft.Control:
    return placed_picture(
        place("discard", "#4f8a72" if look.palette.dark else "#6fae58"), card._replace(x=0, y=0)
    )


@memoised
def Shoe(card: Box, count: int, look: Look, on_tap: Callable[[Pile], None]) -> ft.Control:
    """The draw pile. It gets thinner as it empties, and its count turns red near the end."""
    thickness = -(-count // _CARDS_A_LAYER)
    backs: list[ft.Control] = [
        placed_picture(BACK, card._replace(x=-1.5 * n, y=-1.5 * n)) for n in range(thickness)
    ]
    badge = ft.Container(
        display_text(str(count), 16, CHALK),
        alignment=ft.Alignment.CENTER,
        bgcolor=KERB if count <= LOW_SHOE else ASPHALT,
        border=ft.Border.all(2, CHALK),
        border_radius=13,
        **Box(card.width / 2 - 19 - 1.5 * max(thickness - 1, 0), card.height - 27, 38, 26).position,
    )
    layers = [badge] if backs else [_empty(card, look), badge]
    return captioned_pile(
        "shoe", card, [*backs, *layers], look.t("table.shoe_label", count=count), look, lambda: on_tap("shoe")
    )


@memoised
def Discards(
    card: Box, latest: tuple[Card, ...], zoom: float, look: Look, on_tap: Callable[[Pile], None]
) -> ft.Control:
    corner = card._replace(x=0, y=0)
    tilts = (-0.12, 0.09, None)[-len(latest) :]
    layers: list[ft.Control] = [
        placed_picture(face(discard), corner, tilt)
        if tilt
        else ft.Container(card_face(discard, card.width, look.t, zoom), **corner.position)
        for discard, tilt in zip(latest, tilts, strict=False)
    ]
    label = ", ".join([look.t("table.discards"), *(card_name(top, look.t) for top in latest[-1:])])
    return captioned_pile(
        "discards", card, layers or [_empty(card, look)], label, look, lambda: on_tap("discards")
    )


@memoised
def MemoCard(card: Box, look: Look, on_tap: Callable[[Pile], None]) -> ft.Control:
    return captioned_pile(
        "memo",
        card,
        [placed_picture(MEMO_CARD, card._replace(x=0, y=0))],
        look.t("table.memo"),
        look,
        lambda: on_tap("memo"),
    )
