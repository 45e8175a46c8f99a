"""A match: one hand after another, until a side has enough points."""

from collections.abc import Sequence
from typing import TypeVar

from virage_engine.game import IllegalMoveError, places_by
from virage_engine.inputs import check_is_move
from virage_engine.mille_bornes_classic.events import Dealt, Event, HandScored
from virage_engine.mille_bornes_classic.legality import why_not
from virage_engine.mille_bornes_classic.moves import Move
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_classic.race import carry_out, deal
from virage_engine.mille_bornes_classic.score import SideScore, points_on_the_table, score_hand
from virage_engine.mille_bornes_classic.state import Ending, Match, Race
from virage_engine.mille_bornes_classic.tables import deck_for
from virage_engine.mille_bornes_common.refusals import DETAILS
from virage_engine.rng import Rng

T = TypeVar("T")

MOST_HANDS = 100
"""Or players who only discard would never end their match."""


def start(seats: int, options: Options, rng: Rng) -> tuple[Match, list[Event]]:
    first_seat = rng.below(seats) if options.first_seat is None else options.first_seat
    events: list[Event] = []
    race = _shuffle_and_deal(seats, rng, Dealt(first_seat, 1), events)
    return Match(options, rng, race, 1, first_seat, ((),) * len(race.cars)), events


def _shuffle_and_deal(seats: int, rng: Rng, dealt: Dealt, events: list[Event]) -> Race:
    deck = deck_for(seats)
    rng.shuffle(deck)
    events.append(dealt)
    return deal(deck, seats, dealt.seat, events)


def apply(match: Match, move: Move) -> list[Event]:
    if refusal := why_not(match.race, move):
        check_is_move(Move, move)
        raise IllegalMoveError(refusal.value, DETAILS[refusal])
    events = carry_out(match.race, move)
    if match.race.over:
        _end_hand(match, events)
    return events


def score_of(race: Race, totals: Sequence[int]) -> tuple[SideScore, ...]:
    """Of a hand that is over."""
    return score_hand(
        race.cars, totals, trip=race.trip, shoe_empty=not race.shoe, extended_by=race.extended_by
    )


def _end_hand(match: Match, events: list[Event]) -> None:
    scores = match.last_score = score_of(match.race, match.totals)
    match.hand_points = tuple(
        (*earlier, score.points) for earlier, score in zip(match.hand_points, scores, strict=True)
    )
    events.append(HandScored(match.hand_number, scores))
    best = max(score.total for side, score in enumerate(scores) if side not in match.retired)
    if best >= match.options.target_points:
        match.ending = Ending.TARGET_REACHED
    elif match.hand_number == MOST_HANDS:
        match.ending = Ending.HAND_LIMIT
    else:
        seats = len(match.race.hands)
        match.hand_number += 1
        match.first_seat = (match.first_seat + 1) % seats
        match.race = _shuffle_and_deal(seats, match.rng, Dealt(match.first_seat, match.hand_number), events)


def retire(match: Match, seat: int) -> None:
    match.retired = tuple(sorted({*match.retired, seat % len(match.race.cars)}))


def by_seat(match: Match, by_side: Sequence[T]) -> list[T]:
    return [by_side[seat % len(by_side)] for seat in range(len(match.race.hands))]


def standings(match: Match) -> list[int]:
    ranks = [(side not in match.retired, total) for side, total in enumerate(match.totals)]
    return places_by(by_seat(match, ranks))


def running_totals(match: Match) -> list[int]:
    """Each side's total, with what it has on the table in the hand in play."""
    if match.ending:
        return match.totals
    cars = match.race.cars
    return [total + sum(points_on_the_table(car)) for total, car in zip(match.totals, cars, strict=True)]
