"""Counting the cards that a seat has not seen."""

from collections.abc import Iterable, Mapping

from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.piles import PendingAttack, Piles


def unseen_cards(
    copies: Mapping[Card, int],
    cars: Iterable[Piles],
    discards: Iterable[Card],
    hand: Iterable[Card],
    pending: PendingAttack | None,
) -> dict[Card, int]:
    """How many of each card, from a deck of these `copies`, are in the shoe or in another hand."""
    seen = [*discards, *hand]
    for car in cars:
        seen += car.distance_cards + car.battle + car.safeties
    if pending:
        seen.append(pending.card)
    unseen = dict(copies)
    for card in seen:
        unseen[card] -= 1
    return unseen
