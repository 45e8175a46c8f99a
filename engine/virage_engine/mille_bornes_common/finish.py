"""The arithmetic of ending a trip exactly."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from virage_engine.mille_bornes_common.cards import KM, KM200, MOST_TWO_HUNDREDS, Card
from virage_engine.mille_bornes_common.piles import Piles


def fuel(car: Piles, hand: Iterable[Card]) -> tuple[int, ...]:
    """The distances in a hand, longest first, less the 200s that the car may no longer play."""
    kms = sorted([KM[card] for card in hand if card in KM], reverse=True)
    too_many = kms.count(KM[KM200]) + car.two_hundreds - MOST_TWO_HUNDREDS
    return tuple(kms[too_many:] if too_many > 0 else kms)


@lru_cache(maxsize=2048)
def routes(kms: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
    """For each total that some of `kms` add up to, the fewest of them that do, longest first."""
    shortest: dict[int, tuple[int, ...]] = {0: ()}
    for km in kms:
        for total, route in list(shortest.items()):
            known = shortest.get(total + km)
            if known is None or len(route) + 1 < len(known):
                shortest[total + km] = (*route, km)
    return shortest


def finishing_draws(kms: tuple[int, ...], left: int, unseen: Callable[[Card], int]) -> int:
    """How many unseen cards would, with some of `kms`, cover exactly the distance that is left."""
    totals = routes(kms)
    return sum([unseen(card) for card, km in KM.items() if left - km in totals])
