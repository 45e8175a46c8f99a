"""Counting the cards that a seat has not seen."""

from collections import Counter

from virage_engine.mille_bornes.cards import COPIES, Card
from virage_engine.mille_bornes.view import View


def count_unseen(view: View) -> dict[Card, int]:
    """How many of each card are in the shoe or in a hand that the viewer can't see."""
    seen = [*view.discards, *(view.hand or ())]
    for player in view.players:
        seen += player.distance_cards + player.battle + player.safeties
    if view.pending_attack:
        seen.append(view.pending_attack.card)
    counts = Counter(seen)
    return {card: copies - counts.get(card, 0) for card, copies in COPIES.items()}
