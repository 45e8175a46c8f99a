"""Dealing the cards that a seat has not seen, from its view alone."""

from collections.abc import Sequence
from random import Random

from virage_engine.mille_bornes_classic.bots.knowledge import count_unseen
from virage_engine.mille_bornes_classic.bots.tells import Tells, read_hand
from virage_engine.mille_bornes_classic.events import Event
from virage_engine.mille_bornes_classic.state import Match, Race
from virage_engine.mille_bornes_classic.view import View
from virage_engine.mille_bornes_common.cards import HAND_SIZE, SAFETIES, Card
from virage_engine.rng import SEED_BYTES, Rng


class Dealer:
    """A function that samples a match which agrees with the view. It has no use for the events."""

    def __init__(self, view: View, events: Sequence[Event] = ()) -> None:
        self._view = view
        unseen = [card for card, count in count_unseen(view).items() for _ in range(count)]
        self._safeties = [card for card in unseen if card in SAFETIES]
        self._plain = [card for card in unseen if card not in SAFETIES]
        self._tells = {
            seat: read_hand(view, seat) for seat in range(len(view.hand_sizes)) if seat != view.seat
        }

    def __call__(self, random: Random) -> Match:
        view = self._view
        hands, shoe = self._deal(random)
        turn = view.turn or 0
        race = Race(
            [side.copy() for side in view.sides],
            hands,
            shoe,
            list(view.discards),
            view.trip,
            turn,
            view.drawn if turn == view.seat else hands[turn][-1] if len(hands[turn]) > HAND_SIZE else None,
            view.pending_attack,
            view.extended_by,
            over=view.ending is not None,
        )
        # A view doesn't say who has given up, but only such a side can be past the target while the match goes on.
        past_target = [
            index for index, side in enumerate(view.sides) if side.total >= view.options.target_points
        ]
        return Match(
            view.options,
            Rng(random.randbytes(SEED_BYTES).hex()),
            race,
            view.hand_number,
            view.first_seat,
            tuple([side.hand_points for side in view.sides]),
            view.last_score,
            view.ending,
            () if view.ending else tuple(past_target),
        )

    def _deal(self, random: Random) -> tuple[list[list[Card]], list[Card]]:
        """The hands and the shoe. Safeties are placed first, since players keep them while other cards come and go."""
        view = self._view
        hands = [list(view.hand or ()) if seat == view.seat else [] for seat in range(len(view.hand_sizes))]
        shoe: list[Card] = []
        for safety in self._safeties:
            odds = [
                self._tells[seat].safety_odds[safety] if len(hand) < view.hand_sizes[seat] else 0
                for seat, hand in enumerate(hands)
            ]
            random.choices([*hands, shoe], [*odds, view.shoe - len(shoe)])[0].append(safety)
        cards = self._plain.copy()
        for seat, tells in self._tells.items():
            hands[seat] += _take(cards, view.hand_sizes[seat] - len(hands[seat]), tells, random)
        shoe += cards
        random.shuffle(shoe)
        return hands, shoe


def _take(cards: list[Card], count: int, tells: Tells, random: Random) -> list[Card]:
    """Remove that many cards at random. The tells are followed if they are believed, and if enough cards fit them."""
    likely = [card for card in cards if card not in tells.unlikely]
    taken = random.sample(likely if random.random() < tells.trust and len(likely) >= count else cards, count)
    for card in taken:
        cards.remove(card)
    return taken
