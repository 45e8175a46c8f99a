"""The legal moves in each phase. This file alone decides what may be played."""

from functools import cache, lru_cache

from virage_engine.scrap_racer.chain import tiles_for
from virage_engine.scrap_racer.components import MAX_DICE, Ability, Bonus, Boost, Section
from virage_engine.scrap_racer.moves import (
    Crash,
    DropScrap,
    Move,
    Pass,
    PlayBonus,
    Roll,
    Stop,
    TakeAbility,
    UseBoost,
)
from virage_engine.scrap_racer.state import Race, Racer
from virage_engine.scrap_racer.track import CENTRE, GRID, HOME
from virage_engine.scrap_racer.travel import PLAIN_STOP, Leg, dice_total, may_have_a_choice, stops
from virage_engine.scrap_racer.view import Phase

ROLL = Roll()
PASS = Pass()
CRASH = Crash(soften=False)
SOFT_CRASH = Crash(soften=True)
MILDEST_DOUBLE = 2
"""Up to this double there is no milder deck."""

_START, _ROLLING = Phase.START, Phase.ROLLING  # Read on nearly every move, and slow to read from the enum.


def ask_start(race: Race, racer: Racer) -> None:
    race.phase = _START
    race.moves = (ROLL,)
    if racer.hand and not race.turn.bonus:
        race.moves += _bonus_moves(racer.hand)


def ask_rolling(race: Race, racer: Racer) -> None:
    dice = race.turn.dice
    total = dice_total(dice, race.turn.bonus)
    moves: tuple[Move, ...] = (ROLL,) if len(dice) < MAX_DICE else ()
    if may_have_a_choice(race, racer, total):
        for stop, _ in stops(race, racer, total, len(dice)):
            moves += (stop,)
    else:
        moves += (PLAIN_STOP,)
    if racer.boosts:
        moves += boost_moves(racer.boosts, dice[-1])
    race.phase, race.moves = _ROLLING, moves


def ask_double(race: Race, racer: Racer) -> None:
    dice = race.turn.dice
    moves: list[Move]
    if race.turn.bonus is Bonus.ROLL_CAGE:
        moves = [stop for stop, _ in stops_with(race, racer, dice[:-1])]
    else:
        moves = [CRASH, SOFT_CRASH] if may_soften(racer, dice[-1]) else [CRASH]
    race.phase, race.moves = Phase.DOUBLE, (*moves, *boost_moves(racer.boosts, dice[-1]))


def ask_pit(race: Race, racer: Racer) -> None:
    race.phase, race.moves = Phase.PIT, (*map(TakeAbility, tiles_for(race, racer)), PASS)


def ask_scrap(race: Race, _: Racer) -> None:
    race.phase, race.moves = Phase.SCRAP, _drops(race.turn.droppable)


def ask_nothing(race: Race, _: Racer) -> None:
    race.phase, race.moves = Phase.OVER, ()


ASK = {
    Phase.START: ask_start,
    Phase.ROLLING: ask_rolling,
    Phase.DOUBLE: ask_double,
    Phase.PIT: ask_pit,
    Phase.SCRAP: ask_scrap,
    Phase.OVER: ask_nothing,
}


def ask_again(race: Race) -> None:
    """Work out the moves of a race that was put together rather than played."""
    ASK[race.phase](race, race.decider)


def stops_with(race: Race, racer: Racer, dice: tuple[int, ...]) -> list[tuple[Stop, Leg]]:
    return stops(race, racer, dice_total(dice, race.turn.bonus), len(dice))


def may_soften(racer: Racer, double: int) -> bool:
    return double > MILDEST_DOUBLE and Ability.OPPORTUNIST in racer.abilities


def may_drop_scrap(race: Race, racer: Racer) -> bool:
    """Whether its spot can take a token."""
    spot = racer.spot
    if not GRID < spot < HOME or spot == CENTRE or race.board.scrap[spot]:
        return False
    return race.track.section_at(spot) is not Section.SCRAPYARD


@cache
def boost_moves(boosts: tuple[Boost, ...], die: int) -> tuple[UseBoost, ...]:
    return tuple(
        UseBoost(boost, delta)
        for boost in Boost
        if boost in boosts
        for delta in ((-1, 1) if boost is Boost.NUDGE else (0,))
        if 1 <= die + delta <= 6
    )


@lru_cache(maxsize=256)
def _bonus_moves(hand: tuple[Bonus, ...]) -> tuple[Move, ...]:
    return tuple(PlayBonus(card) for card in Bonus if card in hand)


@lru_cache(maxsize=256)
def _drops(scrap: tuple[int, ...]) -> tuple[Move, ...]:
    return (*map(DropScrap, sorted(set(scrap))), PASS)
