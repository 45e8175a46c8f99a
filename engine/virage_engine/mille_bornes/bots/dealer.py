"""Dealing the cards that a seat has not seen, in ways that agree with what it has."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from virage_engine.mille_bornes.bots.reshuffles import imagined_rng, last_new_shoe
from virage_engine.mille_bornes.bots.tells import read_hands
from virage_engine.mille_bornes.bots.unseen import count_unseen
from virage_engine.mille_bornes.cards import GOAL, HAND_SIZE, KM, Card
from virage_engine.mille_bornes.events import Event
from virage_engine.mille_bornes.rules import count_distance
from virage_engine.mille_bornes.state import Race
from virage_engine.mille_bornes.view import View

TRUST = 0.9
"""The share of deals that take rivals' moves at face value. In the rest they may have held cards back."""
_TRIES = 30


class Dealer:
    def __init__(self, view: View, events: Sequence[Event]) -> None:
        self._view = view
        unseen, new_shoe = Counter(count_unseen(view)), last_new_shoe(events)
        # A card that didn't go into the new shoe can only be in a hand.
        held = Counter[Card]() if new_shoe is None else unseen - new_shoe
        self._held = list(held.elements())
        self._unseen = list((unseen - held).elements())
        self._tells = read_hands(view, events)

    def __call__(self, random: Random) -> Race:
        while True:
            race = self._deal(random, trusting=random.random() < TRUST)
            if _could_be_running(race):
                return race

    def _deal(self, random: Random, trusting: bool) -> Race:
        view, shoe = self._view, self._unseen.copy()
        placed = self._place_held(random, trusting)
        hands = [
            list(view.hand or ())
            if seat == view.seat
            else [
                placed.get((seat, index)) or _pick(shoe, unlikely if trusting else (), random)
                for index, unlikely in enumerate(tells)
            ]
            for seat, tells in enumerate(self._tells)
        ]
        random.shuffle(shoe)
        turn = view.turn or 0
        return Race(
            view.options,
            [player.copy() for player in view.players],
            hands,
            shoe,
            count_distance(shoe),
            list(view.discards),
            turn,
            hands[turn][-1] if len(hands[turn]) > HAND_SIZE else None,
            view.pending_attack,
            view.ending,
            # A view doesn't say who has given up, but only such a car can be home while the race goes on.
            tuple(seat for seat, car in enumerate(view.players) if car.distance == GOAL and not view.ending),
            view.reshuffles_left,
            imagined_rng(view.reshuffles_left, random),
        )

    def _place_held(self, random: Random, trusting: bool) -> dict[tuple[int, int], Card]:
        """For each card that some rival must hold, a seat and a place in its hand."""
        if not self._held:
            return {}
        free = {
            (seat, index): unlikely
            for seat, tells in enumerate(self._tells)
            if seat != self._view.seat
            for index, unlikely in enumerate(tells)
        }
        placed = {}
        for card in self._held:
            likely = [place for place, unlikely in free.items() if trusting and card not in unlikely]
            place = random.choice(likely or list(free))
            placed[place] = card
            del free[place]
        return placed


def _pick(cards: list[Card], unlikely: Collection[Card], random: Random) -> Card:
    for _ in range(_TRIES):
        index = int(random.random() * len(cards))
        if cards[index] not in unlikely:
            break
    return cards.pop(index)


def _could_be_running(race: Race) -> bool:
    """That the race goes on shows that the shoe held a distance card before the last draw."""
    if race.ending or race.options.play_out or race.reshuffles_left or race.distance_in_shoe:
        return True
    return race.hands[race.pending.attacker if race.pending else race.turn][-1] in KM
