"""What a seat can tell of the reshuffles to come and of the last one."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from virage_engine.mille_bornes.cards import Card
from virage_engine.mille_bornes.events import (
    CoupFourrePlayed,
    Discarded,
    Drove,
    Event,
    Reshuffled,
    SafetyLaid,
)
from virage_engine.mille_bornes.reshuffle import cards_to_reshuffle, goes_back
from virage_engine.mille_bornes.state import Car, Race
from virage_engine.mille_bornes.view import View
from virage_engine.rng import SEED_BYTES, Rng


def cards_to_return(table: Race | View, cars: Sequence[Car]) -> list[Card]:
    """The cards on the table that will be drawn again, if the race lasts."""
    return cards_to_reshuffle(table.discards, cars) if table.reshuffles_left else []


def imagined_rng(reshuffles_left: int, random: Random) -> Rng | None:
    """A stream that owes nothing to the match's seed, for a race that still needs one."""
    return Rng(random.randbytes(SEED_BYTES).hex()) if reshuffles_left else None


def last_new_shoe(events: Sequence[Event]) -> Counter[Card] | None:
    """The cards of the last reshuffle, which all lay face up. None before one, or with only part of the story."""
    shoe, pile = None, list[Card]()
    for event in events:
        if isinstance(event, Reshuffled):
            shoe, pile = Counter(pile) if len(pile) == event.cards else None, []
        elif isinstance(event, Discarded) or (isinstance(event, Drove) and goes_back(event.card)):
            pile.append(event.card)
        elif isinstance(event, SafetyLaid):
            pile += event.lifted
        elif isinstance(event, CoupFourrePlayed):
            pile += (*event.lifted, event.hazard)
    return shoe
