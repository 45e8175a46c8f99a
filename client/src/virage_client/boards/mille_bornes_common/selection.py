"""The selected card and the table's tap handlers. A move takes two taps: a card, then what to do with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import flet as ft

from virage_client.boards.mille_bornes_common.centre import Pile
from virage_client.boards.mille_bornes_common.choices import (
    CardChoices,
    HeldCard,
    card_of,
    in_order,
    offer,
    saving_safety,
)
from virage_client.boards.mille_bornes_common.seat import SeatState
from virage_client.boards.mille_bornes_common.table import AnyTable, TableScene
from virage_client.boards.mille_bornes_common.wording import card_name, effect
from virage_client.i18n.texts import Texts
from virage_client.ui.hooks import use_back
from virage_engine.mille_bornes_common.moves import COUP_FOURRE, Attack

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Selection:
    held: HeldCard | None
    offer: CardChoices | None
    targets: set[int]
    """The cars that the chosen card can attack."""
    opened: Pile | None
    move: Callable[[object], None]
    tap_card: Callable[[HeldCard], None]
    tap_seat: Callable[[SeatState], None]
    open_pile: Callable[[Pile | None], None]


def _use_stable_callback(action: Callable[[Value], None]) -> Callable[[Value], None]:
    """A function that never changes but calls the latest `action`, so that memoised parts aren't redrawn."""
    latest = ft.use_memo(lambda: [action], [])
    latest[0] = action
    return ft.use_memo(lambda: lambda value: latest[0](value), [])


def use_selection(scene: TableScene, table: AnyTable, t: Texts) -> Selection:
    no_card: HeldCard | None = None
    no_pile: Pile | None = None
    picked, pick = ft.use_state(no_card)
    opened, open_pile = ft.use_state(no_pile)
    held = picked if picked in in_order(table.hand or ()) else None
    chosen = offer(held.card, table, scene.moves, scene.names, t) if held else None
    attacks = {move.target: move for move in chosen.plays if isinstance(move, Attack)} if chosen else {}
    must_answer = bool(table.pending_attack and scene.moves)

    def move(chosen_move: object) -> None:
        pick(None)
        scene.on_move(chosen_move)

    def tap_seat(tapped: SeatState) -> None:
        if tapped.number in attacks:
            move(attacks[tapped.number])
        else:
            scene.show_message(tapped.heading.describe(tapped.car, t))

    def tap_card(tapped: HeldCard) -> None:
        if scene.replay:
            scene.show_message(f"{card_name(tapped.card, t)}. {effect(tapped.card, t)}")
        elif tapped.card is saving_safety(table, scene.moves):
            move(COUP_FOURRE)
        else:
            pick(None if tapped == held else tapped)

    def reset_selection() -> None:
        card = card_of(scene.suggested)
        pick(HeldCard(card, 0) if card else None)
        if must_answer:
            open_pile(None)

    use_back((lambda: open_pile(None)) if opened else None)
    ft.use_effect(reset_selection, [table.seat, scene.suggested, must_answer])
    return Selection(
        held,
        chosen,
        set(attacks),
        opened,
        move,
        _use_stable_callback(tap_card),
        _use_stable_callback(tap_seat),
        _use_stable_callback(open_pile),
    )
