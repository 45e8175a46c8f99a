"""The whole table."""

from functools import partial

import flet as ft

from virage_client.boards.mille_bornes.action_bar import TableScene, action_bar
from virage_client.boards.mille_bornes.animation import Flight, InFlight, taken
from virage_client.boards.mille_bornes.centre import Circuit, Discards, MemoCard, Shoe, piles_in
from virage_client.boards.mille_bornes.choices import (
    card_of,
    plays_of,
    saving_safety,
    tips,
)
from virage_client.boards.mille_bornes.hand import Hand, Holding
from virage_client.boards.mille_bornes.layout import Box, Layout, Needs, lay_out
from virage_client.boards.mille_bornes.overlays import coup_fourre_call, dimmed, flying_card
from virage_client.boards.mille_bornes.pile_details import held_up
from virage_client.boards.mille_bornes.seat import Seated, SeatMat
from virage_client.boards.mille_bornes.selection import Touch, use_touch
from virage_client.boards.mille_bornes.tip_placement import tip_spot
from virage_client.ui.look import Look
from virage_engine.mille_bornes.moves import COUP_FOURRE
from virage_engine.mille_bornes.view import View


def staged(scene: TableScene) -> tuple[View, Flight | None]:
    """The view to draw and the card in the air. A move that isn't answered yet already shows its card."""
    view, attack = scene.view, scene.view.pending_attack
    if isinstance(view, InFlight):
        return view, view.flight
    coup = scene.pending == COUP_FOURRE
    card = saving_safety(view, [COUP_FOURRE]) if coup else card_of(scene.pending)
    if card and view.seat is not None and scene.event is None:
        return taken(view, view.seat, card), Flight(card, "shown", view.seat, coup)
    return view, Flight(attack.card, "shown", attack.attacker) if attack else None


def seated(scene: TableScene, view: View, targets: set[int]) -> list[Seated]:
    if view.pending_attack:
        targets = {view.pending_attack.target}
    return [
        Seated(
            seat,
            scene.names[seat],
            player,
            "target" if seat in targets else "turn" if seat == view.turn else None,
            scene.all_views[seat].hand if scene.all_views else None,
        )
        for seat, player in enumerate(view.players)
    ]


@ft.component
def Table(scene: TableScene, look: Look) -> ft.Control:
    view, flight = staged(scene)
    touch = use_touch(scene, view, look.t)
    viewer = None if scene.all_views or view.hand is None else view.seat
    needs = Needs(len(view.players), viewer, viewer is not None and not scene.replay, bool(scene.all_views))
    layout = lay_out(scene.width, scene.height, needs)
    seats = [
        ft.Container(SeatMat(each, box, layout.mat, look, touch.tap_seat), **box.position)
        for each, box in zip(seated(scene, view, touch.targets), layout.seats, strict=True)
    ]
    table = ft.Stack(
        [
            *seats,
            *_centre(view, layout, look, touch),
            *_own_side(scene, view, layout, look, touch),
            *_above(scene, view, flight, layout, look, touch),
        ],
        scale=ft.Scale(layout.zoom, alignment=ft.Alignment.TOP_LEFT),
        **Box(0, 0, layout.width, layout.height).position,
    )
    close_up = [held_up(touch.opened, scene, look, partial(touch.open_pile, None))] if touch.opened else []
    return ft.Stack([table, *close_up], width=scene.width, height=scene.height)


def _centre(view: View, layout: Layout, look: Look, touch: Touch) -> list[ft.Control]:
    shoe, discards, memo = (box.inside(layout.circuit) for box in piles_in(layout.circuit))
    return [
        Circuit(layout.circuit, tuple((player.pawn, player.distance) for player in view.players), look),
        Shoe(shoe, view.shoe, look, touch.open_pile),
        Discards(discards, view.discards[-3:], look, touch.open_pile),
        MemoCard(memo, look, touch.open_pile),
    ]


def _own_side(scene: TableScene, view: View, layout: Layout, look: Look, touch: Touch) -> list[ft.Control]:
    cards, saving = view.hand or (), saving_safety(view, scene.moves)
    playable = frozenset(card for card in cards if card is saving or plays_of(card, scene.moves))
    holding = Holding(cards, view.drawn, playable if scene.moves else None, touch.held)
    return [
        *([action_bar(scene, touch.offer, layout.bar, look, touch.move)] if layout.bar else []),
        *([Hand(holding, layout.hand, look, touch.tap_card)] if layout.hand else []),
    ]


def _above(
    scene: TableScene, view: View, flight: Flight | None, layout: Layout, look: Look, touch: Touch
) -> list[ft.Control]:
    called = flight is not None and flight.coup_fourre and flight.place == "shown"
    call = partial(touch.move, COUP_FOURRE) if COUP_FOURRE in scene.moves else None
    layers = [dimmed(layout.circuit, called or view.pending_attack is not None, look)]
    if flight:
        layers.append(flying_card(flight, layout, view.seat, called or call is not None, look))
    if called or call:
        layers.append(coup_fourre_call(layout.circuit, look, call))
    if scene.tip and (suited := tips(view, scene.moves, look.t)):
        spot = tip_spot(layout, view, suited)
        layers.append(ft.Container(scene.tip(), key="tip", left=spot.x, top=spot.y, width=spot.width))
    return layers
