"""Tiny Race, rules version 2: a step is at most 2, the team behind may catch up, and finishing scores a bonus."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, TypeAlias

from tests.tiny_game.model import Race
from tests.tiny_game.v1 import Roll, TinyRace
from virage_engine.codec import Limits
from virage_engine.game import IllegalMoveError

FINISH_BONUS = 10


@dataclass(frozen=True, slots=True)
class Play:
    """Step forward, but not past the goal."""

    steps: Annotated[int, Limits(1, 2)]
    type: Literal["play"] = "play"


@dataclass(frozen=True, slots=True)
class CatchUp:
    """Draw level with the team ahead."""

    type: Literal["catch_up"] = "catch_up"


Move: TypeAlias = Play | Roll | CatchUp


class TinyRaceV2(TinyRace):
    rules_version = 2
    types = replace(TinyRace.types, move=Move)

    all_moves = (Play(1), Play(2), Roll(), CatchUp())

    def why_not(self, race: Race, move: Any) -> IllegalMoveError | None:
        if refusal := super().why_not(race, move):
            return refusal
        if move.type == "catch_up" and _behind_by(race) == 0:
            return IllegalMoveError("not_behind", "Only the team that is behind can catch up.")
        return None

    def steps(self, race: Race, move: Any) -> int:
        return _behind_by(race) if move.type == "catch_up" else super().steps(race, move)

    def scores(self, race: Race) -> list[int]:
        return [distance + FINISH_BONUS * (distance == race.goal) for distance in super().scores(race)]


def _behind_by(race: Race) -> int:
    return max(race.distances) - race.distances[race.team]


GAME = TinyRaceV2()
