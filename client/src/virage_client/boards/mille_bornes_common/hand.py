"""The player's hand. Playable cards are raised, and the others are faded."""

from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from virage_client.boards.mille_bornes_common.card_controls import SHADOW, card_face
from virage_client.boards.mille_bornes_common.choices import HeldCard, in_order
from virage_client.boards.mille_bornes_common.layout import RAISE, Box, fan
from virage_client.boards.mille_bornes_common.wording import card_name
from virage_client.ui.hooks import memoised
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, SIGNAL, with_opacity
from virage_client.ui.widgets.buttons import tappable
from virage_engine.mille_bornes_common.cards import Card


class HandState(NamedTuple):
    cards: tuple[Card, ...]
    drawn: Card | None
    playable: frozenset[Card] | None
    """The cards that can be played, or None when it is not the player's turn."""
    chosen: HeldCard | None


@memoised
def Hand(
    holding: HandState, box: Box, zoom: float, look: Look, on_tap: Callable[[HeldCard], None]
) -> ft.Control:
    cards = in_order(holding.cards)
    chosen = cards.index(holding.chosen) if holding.chosen in cards else None
    newest = next((held for held in reversed(cards) if held.card is holding.drawn), None)
    slots: list[ft.Control] = []
    for index, (held, slot) in enumerate(zip(cards, fan(box, len(cards), chosen), strict=True)):
        playable = None if holding.playable is None else held.card in holding.playable
        lift = RAISE if index == chosen else RAISE * 0.6 if playable else 0
        slots.append(
            ft.Container(
                _HandCard(held, slot.width, zoom, playable, index == chosen, held == newest, look, on_tap),
                key=f"{held.card}-{held.copy}",
                animate_position=look.motion(140),
                **slot._replace(y=slot.y - lift).position,
            )
        )
    return ft.Stack(slots, clip_behavior=ft.ClipBehavior.NONE, **box.position)


@memoised
def _HandCard(
    held: HeldCard,
    width: float,
    zoom: float,
    playable: bool | None,
    chosen: bool,
    new: bool,
    look: Look,
    on_tap: Callable[[HeldCard], None],
) -> ft.Control:
    t = look.t
    veil = ft.Container(
        bgcolor=with_opacity(look.palette.page, 0.42) if playable is False and not chosen else None,
        border=ft.Border.all(3, SIGNAL) if chosen else None,
        border_radius=width / 10,
        left=0,
        top=0,
        right=0,
        bottom=0,
    )
    dot = ft.Container(
        bgcolor=SIGNAL,
        border=ft.Border.all(2, ASPHALT),
        border_radius=7,
        width=14,
        height=14,
        left=6,
        bottom=6,
    )
    dot.visible = new
    face = ft.Container(
        ft.Stack([card_face(held.card, width, t, zoom), veil, dot]), border_radius=width / 10, shadow=SHADOW
    )
    notes = [] if playable is None else [t("table.playable" if playable else "table.unplayable")]
    label = ", ".join([card_name(held.card, t), *notes, *([t("table.new")] if new else [])])
    return tappable(
        face, label, lambda: on_tap(held), identifier=f"card-{held.card}-{held.copy}", selected=chosen
    )
