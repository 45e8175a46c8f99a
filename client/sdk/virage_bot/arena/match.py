"""One match of the arena. A forfeit is a resignation, with the same effects as on the server."""

from dataclasses import dataclass
from typing import Any

from virage_engine.game import AnyGame, Result, Setup
from virage_engine.outcome import outcome, seats_to_retire
from virage_engine.seating import sides_of


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    move: Any
    by_stand_in: bool
    events: list[Any]


@dataclass(frozen=True, slots=True)
class Resignation:
    seat: int
    after_moves: int
    retired: list[int]


class Match:
    def __init__(self, game: AnyGame, setup: Setup[Any]) -> None:
        self.game = game
        self.setup = setup
        self.state, self.opening = game.start(setup)
        self.picks = game.picks(self.state)
        self.events = list(self.opening)
        self.turns: list[Turn] = []
        self.resignations: list[Resignation] = []
        self.resigned: list[int] = []

    @property
    def to_act(self) -> int | None:
        return None if self.resigned and self.result else self.game.to_act(self.state)

    @property
    def result(self) -> Result | None:
        return outcome(self.game, self.state, self.resigned, range(self.setup.seats))

    def play(self, move: Any) -> None:
        seat = self.game.to_act(self.state)
        assert seat is not None
        events = self.game.apply(self.state, move)
        self.events += events
        self.turns.append(Turn(seat, move, seat in self.resigned, events))

    def forfeit(self, seat: int) -> None:
        """The seat's whole side resigns, unless the match is over."""
        side = next(side for side in sides_of(self.game, self.setup.seats) if seat in side)
        for partner in side:
            if partner in self.resigned or self.result:
                continue
            self.resigned.append(partner)
            retired = seats_to_retire(self.game, self.state, self.resigned, range(self.setup.seats))
            self.resignations.append(Resignation(partner, len(self.turns), retired))
            for each in retired:
                self.game.retire(self.state, each)
