"""The component that draws the whole table for one scene."""

from functools import partial

import flet as ft

from virage_client.boards.mille_bornes.action_bar import TableScene, action_bar
from virage_client.boards.mille_bornes.animation import Flight, InFlight, without_card
from virage_client.boards.mille_bornes.centre import Circuit, Discards, MemoCard, Shoe, piles_in
from virage_client.boards.mille_bornes.choices import card_of, plays_of, saving_safety
from virage_client.boards.mille_bornes.hand import Hand, HandState
from virage_client.boards.mille_bornes.layout import Box, Layout, LayoutNeeds, lay_out
from virage_client.boards.mille_bornes.overlays import coup_fourre_call, dimmed, flying_card
from virage_client.boards.mille_bornes.pile_details import pile_details
from virage_client.boards.mille_bornes.seat import SeatPanel, SeatState
from virage_client.boards.mille_bornes.selection import Selection, use_selection
from virage_client.ui.look import Look
from virage_engine.mille_bornes.moves import COUP_FOURRE
from virage_engine.mille_bornes.view import View


def view_and_flight(scene: TableScene) -> tuple[View, Flight | None]:
    """The view to draw, and the moving card if any. A move that awaits the server already shows its card."""
    view, attack = scene.view, scene.view.pending_attack
    if isinstance(view, InFlight):
        return view, view.flight
    coup = scene.pending == COUP_FOURRE
    card = saving_safety(view, [COUP_FOURRE]) if coup else card_of(scene.pending)
    if card and view.seat is not None and scene.event is None:
        return without_card(view, view.seat, card), Flight(card, "shown", view.seat, coup)
    return view, Flight(attack.card, "shown", attack.attacker) if attack else None


def seat_states(scene: TableScene, view: View, targets: set[int]) -> list[SeatState]:
    if view.pending_attack:
        targets = {view.pending_attack.target}
    return [
        SeatState(
            seat,
            scene.names[seat],
            player,
            "target" if seat in targets else "turn" if seat == view.turn else None,
            scene.all_views[seat].hand if scene.all_views else None,
        )
        for seat, player in enumerate(view.players)
    ]


@ft.component
def BoardView(scene: TableScene, look: Look) -> ft.Control:
    view, flight = view_and_flight(scene)
    selection = use_selection(scene, view, look.t)
    viewer = None if scene.all_views or view.hand is None else view.seat
    needs = LayoutNeeds(
        len(view.players), viewer, viewer is not None and not scene.replay, bool(scene.all_views)
    )
    layout = lay_out(scene.width, scene.height, needs)
    seats = [
        ft.Container(SeatPanel(each, box, layout.seat_layout, look, selection.tap_seat), **box.position)
        for each, box in zip(seat_states(scene, view, selection.targets), layout.seats, strict=True)
    ]
    table = ft.Stack(
        [
            *seats,
            *_centre(view, layout, look, selection),
            *_own_side(scene, view, layout, look, selection),
            *_overlays(scene, view, flight, layout, look, selection),
        ],
        scale=ft.Scale(layout.zoom, alignment=ft.Alignment.TOP_LEFT),
        **Box(0, 0, layout.width, layout.height).position,
    )
    close_up = (
        [pile_details(selection.opened, scene, look, partial(selection.open_pile, None))]
        if selection.opened
        else []
    )
    return ft.Stack([table, *close_up], width=scene.width, height=scene.height)


def _centre(view: View, layout: Layout, look: Look, selection: Selection) -> list[ft.Control]:
    shoe, discards, memo = (box.inside(layout.circuit) for box in piles_in(layout.circuit))
    return [
        Circuit(layout.circuit, tuple((player.pawn, player.distance) for player in view.players), look),
        Shoe(shoe, view.shoe, look, selection.open_pile),
        Discards(discards, view.discards[-3:], layout.zoom, look, selection.open_pile),
        MemoCard(memo, look, selection.open_pile),
    ]


def _own_side(
    scene: TableScene, view: View, layout: Layout, look: Look, selection: Selection
) -> list[ft.Control]:
    cards, saving = view.hand or (), saving_safety(view, scene.moves)
    playable = frozenset(card for card in cards if card is saving or plays_of(card, scene.moves))
    holding = HandState(cards, view.drawn, playable if scene.moves else None, selection.held)
    return [
        *([action_bar(scene, selection.offer, layout.bar, look, selection.move)] if layout.bar else []),
        *([Hand(holding, layout.hand, layout.zoom, look, selection.tap_card)] if layout.hand else []),
    ]


def _overlays(
    scene: TableScene, view: View, flight: Flight | None, layout: Layout, look: Look, selection: Selection
) -> list[ft.Control]:
    called = flight is not None and flight.coup_fourre and flight.place == "shown"
    call = partial(selection.move, COUP_FOURRE) if COUP_FOURRE in scene.moves else None
    layers = [dimmed(layout.circuit, called or view.pending_attack is not None, look)]
    if flight:
        layers.append(flying_card(flight, layout, view.seat, called or call is not None, look))
    if called or call:
        layers.append(coup_fourre_call(layout.circuit, look, call))
    return layers
