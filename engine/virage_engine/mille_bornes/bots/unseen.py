"""Counting the cards that a seat has not seen."""

from virage_engine.mille_bornes.cards import COPIES, Card
from virage_engine.mille_bornes.view import View
from virage_engine.mille_bornes_common.unseen import unseen_cards


def count_unseen(view: View) -> dict[Card, int]:
    """How many of each card are in the shoe or in a hand that the viewer can't see."""
    return unseen_cards(COPIES, view.players, view.discards, view.hand or (), view.pending_attack)
