"""Why a move is missing from the legal ones. `questions` has already decided that it is."""

from virage_engine.game import IllegalMoveError
from virage_engine.inputs import check_is_move
from virage_engine.scrap_racer.components import Boost
from virage_engine.scrap_racer.moves import (
    Crash,
    DropScrap,
    Move,
    PlayBonus,
    Refusal,
    Roll,
    Route,
    Stop,
    TakeAbility,
    UseBoost,
)
from virage_engine.scrap_racer.state import Race
from virage_engine.scrap_racer.view import Phase

DETAILS = {
    Refusal.RACE_OVER: "The race is over.",
    Refusal.CHOOSING_ABILITY: "Take an ability tile first, or pass.",
    Refusal.DROPPING_SCRAP: "The drive is over: drop a scrap token, or pass.",
    Refusal.NO_DICE: "Roll a die first.",
    Refusal.DOUBLE: "The last die is a double, and only a boost can mend it.",
    Refusal.NO_DICE_LEFT: "All six dice have been rolled.",
    Refusal.PIT_OUT_OF_REACH: "These dice don't turn into the pit's detour.",
    Refusal.NO_ABILITY_STEP: "No ability step would take the racer anywhere new.",
    Refusal.NO_DOUBLE: "There is no double to crash on.",
    Refusal.ROLL_CAGE: "The roll cage drops the double: stop instead.",
    Refusal.CANNOT_SOFTEN: "Only the Opportunist's ability softens a crash, and only on a double 3 to 6.",
    Refusal.NO_SUCH_BOOST: "The racer doesn't hold that boost.",
    Refusal.BAD_DELTA: "A nudge takes a delta of 1 or -1, and the other boosts take 0.",
    Refusal.NO_WRAP: "A nudge can't take a die below 1 or above 6.",
    Refusal.ALREADY_ROLLED: "A bonus card is played before the first die.",
    Refusal.ONE_BONUS_A_TURN: "A bonus card has already been played this turn.",
    Refusal.NOT_IN_HAND: "This racer doesn't hold that card.",
    Refusal.NOT_AT_PIT: "A tile is taken on driving into the pit's centre.",
    Refusal.OWN_ABILITY: "A racer can't take its own ability again.",
    Refusal.TILE_GONE: "That tile has been taken.",
    Refusal.TURN_NOT_OVER: "Scrap is dropped at the end of a turn.",
    Refusal.NO_SUCH_SCRAP: "The racer holds no token of that value.",
    Refusal.FRESH_SCRAP: "A token can't be dropped on the turn that it was taken.",
    Refusal.NOTHING_TO_PASS: "Only a tile or a drop of scrap can be passed on.",
}


def refusal_of(race: Race, move: Move) -> IllegalMoveError:
    check_is_move(Move, move)
    reason = _reason(race, move)
    return IllegalMoveError(reason, DETAILS[reason])


def _reason(race: Race, move: Move) -> Refusal:
    racer = race.decider
    match race.phase, move:
        case Phase.OVER, _:
            return Refusal.RACE_OVER
        case Phase.PIT, TakeAbility(ability):
            return Refusal.OWN_ABILITY if ability is racer.name else Refusal.TILE_GONE
        case Phase.PIT, _:
            return Refusal.CHOOSING_ABILITY
        case Phase.SCRAP, DropScrap(value):
            return Refusal.FRESH_SCRAP if value in racer.scrap else Refusal.NO_SUCH_SCRAP
        case Phase.SCRAP, _:
            return Refusal.DROPPING_SCRAP
        case Phase.START, PlayBonus():
            return Refusal.ONE_BONUS_A_TURN if race.turn.bonus else Refusal.NOT_IN_HAND
        case Phase.START, Stop() | UseBoost():
            return Refusal.NO_DICE
    return _reason_with_dice(race, move)


def _reason_with_dice(race: Race, move: Move) -> Refusal:
    double = race.phase is Phase.DOUBLE
    match move:
        case Roll():
            return Refusal.DOUBLE if double else Refusal.NO_DICE_LEFT
        case Stop():
            return _why_not_stop(race, move)
        case Crash() if double:
            return Refusal.CANNOT_SOFTEN if Crash(soften=False) in race.moves else Refusal.ROLL_CAGE
        case Crash():
            return Refusal.NO_DOUBLE
        case UseBoost():
            return _why_not_boost(race, move)
        case PlayBonus():
            return Refusal.ALREADY_ROLLED
        case TakeAbility():
            return Refusal.NOT_AT_PIT
        case DropScrap():
            return Refusal.TURN_NOT_OVER
    return Refusal.NOTHING_TO_PASS


def _why_not_stop(race: Race, move: Stop) -> Refusal:
    if Stop(move.route, ability=False) in race.moves:
        return Refusal.NO_ABILITY_STEP
    return Refusal.PIT_OUT_OF_REACH if Stop(Route.TRACK, ability=False) in race.moves else Refusal.DOUBLE


def _why_not_boost(race: Race, move: UseBoost) -> Refusal:
    if move.boost not in race.decider.boosts:
        return Refusal.NO_SUCH_BOOST
    return Refusal.NO_WRAP if move.boost is Boost.NUDGE and abs(move.delta) == 1 else Refusal.BAD_DELTA
