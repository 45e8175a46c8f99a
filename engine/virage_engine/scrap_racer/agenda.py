"""What a card or a lap still has to do. It waits while someone chooses a tile at the pit stop."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from virage_engine.scrap_racer.events import Cause


@dataclass(frozen=True, slots=True)
class Push:
    """A card has yet to move the racer with this index by `steps`."""

    racer: int
    steps: int
    cause: Cause
    type: Literal["push"] = "push"


@dataclass(frozen=True, slots=True)
class Reward:
    """The racer with this index has run `laps`, and has yet to refill the boosts and draw its goal card."""

    racer: int
    laps: int
    type: Literal["reward"] = "reward"


Task: TypeAlias = Push | Reward
