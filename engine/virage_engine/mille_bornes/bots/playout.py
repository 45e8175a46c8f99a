"""Playing an imagined race forward as standard bots would."""

from collections import Counter

from virage_engine.mille_bornes.bots.standard import Driver
from virage_engine.mille_bornes.legality import legal_moves, usual_answer
from virage_engine.mille_bornes.moves import Move
from virage_engine.mille_bornes.rules import carry_out
from virage_engine.mille_bornes.state import Race


def standard_move(race: Race) -> Move:
    """The standard bot's choice, without the cost of building its view."""
    if race.pending:
        return usual_answer(race)
    hand = race.hands[race.turn]
    unseen = Counter(race.shoe + [card for other in race.hands if other is not hand for card in other])
    return Driver(race.cars[race.turn], hand, race.cars, unseen, len(race.shoe)).choose(legal_moves(race))


def play_on(race: Race, moves: int) -> None:
    """Make that many moves, and answer every attack, so that the race is left at the start of a move."""
    while not race.ending and (moves or race.pending):
        moves -= not race.pending
        carry_out(race, standard_move(race))
