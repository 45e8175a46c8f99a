"""Tiny Race, rules version 1: two teams race to the goal. Step 1 to 3 spaces, or roll the die."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias

from tests.tiny_game.model import Event, Moved, Options, Pawn, Race, Rolled, View
from virage_engine.codec import Limits
from virage_engine.game import Game, IllegalMoveError, Pieces, Result, Setup, SetupError, Types, places_by
from virage_engine.rng import Rng
from virage_engine.seating import check_seat_count

TEAMS = 2


@dataclass(frozen=True, slots=True)
class Play:
    """Step forward, but not past the goal."""

    steps: Annotated[int, Limits(1, 3)]
    type: Literal["play"] = "play"


@dataclass(frozen=True, slots=True)
class Roll:
    """Move by the die. A roll that would pass the goal goes nowhere."""

    type: Literal["roll"] = "roll"


Move: TypeAlias = Play | Roll


# A move is `Any` here because version 2 subclasses these rules with moves of its own.
class TinyRace(Game[Options, Race, Any, View, Event]):
    id = "tiny-race"
    name = "Tiny Race"
    rules_version = 1
    seat_counts = (2, 4)
    types = Types(options=Options, state=Race, move=Move, view=View, event=Event)
    pieces = Pieces("pawn", tuple(pawn.value for pawn in Pawn), most=1)

    all_moves: Sequence[Any] = (Play(1), Play(2), Play(3), Roll())

    def teams(self, seats: int) -> list[int]:
        return [seat % TEAMS for seat in range(seats)]

    def start(self, setup: Setup[Options]) -> tuple[Race, list[Event]]:
        check_seat_count(self, setup.seats)
        pawns = _deal_pawns(setup.seats, setup.picks)
        return Race(setup.options.goal, pawns, Rng(setup.seed), [0] * TEAMS), []

    def to_act(self, race: Race) -> int | None:
        return None if race.over else race.turn

    def why_not(self, race: Race, move: Any) -> IllegalMoveError | None:
        """The one check behind both `legal_moves` and `apply`, so that they can't disagree."""
        if race.over:
            return IllegalMoveError("race_over", "The race is over.")
        if move.type == "play" and race.distances[race.team] + move.steps > race.goal:
            return IllegalMoveError("overshoots", "That would take you past the goal.")
        return None

    def legal_moves(self, race: Race) -> list[Any]:
        return [move for move in self.all_moves if not self.why_not(race, move)]

    def apply(self, race: Race, move: Any) -> list[Event]:
        if refusal := self.why_not(race, move):
            raise refusal
        events: list[Event] = []
        if move.type == "roll":
            steps = race.last_roll = race.rng.die()
            events.append(Rolled(race.turn, steps))
        else:
            steps = self.steps(race, move)
        if race.distances[race.team] + steps <= race.goal:
            race.distances[race.team] += steps
            events.append(Moved(race.turn, race.distances[race.team]))
        race.turn = (race.turn + 1) % len(race.pawns)
        return events

    def steps(self, race: Race, move: Any) -> int:
        """How far a move other than a roll goes."""
        return int(move.steps)

    def view(self, race: Race, seat: int | None) -> View:
        return View(race.goal, tuple(race.pawns), tuple(race.distances), race.last_roll)

    def scores(self, race: Race) -> list[int]:
        return [race.distances[team] for team in self.teams(len(race.pawns))]

    def standings(self, race: Race) -> list[int]:
        return places_by(self.scores(race))

    def result(self, race: Race) -> Result | None:
        return Result.of(self.standings(race), "reached_goal", self.scores(race)) if race.over else None

    def picks(self, race: Race) -> list[list[str]]:
        return [[pawn.value] for pawn in race.pawns]


def _deal_pawns(seats: int, picks: Sequence[Sequence[str]]) -> list[Pawn]:
    """The pawn that each seat asked for, or else the first that nobody did."""
    asked = {seat: names[0] for seat, names in enumerate(picks) if names}
    free = [pawn for pawn in Pawn if pawn not in asked.values()]
    if len(free) + len(asked) != len(Pawn):
        raise SetupError(f"pawn: each seat takes a different one of {', '.join(Pawn)}.")
    return [Pawn(asked[seat]) if seat in asked else free.pop(0) for seat in range(seats)]


GAME = TinyRace()
