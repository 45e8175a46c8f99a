"""The whole table. A move takes two taps: a card, then what to do with it."""

from collections.abc import Callable
from functools import partial
from typing import cast

import flet as ft

from virage_client.boards.mille_bornes.bar import TableScene, action_bar
from virage_client.boards.mille_bornes.beats import Flight, InFlight, taken
from virage_client.boards.mille_bornes.centre import Circuit, Discards, MemoCard, Pile, Shoe, piles_in
from virage_client.boards.mille_bornes.choices import (
    Held,
    Offer,
    card_of,
    in_order,
    offer,
    plays_of,
    saving_safety,
)
from virage_client.boards.mille_bornes.hand import Hand, Holding
from virage_client.boards.mille_bornes.layout import Layout, Needs, lay_out
from virage_client.boards.mille_bornes.pieces import use_steady
from virage_client.boards.mille_bornes.reference import held_up
from virage_client.boards.mille_bornes.seat import Seated, SeatMat
from virage_client.boards.mille_bornes.spotlight import coup_fourre_call, dimmed, flying_card
from virage_client.boards.mille_bornes.words import card_name, describe, effect
from virage_client.look import Look
from virage_engine.mille_bornes.moves import COUP_FOURRE, Attack, Move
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
    picked, pick = ft.use_state(cast(Held | None, None))
    opened, open_pile = ft.use_state(cast(Pile | None, None))
    viewer = None if scene.all_views or view.hand is None else view.seat
    needs = Needs(len(view.players), viewer, viewer is not None and not scene.replay, bool(scene.all_views))
    layout = lay_out(scene.width, scene.height, needs)
    held = picked if picked in in_order(view.hand or ()) else None
    chosen = offer(held.card, view, scene.moves, scene.names, look.t) if held else None
    attacks = {move.target: move for move in chosen.plays if isinstance(move, Attack)} if chosen else {}

    def move(chosen_move: Move) -> None:
        pick(None)
        scene.on_move(chosen_move)

    def tap_seat(tapped: Seated) -> None:
        if tapped.seat in attacks:
            move(attacks[tapped.seat])
        else:
            scene.say(describe(tapped.player, tapped.name, tapped.hand, look.t))

    def tap_card(tapped: Held) -> None:
        if scene.replay:
            scene.say(f"{card_name(tapped.card, look.t)}. {effect(tapped.card, look.t)}")
        elif tapped.card is saving_safety(view, scene.moves):
            move(COUP_FOURRE)
        else:
            pick(None if tapped == held else tapped)

    def follow_hint() -> None:
        card = card_of(scene.suggested)
        pick(Held(card, 0) if card else None)

    def clear_for_answer() -> None:
        if view.pending_attack and scene.moves:
            pick(None)
            open_pile(None)

    ft.use_effect(lambda: pick(None), [view.seat])
    ft.use_effect(follow_hint, [scene.suggested])
    ft.use_effect(clear_for_answer, [bool(view.pending_attack and scene.moves)])
    on_seat = use_steady(tap_seat)
    on_card: Callable[[Held], None] = use_steady(tap_card)
    on_pile: Callable[[Pile], None] = use_steady(open_pile)

    layers: list[ft.Control] = [
        ft.Container(SeatMat(each, box, layout.mat, look, on_seat), **box.position)
        for each, box in zip(seated(scene, view, set(attacks)), layout.seats, strict=True)
    ]
    layers += _centre(view, layout, look, on_pile)
    layers += _own_side(scene, view, held, chosen, layout, look, on_card, move)
    layers += _above(scene, view, flight, layout, look, move)
    table = ft.Stack(
        layers,
        left=0,
        top=0,
        width=layout.width,
        height=layout.height,
        scale=ft.Scale(layout.zoom, alignment=ft.Alignment.TOP_LEFT),
    )
    close_up = [held_up(opened, scene, look, lambda: open_pile(None))] if opened else []
    return ft.Stack([table, *close_up], width=scene.width, height=scene.height)


def _centre(view: View, layout: Layout, look: Look, on_pile: Callable[[Pile], None]) -> list[ft.Control]:
    shoe, discards, memo = (box.inside(layout.circuit) for box in piles_in(layout.circuit))
    return [
        Circuit(layout.circuit, tuple((player.pawn, player.distance) for player in view.players), look),
        Shoe(shoe, view.shoe, look, on_pile),
        Discards(discards, view.discards[-3:], look, on_pile),
        MemoCard(memo, look, on_pile),
    ]


def _own_side(
    scene: TableScene,
    view: View,
    held: Held | None,
    chosen: Offer | None,
    layout: Layout,
    look: Look,
    on_card: Callable[[Held], None],
    on_move: Callable[[Move], None],
) -> list[ft.Control]:
    cards, saving = view.hand or (), saving_safety(view, scene.moves)
    playable = frozenset(card for card in cards if card is saving or plays_of(card, scene.moves))
    holding = Holding(cards, view.drawn, playable if scene.moves else None, held)
    return [
        *([action_bar(scene, chosen, layout.bar, look, on_move)] if layout.bar else []),
        *([Hand(holding, layout.hand, look, on_card)] if layout.hand else []),
    ]


def _above(
    scene: TableScene,
    view: View,
    flight: Flight | None,
    layout: Layout,
    look: Look,
    on_move: Callable[[Move], None],
) -> list[ft.Control]:
    called = flight is not None and flight.coup_fourre and flight.place == "shown"
    can_call = COUP_FOURRE in scene.moves
    layers = [dimmed(layout.circuit, called or view.pending_attack is not None, look)]
    if flight:
        layers.append(flying_card(flight, layout, view.seat, called or can_call, look))
    if called or can_call:
        layers.append(
            coup_fourre_call(layout.circuit, look, partial(on_move, COUP_FOURRE) if can_call else None)
        )
    return layers
