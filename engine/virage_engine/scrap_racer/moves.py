from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from virage_engine.codec import Limits
from virage_engine.scrap_racer.components import Ability, Bonus, Boost, ScrapValue


class Route(StrEnum):
    """`pit` turns into the detour. `track` keeps to the lane that the racer is in."""

    TRACK = "track"
    PIT = "pit"


@dataclass(frozen=True, slots=True)
class Roll:
    """Roll one more die."""

    type: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class Stop:
    """Drive the sum of the dice and then, with `ability`, the racer's ability steps."""

    route: Route
    ability: bool
    type: Literal["stop"] = "stop"


@dataclass(frozen=True, slots=True)
class Crash:
    """Accept a double. With `soften`, the Opportunist draws from the next milder deck and takes no marker."""

    soften: bool
    type: Literal["crash"] = "crash"


@dataclass(frozen=True, slots=True)
class UseBoost:
    """Change the die just rolled. `delta` is 1 or -1 for a nudge, and 0 for the other boosts."""

    boost: Boost
    delta: Annotated[int, Limits(-1, 1)]
    type: Literal["use_boost"] = "use_boost"


@dataclass(frozen=True, slots=True)
class PlayBonus:
    """Play one of the active racer's bonus cards, before its first die."""

    card: Bonus
    type: Literal["play_bonus"] = "play_bonus"


@dataclass(frozen=True, slots=True)
class TakeAbility:
    """Take a tile at the pit's centre."""

    ability: Ability
    type: Literal["take_ability"] = "take_ability"


@dataclass(frozen=True, slots=True)
class DropScrap:
    """End the turn by leaving a scrap token on the racer's own space."""

    value: ScrapValue
    type: Literal["drop_scrap"] = "drop_scrap"


@dataclass(frozen=True, slots=True)
class Pass:
    """Take no tile, or drop no scrap."""

    type: Literal["pass"] = "pass"


Move: TypeAlias = Roll | Stop | Crash | UseBoost | PlayBonus | TakeAbility | DropScrap | Pass


class Refusal(StrEnum):
    """Why a move is illegal."""

    RACE_OVER = "race_over"
    CHOOSING_ABILITY = "choosing_ability"
    DROPPING_SCRAP = "dropping_scrap"
    NO_DICE = "no_dice"
    DOUBLE = "double"
    NO_DICE_LEFT = "no_dice_left"
    PIT_OUT_OF_REACH = "pit_out_of_reach"
    NO_ABILITY_STEP = "no_ability_step"
    NO_DOUBLE = "no_double"
    ROLL_CAGE = "roll_cage"
    CANNOT_SOFTEN = "cannot_soften"
    NO_SUCH_BOOST = "no_such_boost"
    BAD_DELTA = "bad_delta"
    NO_WRAP = "no_wrap"
    ALREADY_ROLLED = "already_rolled"
    ONE_BONUS_A_TURN = "one_bonus_a_turn"
    NOT_IN_HAND = "not_in_hand"
    NOT_AT_PIT = "not_at_pit"
    OWN_ABILITY = "own_ability"
    TILE_GONE = "tile_gone"
    TURN_NOT_OVER = "turn_not_over"
    NO_SUCH_SCRAP = "no_such_scrap"
    FRESH_SCRAP = "fresh_scrap"
    NOTHING_TO_PASS = "nothing_to_pass"
