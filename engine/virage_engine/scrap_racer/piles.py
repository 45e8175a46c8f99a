"""Drawing from the face-down piles, and handing out boosts and bonus cards."""

from typing import TypeVar

from virage_engine.rng import Rng
from virage_engine.scrap_racer.components import Ability, Bonus, Boost, Card, Deck, Numbers, Stock
from virage_engine.scrap_racer.events import BonusDrawn, BoostTaken, Event
from virage_engine.scrap_racer.state import Piles, Race, Racer

T = TypeVar("T")

BOOSTS = tuple(Boost)
BONUSES = tuple(Bonus)


def full_piles(stock: Stock) -> Piles:
    return Piles(
        supply=[stock.boosts[boost] for boost in BOOSTS],
        bonuses=[stock.bonuses[bonus] for bonus in BONUSES],
        played=[0] * len(BONUSES),
        decks={deck: [card.copies for card in cards] for deck, cards in stock.decks.items()},
    )


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def draw_card(race: Race, deck: Deck) -> Card:
    cards, left = race.stock.decks[deck], race.piles.decks[deck]
    if not any(left):
        left[:] = [card.copies for card in cards]
    return cards[_draw(left, race.rng)]


def markers_needed(racer: Racer, numbers: Numbers) -> int:
    return numbers.tinkerer_markers if Ability.TINKERER in racer.abilities else numbers.markers_per_card


def cash_markers(race: Race, racer: Racer, events: list[Event]) -> None:
    """Turn markers into bonus cards. While every card is in someone's hand, the markers are kept."""
    piles, needed = race.piles, markers_needed(racer, race.numbers)
    while racer.markers >= needed and (any(piles.bonuses) or any(piles.played)):
        if not any(piles.bonuses):
            piles.bonuses, piles.played = piles.played, piles.bonuses
        racer.markers -= needed
        racer.hand += (BONUSES[_draw(piles.bonuses, race.rng)],)
        events.append(BonusDrawn(racer.seat, racer.name, racer.markers))


def take_from_supply(race: Race, racer: Racer, count: int, events: list[Event]) -> None:
    supply = race.piles.supply
    for _ in range(min(count, race.numbers.max_boosts - len(racer.boosts), sum(supply))):
        boost = BOOSTS[_draw(supply, race.rng)]
        racer.boosts += (boost,)
        events.append(BoostTaken(racer.seat, racer.name, boost, None))


def take_from_space(race: Race, racer: Racer, spot: int, events: list[Event]) -> None:
    boost = race.board.boosts[spot]
    if boost and len(racer.boosts) < race.numbers.max_boosts:
        race.board.boosts[spot] = None
        racer.boosts += (boost,)
        events.append(BoostTaken(racer.seat, racer.name, boost, spot))


def refill(race: Race) -> list[int]:
    """Put a boost on each empty boost space while the supply lasts, and say which."""
    boosts, supply = race.board.boosts, race.piles.supply
    spaces = [space for space in race.track.boost_spaces if not boosts[space]][: sum(supply)]
    for space in spaces:
        boosts[space] = BOOSTS[_draw(supply, race.rng)]
    return spaces


def _draw(left: list[int], rng: Rng) -> int:
    depth, kind = rng.below(sum(left)), 0
    while depth >= left[kind]:
        depth -= left[kind]
        kind += 1
    left[kind] -= 1
    return kind
