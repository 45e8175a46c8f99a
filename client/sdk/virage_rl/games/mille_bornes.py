"""Mille Bornes as observations and actions."""

from collections.abc import Sequence
from functools import cache

from virage_engine.mille_bornes.cards import DECK, DISTANCE_CARDS, MAX_SEATS
from virage_engine.mille_bornes.moves import Move
from virage_engine.mille_bornes.reshuffle import MOST_RESHUFFLES
from virage_engine.mille_bornes.view import View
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

_ACTIONS = CardActions(MAX_SEATS)
_action_numbers = cache(_ACTIONS.seen_from)

_FEATURES = Features()
_CARDS = CardFeatures(_FEATURES)
_CARS = [CarFeatures(_FEATURES, f"car{car}") for car in range(MAX_SEATS)]
_HAND_SIZE = _FEATURES.add_each("hand_size", range(MAX_SEATS), MOST_IN_HAND)
_TO_ACT = _FEATURES.add_each("to_act", range(MAX_SEATS))
_ATTACKER = _FEATURES.add_each("attacker", range(MAX_SEATS))
_SHOE = _FEATURES.add("shoe", len(DECK))
_SHOE_DISTANCE = _FEATURES.add("shoe_distance_at_most", DISTANCE_CARDS)
_RESHUFFLES_LEFT = _FEATURES.add("reshuffles_left", MOST_RESHUFFLES)
_OPEN_START = _FEATURES.add("open_start")
_STRICT_DISCARD = _FEATURES.add("strict_discard")
_PLAY_OUT = _FEATURES.add("play_out")


class MilleBornesEncoding(Encoding[Move, View]):
    feature_names = tuple(_FEATURES.names)
    action_names = _ACTIONS.names

    def observe(self, view: View) -> Observation:
        you, seats, values = seat_of(view.seat), len(view.players), _FEATURES.zeros()
        _CARDS.write(values, view.hand or (), view.discards, view.pending_attack)
        for car, player in enumerate(view.players[you:] + view.players[:you]):
            _CARS[car].write(values, player)
            values[_HAND_SIZE[car]] = player.hand_size
        if view.turn is not None:
            values[_TO_ACT[(view.turn - you) % seats]] = 1
        if attack := view.pending_attack:
            values[_ATTACKER[(attack.attacker - you) % seats]] = 1
            values[_CARS[(attack.target - you) % seats].attacked] = 1
        values[_SHOE] = view.shoe
        values[_SHOE_DISTANCE] = view.shoe_distance_at_most
        values[_RESHUFFLES_LEFT] = view.reshuffles_left
        values[_OPEN_START] = view.options.open_start
        values[_STRICT_DISCARD] = view.options.strict_discard
        values[_PLAY_OUT] = view.options.play_out
        return _FEATURES.scaled(values)

    def actions(self, view: View, moves: Sequence[Move]) -> dict[int, Move]:
        numbers = _action_numbers(seat_of(view.seat), len(view.players))
        return {numbers[move]: move for move in moves}

    def describe(self, view: View) -> str:
        cars = [f"Seat {seat}: {describe_car(player)}" for seat, player in enumerate(view.players)]
        return "\n".join([f"Shoe: {view.shoe} cards", *cars, *describe_cards(view.hand, view.pending_attack)])
