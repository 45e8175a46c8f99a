"""A turn, from its first move to the next racer's."""

from collections.abc import Callable
from typing import Any

from virage_engine.scrap_racer.cards import crash_deck, obey_bonus, obey_card, work_through_agenda
from virage_engine.scrap_racer.chain import land, move
from virage_engine.scrap_racer.components import Boost
from virage_engine.scrap_racer.events import (
    BoostUsed,
    Cause,
    Crashed,
    DieDropped,
    Event,
    PitVisited,
    Rolled,
    ScrapDropped,
    TurnStarted,
)
from virage_engine.scrap_racer.moves import (
    Crash,
    DropScrap,
    Move,
    Pass,
    PlayBonus,
    Roll,
    Route,
    Stop,
    TakeAbility,
    UseBoost,
)
from virage_engine.scrap_racer.piles import cash_markers, without
from virage_engine.scrap_racer.questions import (
    ask_double,
    ask_nothing,
    ask_pit,
    ask_rolling,
    ask_scrap,
    ask_start,
    may_drop_scrap,
)
from virage_engine.scrap_racer.refusals import refusal_of
from virage_engine.scrap_racer.standings import contenders
from virage_engine.scrap_racer.state import Race, Racer, Turn
from virage_engine.scrap_racer.track import HOME, PLACES, roads
from virage_engine.scrap_racer.travel import ability_steps, dice_total, trace, trace_ability

OPPOSITE_FACES = 7

_PIT, _DICE = Route.PIT, Cause.DICE  # Read on every drive, and slow to read from their enums.


def apply(race: Race, chosen: Move) -> list[Event]:
    for offered in race.moves:
        if offered is chosen:  # Far quicker than comparing, and true of every move that a bot makes.
            break
    else:
        if chosen not in race.moves:
            raise refusal_of(race, chosen)
        chosen = race.moves[race.moves.index(chosen)]  # An equal move may have "pit" in place of `Route.PIT`.
    events: list[Event] = []
    _PLAY[type(chosen)](race, race.decider, chosen, events)
    return events


def retire(race: Race, seat: int) -> None:
    """If only that seat was home, the last round is called off."""
    race.retired += (seat,)
    race.last_round = any(racer.spot >= HOME for racer in contenders(race))


def start_turn(race: Race, racer: Racer, round_: int, events: list[Event]) -> None:
    racer.held = False
    race.turn = Turn(racer.index, round_, racer.scrap)
    events.append(TurnStarted(racer.seat, racer.name, round_))
    ask_start(race, racer)


def drive(race: Race, racer: Racer, total: int, dice: int, stop: Stop, events: list[Event]) -> None:
    """Drive the total of so many dice, and play out the rest of the turn."""
    race.turn.may_roll = False
    ahead, into_pit, _ = roads(race.track.fork)
    leg = trace(race, racer.spot, racer.distance, total, into_pit if stop.route is _PIT else ahead)
    if move(race, racer, leg, _DICE, total, events):
        if stop.ability:
            steps = ability_steps(race, racer, leg, dice)
            move(race, racer, trace_ability(race, leg, steps), Cause.ABILITY, steps, events)
        land(race, racer, events)
    _carry_on(race, events)


def crash(race: Race, racer: Racer, double: int, soften: bool, events: list[Event]) -> None:
    """Crash on a double, and play out the rest of the turn."""
    race.turn.may_roll = False
    racer.markers += not soften
    events.append(Crashed(racer.seat, racer.name, double, soften, racer.markers))
    cash_markers(race, racer, events)
    obey_card(race, racer, crash_deck(double, soften=soften), events)
    _carry_on(race, events)


def _play_bonus(race: Race, racer: Racer, chosen: PlayBonus, events: list[Event]) -> None:
    obey_bonus(race, racer, chosen.card, events)
    _carry_on(race, events)


def _roll(race: Race, racer: Racer, _: Roll, events: list[Event]) -> None:
    die = race.rng.die()
    double = die in race.turn.dice
    race.turn.dice += (die,)
    events.append(Rolled(racer.seat, racer.name, die, double))
    if double:
        _meet_double(race, racer, events)
    else:
        ask_rolling(race, racer)


