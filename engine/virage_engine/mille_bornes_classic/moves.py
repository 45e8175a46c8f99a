from dataclasses import dataclass
from typing import Literal, TypeAlias

from virage_engine.mille_bornes_common.moves import CardMove


@dataclass(frozen=True, slots=True)
class Finish:
    """At exactly 700 km, complete the trip and end the hand."""

    type: Literal["finish"] = "finish"


@dataclass(frozen=True, slots=True)
class Extend:
    """At exactly 700 km, make the trip 1000 km for everyone."""

    type: Literal["extend"] = "extend"


Move: TypeAlias = CardMove | Finish | Extend

FINISH = Finish()
EXTEND = Extend()
