"""What a seat may see of a race."""

from dataclasses import dataclass
from enum import StrEnum

from virage_engine.scrap_racer.agenda import Task
from virage_engine.scrap_racer.components import Ability, Bonus, Boost, Numbers, Section, TrackId
from virage_engine.scrap_racer.moves import Route
from virage_engine.scrap_racer.places import Halt, Lane, Place


class Phase(StrEnum):
    """The question being asked."""

    START = "start"
    """Play a bonus card, or roll the first die."""
    ROLLING = "rolling"
    """Roll, stop, or use a boost."""
    DOUBLE = "double"
    """Use a boost, or else crash. In a roll cage, stop rather than crash."""
    PIT = "pit"
    """Take an ability tile, or pass."""
    SCRAP = "scrap"
    """Drop a scrap token, or pass."""
    OVER = "over"


class Kind(StrEnum):
    PLAIN = "plain"
    STOP = "stop"
    MUD1 = "mud1"
    MUD2 = "mud2"
    MUD3 = "mud3"
    SCRAPYARD = "scrapyard"


class Shape(StrEnum):
    STRAIGHT = "straight"
    CURVE = "curve"


class Heading(StrEnum):
    """A direction on the page: north is up."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


@dataclass(frozen=True, slots=True)
class Segment:
    """Three spaces in one cell of a grid, from its top left. Racers head `enters` and then `leaves`."""

    column: int
    row: int
    enters: Heading
    leaves: Heading
    section: Section | None


@dataclass(frozen=True, slots=True)
class SpaceView:
    """`scrap` is the value of a token dropped here, and `boost` says whether one lies here, face down."""

    kind: Kind
    shape: Shape
    scrap: int | None
    boost: bool


@dataclass(slots=True)
class PileView:
    """The tokens `left` on a space of the scrapyard."""

    space: int
    value: int
    left: int


@dataclass(slots=True)
class PitView:
    """The detour leaves the track after space `fork` and rejoins it at space `rejoin`.

    It lies to the `side` of the two straights between them. `scrap` has an entry for each of its five
    spaces, of which the third is the centre.
    """

    fork: int
    rejoin: int
    side: Heading
    scrap: list[int | None]
    tiles: list[Ability]


@dataclass(slots=True)
class TrackView:
    """Segment `n`, from 0, holds spaces `3n + 1` to `3n + 3`. The line is at the start of the first."""

    id: TrackId
    columns: int
    rows: int
    segments: tuple[Segment, ...]
    spaces: list[SpaceView]
    boost_spaces: tuple[int, ...]
    piles: list[PileView]
    pit: PitView | None


@dataclass(slots=True)
class RacerView:
    """`abilities` starts with a racer's own, `laps` counts those completed, and `place` is 1 in front.

    It has `cards` bonus cards. `held` means held on Stop.
    `best_laps` counts the laps that it has drawn a goal card for.
    """

    seat: int
    racer: Ability
    abilities: list[Ability]
    lane: Lane
    space: int
    laps: int
    best_laps: int
    distance: int
    place: int
    held: bool
    boosts: list[Boost]
    scrap: list[int]
    markers: int
    cards: int


@dataclass(slots=True)
class StopView:
    """Where the stop with this `route` and `ability` would `end`, before any mud or duel.

    It would `gain` that much distance, and meet the racer whose index is `rival`.
    """

    route: Route
    ability: bool
    end: Place
    gain: int
    halt: Halt | None
    rival: int | None


@dataclass(slots=True)
class View:
    """A race as `seat` sees it. `racers` are in turn order, and `standings` gives each seat's place.

    It is `active_racer`'s turn, but a pit choice can fall to another: `deciding_racer`. `bonus` is the card
    played this turn, `total` what the dice would drive, and `droppable` the scrap that the active racer has
    held since before this turn. `crash_chance` is the chance that one more die is a double, boosts aside:
    0 in a roll cage. `supply` counts the boosts left to hand out. `may_roll` is false once the active
    racer's rolling is over, and `waiting` lists what a pit choice is holding up. `hand_owners` gives, for
    each card in `hand`, the index of the racer that holds it.
    """

    seat: int | None
    phase: Phase
    round: int
    laps: int
    last_round: bool
    active_racer: int
    deciding_racer: int | None
    hand: list[Bonus] | None
    hand_owners: list[int]
    bonus: Bonus | None
    may_roll: bool
    dice: list[int]
    total: int
    crash_chance: float
    stops: list[StopView]
    droppable: list[int]
    waiting: list[Task]
    racers: list[RacerView]
    standings: list[int]
    supply: int
    track: TrackView
    numbers: Numbers
