from typing import Annotated

from msgspec import Meta, Struct

from virage_api.domain.games.parts import GameMove

FrameIndex = Annotated[int, Meta(description="Into `items`, here and in the frames: 1 is the first move.")]


class Position(Struct):
    chances: Annotated[
        list[float], Meta(description="Each seat's side's chance of winning. The sides' add up to 1.")
    ]


class TurningPoint(Struct):
    """A move after which a seat's chance changed sharply, by choice or by luck."""

    index: FrameIndex
    seat: int
    swing: Annotated[float, Meta(description="The change in that seat's chance.")]


class Mistake(Struct):
    """A decision that cost more than the estimate's noise, judged on what its seat could see."""

    index: FrameIndex
    seat: int
    move: GameMove
    better: GameMove
    cost: Annotated[float, Meta(description="The chance of winning that it gave up.")]
    margin: Annotated[float, Meta(description="How far `cost` may be off.")]


class Analysis(Struct):
    id: str
    game: str
    rules_version: int
    items: Annotated[list[Position], Meta(description="One for the start and one a move.")]
    turning_points: Annotated[list[TurningPoint], Meta(description="In the order of play.")]
    mistakes: Annotated[list[Mistake], Meta(description="The costliest first.")]


class AnalysisProgress(Struct):
    """An analysis under way, counted in positions."""

    done: int
    total: int
