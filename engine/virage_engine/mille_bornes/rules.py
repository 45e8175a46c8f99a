"""Dealing, and what each move does."""

from collections.abc import Sequence

from virage_engine.game import IllegalMoveError, SetupError, places_by
from virage_engine.inputs import check_is_move
from virage_engine.mille_bornes.cards import (
    CURES,
    DECK,
    GOAL,
    HAND_SIZE,
    KM,
    RIGHT_OF_WAY,
    SAFETIES,
    SAFETY_FOR,
    Card,
    Pawn,
)
from virage_engine.mille_bornes.events import (
    Attacked,
    CoupFourrePlayed,
    Dealt,
    Discarded,
    Drew,
    Drove,
    Ending,
    Event,
    HazardLanded,
    RaceEnded,
    Remedied,
    Reshuffled,
    SafetyLaid,
    Skipped,
    Started,
)
from virage_engine.mille_bornes.legality import why_not
from virage_engine.mille_bornes.moves import Attack, CoupFourre, Discard, Move, Play
from virage_engine.mille_bornes.options import Options
from virage_engine.mille_bornes.refusals import DETAILS
from virage_engine.mille_bornes.reshuffle import MOST_RESHUFFLES, cards_to_reshuffle, goes_back
from virage_engine.mille_bornes.state import Car, PendingAttack, Race
from virage_engine.rng import Rng


def deal(pawns: Sequence[Pawn], options: Options, rng: Rng) -> tuple[Race, list[Event]]:
    shoe = list(DECK)
    rng.shuffle(shoe)
    hands = [[shoe.pop() for _ in range(HAND_SIZE)] for _ in pawns]
    first = rng.below(len(pawns)) if options.first_seat is None else options.first_seat
    cars = [Car.on_the_grid(pawn) for pawn in pawns]
    race = Race(options, cars, hands, shoe, count_distance(shoe), [], first)
    if options.reshuffle:
        race.reshuffles_left, race.rng = MOST_RESHUFFLES, rng
    events: list[Event] = [Dealt(first)]
    _begin_move(race, first, events)
    return race, events


def hand_out_pawns(seats: int, picks: Sequence[Sequence[str]]) -> list[Pawn]:
    """Those who asked get their pawn, and the others take what is left, in order."""
    asked = [name for names in picks for name in names]
    if len(picks) > seats or any(len(names) > 1 for names in picks):
        raise SetupError("pawn: each seat has one pawn.")
    for name in asked:
        if name not in list(Pawn):
            raise SetupError(f"pawn: {name!r:.40} is not one of {', '.join(Pawn)}.")
        if asked.count(name) > 1:
            raise SetupError(f"pawn: two seats asked for {name}.")
    free = (pawn for pawn in Pawn if pawn not in asked)
    return [
        Pawn(picks[seat][0]) if seat < len(picks) and picks[seat] else next(free) for seat in range(seats)
    ]


def count_distance(cards: Sequence[Card]) -> int:
    return len([card for card in cards if card in KM])


def standings(race: Race) -> list[int]:
    return places_by([(seat not in race.retired, car.distance) for seat, car in enumerate(race.cars)])


def retire(race: Race, seat: int) -> None:
    race.retired += (seat,)


def apply(race: Race, move: Move) -> list[Event]:
    if refusal := why_not(race, move):
        check_is_move(Move, move)
        raise IllegalMoveError(refusal.value, DETAILS[refusal])
    return carry_out(race, move)


def carry_out(race: Race, move: Move) -> list[Event]:
    """Make a move that is known to be legal."""
    events: list[Event] = []
    if type(move) is Discard:
        _discard(race, move.card, events)
    elif type(move) is Play:
        _play(race, move.card, events)
    elif type(move) is Attack:
        _attack(race, move.card, move.target, events)
    elif race.pending:
        attack, race.pending = race.pending, None
        answer = _coup_fourre if type(move) is CoupFourre else _accept
        answer(race, attack, events)
    return events


def _discard(race: Race, card: Card, events: list[Event]) -> None:
    race.hands[race.turn].remove(card)
    race.discards.append(card)
    events.append(Discarded(race.turn, card))
    _begin_move(race, race.turn + 1, events)


