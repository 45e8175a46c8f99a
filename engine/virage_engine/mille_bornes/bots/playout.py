"""Playing an imagined race forward by rules of thumb."""

from virage_engine.mille_bornes.bots.reshuffles import cards_to_return
from virage_engine.mille_bornes.bots.standard import Driver
from virage_engine.mille_bornes.bots.veteran import Veteran
from virage_engine.mille_bornes.cards import HAZARDS
from virage_engine.mille_bornes.legality import uses_of_cards, usual_answer, why_not, why_not_play
from virage_engine.mille_bornes.moves import Attack, Move
from virage_engine.mille_bornes.rules import carry_out
from virage_engine.mille_bornes.state import Race


def usual_move(race: Race, kind: type[Driver] = Driver) -> Move:
    """What that kind of driver would choose from its view, without the cost of building one."""
    if race.pending:
        return usual_answer(race)
    seat, playable, attacks = race.turn, [], []
    for card in dict.fromkeys(race.hands[seat]):
        if card in HAZARDS:
            uses = uses_of_cards(seat, len(race.cars))[card]
            attacks += [move for move in uses if type(move) is Attack and not why_not(race, move)]
        elif not why_not_play(race, card):
            playable.append(card)
    shoe = race.shoe + cards_to_return(race, race.cars)
    unseen = sum(race.hands[:seat] + race.hands[seat + 1 :], shoe)
    car, hand, may_wait = race.cars[seat], race.hands[seat], not race.options.strict_discard
    return kind(seat, race.cars, car, hand, playable, attacks, may_wait, unseen.count, len(shoe)).choose()


def play_on(race: Race, moves: int, veteran: int | None = None) -> None:
    """Make that many moves and answer every attack, as standard bots would but for the seat `veteran`."""
    while not race.ending and (moves or race.pending):
        moves -= not race.pending
        carry_out(race, usual_move(race, Veteran if race.turn == veteran else Driver))
