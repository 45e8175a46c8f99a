"""Classic Mille Bornes as observations and actions. Partners share a car, so seats and cars are counted apart."""

from collections.abc import Sequence
from functools import cache

from virage_engine.mille_bornes_classic.moves import EXTEND, FINISH, Move
from virage_engine.mille_bornes_classic.tables import LONG_TRIP, SEAT_COUNTS, count_sides
from virage_engine.mille_bornes_classic.view import View
from virage_engine.mille_bornes_common.cards import DECK
from virage_rl.encoding import Encoding, seat_of
from virage_rl.features import Features, Observation
from virage_rl.games.mille_bornes_common import (
    MOST_IN_HAND,
    CardActions,
    CardFeatures,
    CarFeatures,
    describe_car,
    describe_cards,
)

_MOST_SEATS = max(SEAT_COUNTS)
_MOST_CARS = max(map(count_sides, SEAT_COUNTS))
_MOST_POINTS = 10_000

_CARD_ACTIONS = CardActions(_MOST_CARS)
_ACTION_NAMES = (*_CARD_ACTIONS.names, "finish", "extend")

_FEATURES = Features()
_CARDS = CardFeatures(_FEATURES)
_CARS = [CarFeatures(_FEATURES, f"car{car}") for car in range(_MOST_CARS)]
_TOTAL = _FEATURES.add_each("total", range(_MOST_CARS), _MOST_POINTS)
_EXTENDED_BY = _FEATURES.add_each("extended_by", range(_MOST_CARS))
_HAND_SIZE = _FEATURES.add_each("hand_size", range(_MOST_SEATS), MOST_IN_HAND)
_TO_ACT = _FEATURES.add_each("to_act", range(_MOST_SEATS))
_ATTACKER = _FEATURES.add_each("attacker", range(_MOST_SEATS))
_SHOE = _FEATURES.add("shoe", len(DECK))
_TRIP = _FEATURES.add("trip", LONG_TRIP)
_IN_PAIRS = _FEATURES.add("in_pairs")
_TARGET_POINTS = _FEATURES.add("target_points", _MOST_POINTS)


@cache
def _action_numbers(car: int, cars: int) -> dict[Move, int]:
    numbers: dict[Move, int] = {FINISH: _ACTION_NAMES.index("finish"), EXTEND: _ACTION_NAMES.index("extend")}
    return numbers | _CARD_ACTIONS.seen_from(car, cars)


class ClassicEncoding(Encoding[Move, View]):
    feature_names = tuple(_FEATURES.names)
    action_names = _ACTION_NAMES

    def observe(self, view: View) -> Observation:
        you, seats, cars = seat_of(view.seat), len(view.hand_sizes), len(view.sides)
        values = _FEATURES.zeros()
        _CARDS.write(values, view.hand or (), view.discards, view.pending_attack)
        for car in range(cars):
            side = view.sides[(you + car) % cars]
            _CARS[car].write(values, side)
            values[_TOTAL[car]] = side.total
        for seat, size in enumerate(view.hand_sizes):
            values[_HAND_SIZE[(seat - you) % seats]] = size
        if view.turn is not None:
            values[_TO_ACT[(view.turn - you) % seats]] = 1
        if attack := view.pending_attack:
            values[_ATTACKER[(attack.attacker - you) % seats]] = 1
            values[_CARS[(attack.target - you) % cars].attacked] = 1
        if view.extended_by is not None:
            values[_EXTENDED_BY[(view.extended_by - you) % cars]] = 1
        values[_SHOE] = view.shoe
        values[_TRIP] = view.trip
        values[_IN_PAIRS] = seats > cars
        values[_TARGET_POINTS] = view.options.target_points
        return _FEATURES.scaled(values)

    def actions(self, view: View, moves: Sequence[Move]) -> dict[int, Move]:
        cars = len(view.sides)
        numbers = _action_numbers(seat_of(view.seat) % cars, cars)
        return {numbers[move]: move for move in moves}

    def describe(self, view: View) -> str:
        heading = f"Hand {view.hand_number}, to {view.trip} km. Shoe: {view.shoe} cards"
        cars = [
            f"Car {car} (seat {' and '.join(map(str, side.seats))}, {side.total} points): {describe_car(side)}"
            for car, side in enumerate(view.sides)
        ]
        return "\n".join([heading, *cars, *describe_cards(view.hand, view.pending_attack)])
