"""What the two games of Mille Bornes encode alike. Cars are counted round the table from your own, which is 0."""

from collections.abc import Iterable, Sequence

from virage_engine.mille_bornes_common.cards import (
    COPIES,
    HAND_SIZE,
    MOST_TWO_HUNDREDS,
    REMEDY_FOR,
    SAFETIES,
    SPEED_LIMIT,
    Card,
)
from virage_engine.mille_bornes_common.moves import ACCEPT, COUP_FOURRE, Attack, CardMove, Discard, Play
from virage_engine.mille_bornes_common.piles import PendingAttack, Piles
from virage_rl.features import Features, Values

LONGEST_TRIP = 1000
MOST_IN_HAND = HAND_SIZE + 1
# In the order of `Card`: that of a set changes from one run to the next.
_HAZARDS = [card for card in Card if card in REMEDY_FOR]


class CardActions:
    """Numbers the moves that lay a card or answer an attack."""

    def __init__(self, most_cars: int) -> None:
        self._moves: dict[str, CardMove] = {
            **{f"play.{card}": Play(card) for card in Card if card not in _HAZARDS},
            **{f"discard.{card}": Discard(card) for card in Card},
            **{
                f"attack.{card}.car{car}": Attack(card, car)
                for car in range(1, most_cars)
                for card in _HAZARDS
            },
            "coup_fourre": COUP_FOURRE,
            "accept": ACCEPT,
        }
        self.names = tuple(self._moves)

    def seen_from(self, car: int, cars: int) -> dict[CardMove, int]:
        """The action of each move for the driver of `car`, among so many `cars`."""
        numbers: dict[CardMove, int] = {}
        for action, move in enumerate(self._moves.values()):
            if not isinstance(move, Attack):
                numbers[move] = action
            elif move.target < cars:
                numbers[Attack(move.card, (car + move.target) % cars)] = action
        return numbers


class CardFeatures:
    """Your hand, the discards, and the attack that waits for an answer."""

    def __init__(self, features: Features) -> None:
        self._hand = {card: features.add(f"hand.{card}", min(COPIES[card], MOST_IN_HAND)) for card in Card}
        self._discarded = {card: features.add(f"discarded.{card}", COPIES[card]) for card in Card}
        self._attack = features.add_each("attack", _HAZARDS)

    def write(
        self, values: Values, hand: Iterable[Card], discards: Iterable[Card], attack: PendingAttack | None
    ) -> None:
        for card in hand:
            values[self._hand[card]] += 1
        for card in discards:
            values[self._discarded[card]] += 1
        if attack:
            values[self._attack[attack.card]] = 1


class CarFeatures:
    """What lies in front of one car. All are 0 at a table without that car."""

    def __init__(self, features: Features, name: str) -> None:
        self._present = features.add(f"{name}.present")
        self._distance = features.add(f"{name}.distance", LONGEST_TRIP)
        self._needs_green_light = features.add(f"{name}.needs_green_light")
        self._suffers = features.add_each(f"{name}.suffers", _HAZARDS)
        self._two_hundreds = features.add(f"{name}.two_hundreds", MOST_TWO_HUNDREDS)
        self._coups_fourres = features.add(f"{name}.coups_fourres", len(SAFETIES))
        self._laid = {card: features.add(f"{name}.laid.{card}", COPIES[card]) for card in Card}
        self.attacked = features.add(f"{name}.attacked")

    def write(self, values: Values, car: Piles) -> None:
        values[self._present] = 1
        values[self._distance] = car.distance
        values[self._needs_green_light] = car.needs_green_light
        if car.hazard:
            values[self._suffers[car.hazard]] = 1
        values[self._suffers[SPEED_LIMIT]] = car.speed_limit
        values[self._two_hundreds] = car.two_hundreds
        values[self._coups_fourres] = len(car.coups_fourres)
        for card in car.distance_cards + car.battle + car.safeties:
            values[self._laid[card]] += 1


def describe_car(car: Piles) -> str:
    notes = [f"{car.distance} km"]
    if car.needs_green_light:
        notes.append("needs a green light")
    if car.hazard:
        notes.append(f"stopped by {car.hazard}")
    if car.speed_limit:
        notes.append("under a speed limit")
    return ", ".join([*notes, *car.safeties])


def describe_cards(hand: Sequence[Card] | None, attack: PendingAttack | None) -> list[str]:
    lines = [f"Seat {attack.attacker} attacks car {attack.target} with {attack.card}"] if attack else []
    return lines if hand is None else [*lines, f"Hand: {' '.join(hand)}"]