def _use_boost(race: Race, racer: Racer, chosen: UseBoost, events: list[Event]) -> None:
    *earlier, before = race.turn.dice
    match chosen.boost:
        case Boost.NUDGE:
            die = before + chosen.delta
        case Boost.FLIP:
            die = OPPOSITE_FACES - before
        case Boost.REROLL:
            die = race.rng.die()
    racer.boosts = without(racer.boosts, chosen.boost)
    race.turn.dice = (*earlier, die)
    events.append(BoostUsed(racer.seat, racer.name, chosen.boost, before, die, die in earlier))
    if die in earlier:
        _meet_double(race, racer, events)
    else:
        ask_rolling(race, racer)


def _meet_double(race: Race, racer: Racer, events: list[Event]) -> None:
    """With nothing to decide, nobody is asked."""
    ask_double(race, racer)
    if len(race.moves) == 1:
        events += apply(race, race.moves[0])


def _stop(race: Race, racer: Racer, chosen: Stop, events: list[Event]) -> None:
    turn = race.turn
    if turn.dice.count(turn.dice[-1]) > 1:
        events.append(DieDropped(racer.seat, racer.name, turn.dice[-1]))
        turn.dice = turn.dice[:-1]
    drive(race, racer, dice_total(turn.dice, turn.bonus), len(turn.dice), chosen, events)


def _crash(race: Race, racer: Racer, chosen: Crash, events: list[Event]) -> None:
    crash(race, racer, race.turn.dice[-1], chosen.soften, events)


def _take_ability(race: Race, racer: Racer, chosen: TakeAbility, events: list[Event]) -> None:
    race.board.tiles = without(race.board.tiles, chosen.ability)
    racer.abilities += (chosen.ability,)
    race.at_pit = None
    events.append(PitVisited(racer.seat, racer.name, chosen.ability))
    cash_markers(race, racer, events)  # A new Tinkerer may have enough already.
    _carry_on(race, events)


def _drop_scrap(race: Race, racer: Racer, chosen: DropScrap, events: list[Event]) -> None:
    racer.scrap = without(racer.scrap, chosen.value)
    race.board.scrap[racer.spot] = chosen.value
    events.append(ScrapDropped(racer.seat, racer.name, chosen.value, PLACES[racer.spot]))
    _next_turn(race, events)


def _pass(race: Race, racer: Racer, _: Pass, events: list[Event]) -> None:
    if race.at_pit is None:
        _next_turn(race, events)
    else:
        race.at_pit = None
        events.append(PitVisited(racer.seat, racer.name, None))
        _carry_on(race, events)


def _carry_on(race: Race, events: list[Event]) -> None:
    """Go on to the next question."""
    if race.agenda:
        work_through_agenda(race, events)
    turn = race.turn
    racer = race.racers[turn.racer]
    if race.at_pit is not None:
        ask_pit(race, race.racers[race.at_pit])
    elif turn.may_roll:
        ask_start(race, racer)
    elif turn.droppable and may_drop_scrap(race, racer):
        ask_scrap(race, racer)
    else:
        _next_turn(race, events)


def _next_turn(race: Race, events: list[Event]) -> None:
    turn, racers = race.turn, race.racers
    if not race.last_round:
        following = (turn.racer + 1) % len(racers)
        while racers[following].spot >= HOME:  # Before the last round, only a retired racer can be home.
            following = (following + 1) % len(racers)
        start_turn(race, racers[following], turn.round + (following <= turn.racer), events)
    elif waiting := [racer for racer in racers[turn.racer + 1 :] if racer.spot < HOME]:
        start_turn(race, waiting[0], turn.round, events)
    else:
        race.turn = Turn(turn.racer, turn.round, (), may_roll=False)
        ask_nothing(race, racers[turn.racer])


_PLAY: dict[type[Move], Callable[[Race, Racer, Any, list[Event]], None]] = {
    PlayBonus: _play_bonus,
    Roll: _roll,
    UseBoost: _use_boost,
    Stop: _stop,
    Crash: _crash,
    TakeAbility: _take_ability,
    DropScrap: _drop_scrap,
    Pass: _pass,
}
