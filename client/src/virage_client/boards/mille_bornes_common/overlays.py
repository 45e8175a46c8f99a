"""What is drawn over the table: the moving card, the dimmed circuit and the coup fourré button."""

import flet as ft

from virage_client.boards.mille_bornes_common.animation import FLIGHT_MS
from virage_client.boards.mille_bornes_common.art.cards import COUP_FOURRE_MARK
from virage_client.boards.mille_bornes_common.card_controls import SHADOW, SIDEWAYS, card_face
from virage_client.boards.mille_bornes_common.layout import Box, Layout
from virage_client.boards.mille_bornes_common.table import AnyTable, Flight
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, CHALK, SIGNAL
from virage_client.ui.widgets.buttons import Action, edge_shadow, tappable
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.text import display_text

_CALL_HEIGHT = 68


def shown_card_box(layout: Layout, above_call: bool) -> Box:
    """Where a played card is shown to the table. A moving card keeps this size, and is only moved and scaled."""
    circuit = layout.circuit
    x, y = circuit.centre
    return Box.card(x, y - _CALL_HEIGHT / 2 * above_call, min(circuit.height * 0.62, 170))


def _destination(flight: Flight, layout: Layout, table: AnyTable) -> Box:
    seat, seat_layout = layout.seats[table.car_number(flight.seat)], layout.seat_layout
    shoe, discards, *_ = layout.piles
    own_hand = layout.hand if flight.seat == table.seat else None
    return {
        "shoe": shoe,
        "discards": discards,
        "hand": Box.card(*own_hand.centre, own_hand.height * 0.85)
        if own_hand
        else seat_layout.pawn.inside(seat),
        "battle": seat_layout.battle.inside(seat),
        "limit": seat_layout.limit.inside(seat),
        "piles": seat_layout.piles.inside(seat),
        "safeties": seat_layout.safeties.inside(seat),
    }[flight.place]


def flying_card(flight: Flight, layout: Layout, table: AnyTable, above_call: bool, look: Look) -> ft.Control:
    shown = shown_card_box(layout, above_call)
    there = shown if flight.place == "shown" else _destination(flight, layout, table)
    motion = look.motion(FLIGHT_MS)
    return ft.Container(
        ft.Semantics(
            content=card_face(flight.card, shown.width, look.t, layout.zoom), exclude_semantics=True
        ),
        border_radius=shown.width / 10,
        shadow=SHADOW,
        scale=there.height / shown.height,
        rotate=SIDEWAYS if flight.coup_fourre and flight.place != "hand" else 0,
        animate_position=motion,
        animate_scale=motion,
        animate_rotation=motion,
        key=f"flying-{flight.card}",
        ignore_interactions=True,
        **Box.card(*there.centre, shown.height).position,
    )


def dimmed(circuit: Box, on: bool, look: Look) -> ft.Control:
    """Shade the circuit behind an attack or a coup fourré."""
    return ft.Container(
        bgcolor="#99101420" if on else "#00101420",
        border_radius=16,
        animate=look.motion(160),
        ignore_interactions=True,
        key="shade",
        **circuit.position,
    )


def call_box(circuit: Box) -> Box:
    width = min(circuit.width - 40, 340)
    return Box(
        circuit.centre[0] - width / 2, circuit.y + circuit.height - _CALL_HEIGHT - 12, width, _CALL_HEIGHT
    )


def coup_fourre_call(circuit: Box, look: Look, on_tap: Action | None) -> ft.Control:
    """The coup fourré button or, without `on_tap`, the banner that announces one."""
    label = look.t("table.coup_fourre")
    face = ft.Container(
        ft.Row(
            [picture(COUP_FOURRE_MARK, 36), display_text(label, 28, ASPHALT if on_tap else SIGNAL)],
            alignment=ft.MainAxisAlignment.CENTER,
        ),
        bgcolor=SIGNAL if on_tap else ASPHALT,
        border=ft.Border.all(3, CHALK if on_tap else SIGNAL),
        border_radius=18,
        shadow=edge_shadow("#B9860B", 5) if on_tap else None,
    )
    return ft.Container(
        tappable(face, label, on_tap) if on_tap else face, key="call", **call_box(circuit).position
    )