def _play(race: Race, card: Card, events: list[Event]) -> None:
    seat, car = race.turn, race.cars[race.turn]
    race.hands[seat].remove(card)
    if card in SAFETIES:
        events.append(SafetyLaid(seat, card, _protect(race, car, card)))
        _begin_move(race, seat, events)
        return
    events.append(_drive(seat, car, card) if card in KM else _remedy(seat, car, card))
    if car.distance == GOAL and card in KM and seat not in race.retired:
        _end(race, Ending.REACHED_1000, events)
    else:
        _begin_move(race, seat + 1, events)


def _drive(seat: int, car: Car, card: Card) -> Event:
    car.drive(card)
    return Drove(seat, card, car.distance)


def _remedy(seat: int, car: Car, card: Card) -> Event:
    event = Remedied(seat, card, CURES[card]) if car.started else Started(seat, card)
    car.remedy(card)
    return event


def _protect(race: Race, car: Car, safety: Card) -> tuple[Card, ...]:
    if safety is RIGHT_OF_WAY and race.options.open_start:
        car.started = True
    lifted = car.protect(safety)
    race.discards += lifted
    return lifted


def _attack(race: Race, card: Card, target: int, events: list[Event]) -> None:
    race.hands[race.turn].remove(card)
    events.append(Attacked(race.turn, card, target))
    race.pending = PendingAttack(card, race.turn, target)
    race.turn = target
    race.drawn = None


def _accept(race: Race, attack: PendingAttack, events: list[Event]) -> None:
    race.cars[attack.target].take_hit(attack.card)
    events.append(HazardLanded(attack.target, attack.card, attack.attacker))
    _begin_move(race, attack.attacker + 1, events)


def _coup_fourre(race: Race, attack: PendingAttack, events: list[Event]) -> None:
    seat, car, safety = attack.target, race.cars[attack.target], SAFETY_FOR[attack.card]
    race.hands[seat].remove(safety)
    car.coups_fourres += (safety,)
    lifted = _protect(race, car, safety)
    race.discards.append(attack.card)
    events.append(CoupFourrePlayed(seat, safety, attack.card, attack.attacker, lifted))
    _refill_shoe(race, events)
    if race.shoe:
        _draw(race, seat, events)
    _begin_move(race, seat, events)


def _begin_move(race: Race, seat: int, events: list[Event]) -> None:
    """Draw for a seat's move, unless the race ends here. Seats count round the table."""
    race.turn = seat = seat % len(race.cars)
    race.drawn = None
    _refill_shoe(race, events)
    if race.distance_in_shoe or (race.shoe and (race.options.play_out or race.reshuffles_left)):
        race.drawn = _draw(race, seat, events)
    elif not (race.options.play_out and any(race.hands)):
        _end(race, Ending.SHOE_EXHAUSTED, events)
    elif not race.hands[seat]:
        events.append(Skipped(seat))
        _begin_move(race, seat + 1, events)


def _refill_shoe(race: Race, events: list[Event]) -> None:
    """Only an empty shoe is refilled. Everyone can see that it is, so the moment tells nothing of any hand."""
    if race.shoe or not (race.reshuffles_left and race.rng):
        return
    race.shoe, race.discards = cards_to_reshuffle(race.discards, race.cars), []
    for car in race.cars:
        car.distance_cards = tuple(card for card in car.distance_cards if not goes_back(card))
    race.rng.shuffle(race.shoe)
    race.distance_in_shoe = count_distance(race.shoe)
    race.reshuffles_left -= 1
    events.append(Reshuffled(len(race.shoe)))


def _draw(race: Race, seat: int, events: list[Event]) -> Card:
    card = race.shoe.pop()
    race.hands[seat].append(card)
    if card in KM:
        race.distance_in_shoe -= 1
    events.append(Drew(seat))
    return card


def _end(race: Race, ending: Ending, events: list[Event]) -> None:
    race.ending = ending
    race.drawn = None
    winners = tuple(seat for seat, place in enumerate(standings(race)) if place == 1)
    events.append(RaceEnded(winners, ending))
