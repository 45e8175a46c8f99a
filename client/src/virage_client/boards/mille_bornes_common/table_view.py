"""Draws the whole table for one scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from virage_client.boards.mille_bornes_common.action_bar import Question, action_bar
from virage_client.boards.mille_bornes_common.centre import Circuit, Discards, MemoCard, Shoe
from virage_client.boards.mille_bornes_common.choices import card_of, plays_of, saving_safety
from virage_client.boards.mille_bornes_common.hand import Hand, HandState
from virage_client.boards.mille_bornes_common.layout import Box, Layout, LayoutNeeds, Room, lay_out
from virage_client.boards.mille_bornes_common.overlays import coup_fourre_call, dimmed, flying_card
from virage_client.boards.mille_bornes_common.pile_details import pile_details
from virage_client.boards.mille_bornes_common.seat import Heading, SeatPanel, SeatState
from virage_client.boards.mille_bornes_common.selection import Selection, use_selection
from virage_client.boards.mille_bornes_common.table import AnyTable, Flight, TableScene
from virage_client.ui.look import Look
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.moves import COUP_FOURRE


@dataclass(frozen=True, slots=True)
class GameParts:
    """What one game adds to the table."""

    heading: Callable[[AnyTable, int], Heading]
    """For a car's number."""
    deck: Sequence[Card]
    shoe_note: str
    """What happens when the shoe runs out."""
    room: Room
    more_piles: Sequence[Callable[[Box], ft.Control]] = ()
    question: Question | None = None
    sheet: ft.Control | None = None
    """What is open over the table, and hides it from screen readers."""


def use_table(scene: TableScene, look: Look, parts: GameParts) -> ft.Control:
    table = _with_card_in_sight(scene)
    selection = use_selection(scene, table, look.t)
    viewer = None if scene.all_views or table.seat is None else table.car_number(table.seat)
    needs = LayoutNeeds(
        len(table.cars), viewer, viewer is not None and not scene.replay, bool(scene.all_views), parts.room
    )
    layout = lay_out(scene.width, scene.height, needs)
    seats = [
        ft.Container(SeatPanel(each, box, layout.seat_layout, look, selection.tap_seat), **box.position)
        for each, box in zip(_seat_states(scene, table, parts, selection.targets), layout.seats, strict=True)
    ]
    layers = [
        *seats,
        *_centre(table, parts, layout, look, selection),
        *_own_side(scene, table, parts.question, layout, look, selection),
        *_overlays(scene, table, layout, look, selection),
    ]
    sheet = parts.sheet
    if selection.opened and not sheet:
        close = partial(selection.open_pile, None)
        sheet = pile_details(selection.opened, parts.deck, parts.shoe_note, scene, look, close)
    drawn = ft.Container(
        ft.Semantics(content=ft.Stack(layers), exclude_semantics=sheet is not None),
        scale=ft.Scale(layout.zoom, alignment=ft.Alignment.TOP_LEFT),
        **Box(0, 0, layout.width, layout.height).position,
    )
    return ft.Stack([drawn, sheet] if sheet else [drawn], width=scene.width, height=scene.height)


def _with_card_in_sight(scene: TableScene) -> AnyTable:
    """A move that awaits the server already shows its card, and so does an attack that awaits its answer."""
    table, attack = scene.view, scene.view.pending_attack
    if table.flight:
        return table
    coup = scene.pending == COUP_FOURRE
    card = saving_safety(table, [COUP_FOURRE]) if coup else card_of(scene.pending)
    if card and table.seat is not None and scene.event is None:
        return replace(table.without_card(table.seat, card), flight=Flight(card, "shown", table.seat, coup))
    return replace(table, flight=Flight(attack.card, "shown", attack.attacker)) if attack else table


def _seat_states(scene: TableScene, table: AnyTable, parts: GameParts, targets: set[int]) -> list[SeatState]:
    if table.pending_attack:
        targets = {table.pending_attack.target}
    return [
        SeatState(
            number,
            table.vehicles[number],
            car,
            parts.heading(table, number),
            "target" if number in targets else "turn" if table.turn in table.crew(number) else None,
            tuple(scene.all_views[seat].hand or () for seat in table.crew(number) if scene.all_views),
        )
        for number, car in enumerate(table.cars)
    ]


def _centre(
    table: AnyTable, parts: GameParts, layout: Layout, look: Look, selection: Selection
) -> list[ft.Control]:
    shoe, discards, memo, *more = layout.piles
    pawns = tuple((table.vehicles[number], car.distance) for number, car in enumerate(table.cars))
    return [
        Circuit(layout.circuit, pawns, table.goal, look),
        Shoe(shoe, table.shoe, look, selection.open_pile),
        Discards(discards, table.discards[-3:], layout.zoom, look, selection.open_pile),
        MemoCard(memo, look, selection.open_pile),
        *(draw(box) for draw, box in zip(parts.more_piles, more, strict=True)),
    ]


def _own_side(
    scene: TableScene,
    table: AnyTable,
    question: Question | None,
    layout: Layout,
    look: Look,
    selection: Selection,
) -> list[ft.Control]:
    cards, saving = table.hand or (), saving_safety(table, scene.moves)
    playable = frozenset(card for card in cards if card is saving or plays_of(card, scene.moves))
    holding = HandState(
        cards, table.drawn, playable if scene.moves and not question else None, selection.held
    )
    chosen = question or selection.offer
    return [
        *([action_bar(scene, chosen, layout.bar, look, selection.move)] if layout.bar else []),
        *([Hand(holding, layout.hand, layout.zoom, look, selection.tap_card)] if layout.hand else []),
    ]


def _overlays(
    scene: TableScene, table: AnyTable, layout: Layout, look: Look, selection: Selection
) -> list[ft.Control]:
    flight = table.flight
    called = flight is not None and flight.coup_fourre and flight.place == "shown"
    call = partial(selection.move, COUP_FOURRE) if COUP_FOURRE in scene.moves else None
    layers = [dimmed(layout.circuit, called or table.pending_attack is not None, look)]
    if flight:
        layers.append(flying_card(flight, layout, table, called or call is not None, look))
    if called or call:
        layers.append(coup_fourre_call(layout.circuit, look, call))
    return layers
