"""A race as it stands, secrets and all.

A face-down pile is kept as a count of each of its kinds, and a draw picks among them at random. The odds
are those of a shuffled pile, and there is no order to store or to hide.
"""

from dataclasses import dataclass

from virage_engine.rng import Rng
from virage_engine.scrap_racer.agenda import Task
from virage_engine.scrap_racer.components import Ability, Bonus, Boost, Deck, Numbers, Stock
from virage_engine.scrap_racer.moves import Move
from virage_engine.scrap_racer.track import Track
from virage_engine.scrap_racer.view import Phase


@dataclass(slots=True)
class Racer:
    index: int
    """Its place in turn order."""
    seat: int
    name: Ability
    arrived: int
    """When it reached its spot, which breaks ties. On the grid this is its index."""
    abilities: tuple[Ability, ...]
    spot: int = 0
    distance: int = 0
    best_laps: int = 0
    """The laps that it has been rewarded for."""
    held: bool = False
    boosts: tuple[Boost, ...] = ()
    scrap: tuple[int, ...] = ()
    markers: int = 0
    hand: tuple[Bonus, ...] = ()

    def copy(self) -> "Racer":
        return Racer(
            self.index,
            self.seat,
            self.name,
            self.arrived,
            self.abilities,
            self.spot,
            self.distance,
            self.best_laps,
            self.held,
            self.boosts,
            self.scrap,
            self.markers,
            self.hand,
        )


@dataclass(slots=True)
class Piles:
    """What is left to draw, in the order of `Boost`, of `Bonus`, and of each deck's cards in the stock."""

    supply: list[int]
    bonuses: list[int]
    played: list[int]
    """The bonus cards' discard pile."""
    decks: dict[Deck, list[int]]

    def copy(self) -> "Piles":
        decks = {deck: left.copy() for deck, left in self.decks.items()}
        return Piles(self.supply.copy(), self.bonuses.copy(), self.played.copy(), decks)


@dataclass(slots=True)
class Board:
    """What lies on the track. `boosts` and `scrap` have an entry for each spot, with 0 for no token."""

    boosts: list[Boost | None]
    scrap: list[int]
    yard_values: tuple[int, ...]
    yard_left: list[int]
    tiles: tuple[Ability, ...]

    def copy(self) -> "Board":
        return Board(
            self.boosts.copy(), self.scrap.copy(), self.yard_values, self.yard_left.copy(), self.tiles
        )


@dataclass(slots=True)
class Turn:
    racer: int
    round: int
    droppable: tuple[int, ...]
    """The scrap that the racer had when the turn began."""
    dice: tuple[int, ...] = ()
    bonus: Bonus | None = None
    may_roll: bool = True

    def copy(self) -> "Turn":
        return Turn(self.racer, self.round, self.droppable, self.dice, self.bonus, self.may_roll)


@dataclass(slots=True)
class Race:
    seats: int
    laps: int
    track: Track
    numbers: Numbers
    stock: Stock
    rng: Rng
    racers: list[Racer]
    board: Board
    piles: Piles
    turn: Turn
    arrivals: int
    agenda: list[Task]
    """The next task is last."""
    at_pit: int | None = None
    """The racer that has a tile to choose."""
    last_round: bool = False
    phase: Phase = Phase.START
    moves: tuple[Move, ...] = ()
    """The legal moves. They are worked out once, when the question is asked."""
    retired: tuple[int, ...] = ()
    """The seats that have given up. They race on, but their crossing the line starts no last round."""

    @property
    def decider(self) -> Racer:
        return self.racers[self.turn.racer if self.at_pit is None else self.at_pit]

    def copy(self) -> "Race":
        return Race(
            self.seats,
            self.laps,
            self.track,
            self.numbers,
            self.stock,
            self.rng.copy(),
            [racer.copy() for racer in self.racers],
            self.board.copy(),
            self.piles.copy(),
            self.turn.copy(),
            self.arrivals,
            self.agenda.copy(),
            self.at_pit,
            self.last_round,
            self.phase,
            self.moves,
            self.retired,
        )
