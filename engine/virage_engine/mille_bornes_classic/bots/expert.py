"""A search over deals of the unseen cards, each played to the end of the hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from virage_engine.mille_bornes_classic.bots.dealer import Dealer
from virage_engine.mille_bornes_classic.bots.evaluator import chances_after_hand
from virage_engine.mille_bornes_classic.bots.knowledge import Knowledge
from virage_engine.mille_bornes_classic.bots.playout import play_on
from virage_engine.mille_bornes_classic.bots.standard import Driver
from virage_engine.mille_bornes_classic.bots.veteran import Veteran
from virage_engine.mille_bornes_classic.events import Event
from virage_engine.mille_bornes_classic.match import score_of
from virage_engine.mille_bornes_classic.moves import Move
from virage_engine.mille_bornes_classic.race import carry_out
from virage_engine.mille_bornes_classic.view import View
from virage_engine.mille_bornes_common.cards import SAFETIES
from virage_engine.mille_bornes_common.moves import ACCEPT, COUP_FOURRE, Discard
from virage_engine.search import best_move

SIMULATIONS = 400
NEAR_KM = 200
LAST_CARDS = 20
"""It searches that near to its finish, or with so few cards in the shoe. Earlier, luck drowns any difference."""
MOST_DISCARDS = 2
HEAD_START = 0.004
"""For the rule-of-thumb move. A smaller edge over it is mostly noise."""
CHANCE_A_POINT = 0.00001
"""Points count for a little in themselves, so that it plays on well in a match that is as good as decided."""


@dataclass(frozen=True, slots=True)
class Expert:
    """Follows its rules of thumb until the end of a hand is in sight, then searches with the match in mind."""

    simulations: int = SIMULATIONS

    @classmethod
    def scaled(cls, share: float) -> "Expert":
        return cls(round(SIMULATIONS * share))

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if view.pending_attack:
            return COUP_FOURRE if COUP_FOURRE in moves else ACCEPT
        veteran = Veteran(Knowledge.from_view(view))
        habit = veteran.choose()
        if veteran.left > NEAR_KM and view.shoe > LAST_CARDS:
            return habit
        candidates = [habit, *(move for move in _worth_trying(veteran, moves) if move != habit)]
        return best_move(candidates, partial(_simulate, Dealer(view), random, habit), self.simulations)


def _worth_trying(veteran: Veteran, moves: Sequence[Move]) -> list[Move]:
    """Every play, and the discards of the cards that are worth least."""
    spare = sorted((card for card in dict.fromkeys(veteran.hand) if card not in SAFETIES), key=veteran.worth)
    return [move for move in moves if type(move) is not Discard or move.card in spare[:MOST_DISCARDS]]


def _simulate(deal: Dealer, random: Random, habit: Move, moves: Sequence[Move]) -> list[float]:
    world, results = deal(random), []
    us = world.race.side
    drivers = [Veteran if side == us else Driver for side in range(len(world.race.cars))]
    for move in moves:
        match = world.copy()
        carry_out(match.race, move)
        play_on(match, drivers)
        totals = [score.total for score in score_of(match.race, match.totals)]
        chance = chances_after_hand(match, totals)[us]
        lead = totals.pop(us) - max(totals)
        results.append(chance + CHANCE_A_POINT * lead + HEAD_START * (move is habit))
    return results
