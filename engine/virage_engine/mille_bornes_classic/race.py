"""One hand: dealing it, and what each move does."""

from virage_engine.mille_bornes_classic.car import Car
from virage_engine.mille_bornes_classic.events import Event, Extended, Passed, TripCompleted
from virage_engine.mille_bornes_classic.moves import Extend, Finish, Move
from virage_engine.mille_bornes_classic.state import Race
from virage_engine.mille_bornes_classic.tables import LONG_TRIP, count_sides, trip_for
from virage_engine.mille_bornes_common.cards import CURES, HAND_SIZE, KM, SAFETIES, SAFETY_FOR, Card
from virage_engine.mille_bornes_common.events import (
    Attacked,
    CoupFourrePlayed,
    Discarded,
    Drew,
    Drove,
    HazardLanded,
    Remedied,
    SafetyLaid,
    Skipped,
    Started,
)
from virage_engine.mille_bornes_common.moves import Attack, CoupFourre, Discard, Play
from virage_engine.mille_bornes_common.piles import PendingAttack


def deal(shoe: list[Card], seats: int, first_seat: int, events: list[Event]) -> Race:
    """From a deck that has been shuffled."""
    hands = [[shoe.pop() for _ in range(HAND_SIZE)] for _ in range(seats)]
    cars = [Car.on_the_grid() for _ in range(count_sides(seats))]
    race = Race(cars, hands, shoe, [], trip_for(seats), first_seat)
    _begin_move(race, first_seat, events)
    return race


def carry_out(race: Race, move: Move) -> list[Event]:
    """Make a move that is known to be legal."""
    events: list[Event] = []
    race.drawn = None
    if type(move) is Discard:
        _discard(race, move.card, events)
    elif type(move) is Play:
        race.hands[race.turn].remove(move.card)
        lay = _drive if move.card in KM else _lay_safety if move.card in SAFETIES else _remedy
        lay(race, move.card, events)
    elif type(move) is Attack:
        _attack(race, move, events)
    elif type(move) is Finish:
        _complete_trip(race, events)
    elif type(move) is Extend:
        _extend(race, events)
    elif race.pending:
        answer = _coup_fourre if type(move) is CoupFourre else _accept
        answer(race, race.pending, events)
    return events


def _discard(race: Race, card: Card, events: list[Event]) -> None:
    race.hands[race.turn].remove(card)
    race.discards.append(card)
    events.append(Discarded(race.turn, card))
    _begin_move(race, race.turn + 1, events)


def _drive(race: Race, card: Card, events: list[Event]) -> None:
    """At the end of a short trip the turn stays, for the choice between finishing and extending."""
    car = race.car
    car.drive(card)
    events.append(Drove(race.turn, card, car.distance))
    if car.distance == LONG_TRIP:
        _complete_trip(race, events)
    elif car.distance < race.trip:
        _begin_move(race, race.turn + 1, events)


def _complete_trip(race: Race, events: list[Event]) -> None:
    events.append(TripCompleted(race.turn, race.trip))
    race.over = True


def _extend(race: Race, events: list[Event]) -> None:
    race.trip, race.extended_by = LONG_TRIP, race.side
    events.append(Extended(race.turn))
    _begin_move(race, race.turn + 1, events)


def _remedy(race: Race, card: Card, events: list[Event]) -> None:
    seat, car, hazard = race.turn, race.car, CURES[card]
    events.append(Remedied(seat, card, hazard) if car.suffers(hazard) else Started(seat, card))
    car.remedy(card)
    _begin_move(race, seat + 1, events)


def _lay_safety(race: Race, safety: Card, events: list[Event]) -> None:
    lifted = race.car.protect(safety)
    race.discards += lifted
    events.append(SafetyLaid(race.turn, safety, lifted))
    _begin_move(race, race.turn if race.shoe else race.turn + 1, events)


def _attack(race: Race, attack: Attack, events: list[Event]) -> None:
    attacker = race.turn
    race.hands[attacker].remove(attack.card)
    events.append(Attacked(attacker, attack.card, attack.target))
    race.pending = PendingAttack(attack.card, attacker, attack.target)
    race.turn = _asked_in_turn(race, race.pending)[0]


def _asked_in_turn(race: Race, attack: PendingAttack) -> list[int]:
    """The target's seats, in playing order from the attacker."""
    seats = len(race.hands)
    in_order = ((attack.attacker + step) % seats for step in range(1, seats))
    return [seat for seat in in_order if seat % len(race.cars) == attack.target]


def _accept(race: Race, attack: PendingAttack, events: list[Event]) -> None:
    last_asked = _asked_in_turn(race, attack)[-1]
    if race.turn != last_asked:
        events.append(Passed(race.turn))
        race.turn = last_asked
        return
    race.pending = None
    race.car.take_hit(attack.card)
    events.append(HazardLanded(race.turn, attack.card, attack.attacker))
    _begin_move(race, attack.attacker + 1, events)


def _coup_fourre(race: Race, attack: PendingAttack, events: list[Event]) -> None:
    seat, car, safety = race.turn, race.car, SAFETY_FOR[attack.card]
    race.pending = None
    race.hands[seat].remove(safety)
    car.coups_fourres += (safety,)
    lifted = car.protect(safety)
    race.discards += (*lifted, attack.card)
    events.append(CoupFourrePlayed(seat, safety, attack.card, attack.attacker, lifted))
    if race.shoe:
        _draw(race, seat, events)
        _begin_move(race, seat, events)
    else:
        _begin_move(race, seat + 1, events)


def _begin_move(race: Race, seat: int, events: list[Event]) -> None:
    """Draw for a seat's move, unless every card has been played. Seats count round the table."""
    race.turn = seat = seat % len(race.hands)
    if race.shoe:
        race.drawn = _draw(race, seat, events)
    elif not any(race.hands):
        race.over = True
    elif not race.hands[seat]:
        events.append(Skipped(seat))
        _begin_move(race, seat + 1, events)


def _draw(race: Race, seat: int, events: list[Event]) -> Card:
    card = race.shoe.pop()
    race.hands[seat].append(card)
    events.append(Drew(seat))
    return card
