"""The protocol that every game implements, and that the server, the app, the bots and the tests all use.

Options, states, moves, views and events are trees of dataclasses that `codec` can write and read. Each member
of a union carries its tag in a last field, `type: Literal["tag"] = "tag"`. Limits go in `Annotated[..., Limits]`.

Events are public: every seat and every spectator gets the same ones. A secret reaches its owner only in a view.
"""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from numbers import Integral
from random import Random, SystemRandom
from types import MappingProxyType
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from virage_engine.codec import Json
from virage_engine.rng import SEED_BYTES, Seed, seed_bytes

Options = TypeVar("Options")
State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")
Event = TypeVar("Event")
View_contra = TypeVar("View_contra", contravariant=True)
Event_contra = TypeVar("Event_contra", contravariant=True)


class IllegalMoveError(Exception):
    """A move that the rules refuse. `reason` is a stable code, `detail` a sentence."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class MalformedMoveError(IllegalMoveError):
    """Something that is not one of the game's moves, in any position."""

    def __init__(self, detail: str) -> None:
        super().__init__("malformed_move", detail)
        self.args = (detail,)  # What a copy or a pickle passes back to this constructor.


class SeatError(IndexError):
    """A seat that the table doesn't have."""


class SetupError(ValueError):
    """A set-up that can't be played. The message names the field."""


class NoAnalysisError(NotImplementedError):
    """Search or analysis was asked of a game that doesn't offer it."""

    def __str__(self) -> str:
        return f"{self.args[0]} has no analysis."


@dataclass(frozen=True, slots=True, init=False)
class Setup(Generic[Options]):
    """Everything that decides a match, apart from its moves.

    The options may also be a mapping of some of them, or None for the defaults: the game reads them as it starts.
    The seed is kept as hexadecimal digits, however it was given. With None it is a fresh one.
    """

    seats: int
    options: Options
    seed: str
    picks: Sequence[Sequence[str]] = ()
    """The pieces that each seat asked for. The game deals whatever is missing."""
    box: Json = None
    """The components, as `Game.box` gave them when the match began. None stands for today's."""

    def __init__(
        self,
        seats: int,
        options: Options | Mapping[str, Any] | None = None,
        seed: Seed | None = None,
        picks: Sequence[Sequence[str]] = (),
        box: Json = None,
    ) -> None:
        if not isinstance(seats, Integral):
            raise SetupError(f"seats: expected a whole number, got {seats!r:.40}.")
        object.__setattr__(self, "seats", int(seats))
        object.__setattr__(self, "options", options)
        object.__setattr__(self, "seed", _seed_in_hex(seed))
        object.__setattr__(self, "picks", _picks_by_seat(picks))
        object.__setattr__(self, "box", box)


def _seed_in_hex(seed: Seed | None) -> str:
    try:
        return (SystemRandom().randbytes(SEED_BYTES) if seed is None else seed_bytes(seed)).hex()
    except TypeError as error:
        raise SetupError(str(error)) from None


def _picks_by_seat(picks: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """A seat's entry may be one name, rather than a list of one."""
    if isinstance(picks, str) or not isinstance(picks, Sequence):
        raise SetupError(f"picks: expected a list with an entry for each seat, got {picks!r:.40}.")
    if all(isinstance(names, list | tuple) for names in picks):
        return picks
    return [[names] if isinstance(names, str) else names or [] for names in picks]


@dataclass(frozen=True, slots=True)
class Result:
    """`places` has one for each seat: a tie reads 1, 1, 3, and two pairs of partners 1, 1, 3, 3.

    `reason` is `resignation` or one of the game's own. `scores` has one for each seat, in a game that keeps score.
    """

    winners: list[int]
    places: list[int]
    reason: str
    scores: list[int] | None = None

    @classmethod
    def of(cls, places: list[int], reason: str, scores: list[int] | None = None) -> "Result":
        return cls([seat for seat, place in enumerate(places) if place == 1], places, reason, scores)


def places_by(scores: Sequence[Any]) -> list[int]:
    """Places from comparable scores, the highest first. Equal scores share a place."""
    ranked = sorted(scores, reverse=True)
    return [1 + ranked.index(score) for score in scores]


@dataclass(frozen=True, slots=True)
class Pieces:
    """What players may pick before a match."""

    field: str
    """Its name in a request."""
    names: tuple[str, ...]
    most: int
    """The most that a seat ever has. With 1 a request holds a name, otherwise a list of names."""


NO_PIECES = Pieces("pieces", (), 0)


@dataclass(frozen=True, slots=True)
class Interrupt(Generic[Move]):
    """A decision with a short clock of its own. When that runs out `default` is played, and it is no time-out."""

    seconds: int
    default: Move


@dataclass(frozen=True, slots=True)
class Highlight:
    """A moment that the chart of a race marks."""

    kind: str
    seat: int


class Bot(Protocol[Move, View_contra, Event_contra]):
    """A player that knows what its seat may know. It keeps nothing between calls."""

    def choose(
        self, view: View_contra, moves: Sequence[Move], events: Sequence[Event_contra], random: Random
    ) -> Move:
        """One of `moves`."""


class RandomBot:
    """Every legal move is as likely as any other."""

    def choose(self, view: Any, moves: Sequence[Any], events: Sequence[Any], random: Random) -> Any:
        return random.choice(moves)


@dataclass(frozen=True, slots=True)
class Level(Generic[Move, View, Event]):
    """One of a game's built-in bots."""

    bot: Bot[Move, View, Event]
    scaled: Callable[[float], Bot[Move, View, Event]] | None = None
    """For a bot that searches: given a share from 0 to 1, makes the same bot with that share of its budget.

    A bot without it must answer within a millisecond and from the view alone: callers may give it no events.
    """
    reads_events: bool = True
    """False for a bot that searches from the view alone. Callers then spare it the match's past, which only grows."""
    win_rate: float | None = None
    """Its measured share of wins against `standard` at two seats, which makes it a mark on the programs' ladder."""

    @property
    def searches(self) -> bool:
        return self.scaled is not None


def needs_events(level: Level[Any, Any, Any]) -> bool:
    # A game written against release 1's protocol may have levels of its own making, with no `reads_events`.
    return getattr(level, "reads_events", True)


@dataclass(frozen=True, slots=True)
class Types:
    """A game's types at run time, from which codecs and the HTTP contract are derived."""

    options: Any
    state: Any
    move: Any
    view: Any
    event: Any


class Game(Protocol[Options, State, Move, View, Event]):
    """One game under one version of its rules. Subclass it: what is not abstract has a default.

    A side is the seats that share a team number. In a game without teams, each seat is a side.
    """

    id: str
    name: str
    rules_version: int
    """Raised by any change to what a seed and a list of moves lead to."""
    seat_counts: tuple[int, ...]
    """The table sizes, smallest first. There may be gaps, as in 2, 3, 4, 6."""
    seat_counts_reason: str = ""
    """Where there is a gap, a sentence that says why. It ends the refusal of any other table size."""
    types: Types
    pieces: Pieces = NO_PIECES
    levels: Mapping[str, Level[Move, View, Event]] = MappingProxyType(
        {"standard": Level(RandomBot(), win_rate=0.5)}
    )
    """The game's bots, weakest first. Every game has a `standard`, which stands in for absent players."""
    rates: Mapping[str, tuple[str, str]] = MappingProxyType({})
    """Statistics that are one of `figures` divided by another."""
    texts_module: str = ""
    """The name of a module with the game's words: see `texts`. Without one, they are made from its ids."""

    @property
    def min_seats(self) -> int:
        return min(self.seat_counts)

    @property
    def max_seats(self) -> int:
        return max(self.seat_counts)

    # Setting up

    def teams(self, seats: int) -> list[int]:
        """Each seat's team number, counted from 0. Partners have the same one."""
        return list(range(seats))

    def box(self) -> Json:
        """Today's components, for a game whose owner may edit them, else None. A match stores them."""
        return None

    def pieces_per_seat(self, seats: int) -> int:
        return self.pieces.most

    def check_options(self, options: Options, seats: int) -> None:
        """Raise `SetupError` for what the options' type can't rule out."""
        return

    @abstractmethod
    def start(self, setup: Setup[Options]) -> tuple[State, list[Event]]:
        """The first state and the opening events, or `SetupError`."""

    # Playing

    @abstractmethod
    def to_act(self, state: State, /) -> int | None:
        """None once the match is over."""

    @abstractmethod
    def legal_moves(self, state: State, /) -> Sequence[Move]:
        """For the seat to act, without duplicates. Empty only when the match is over."""

    @abstractmethod
    def apply(self, state: State, move: Move, /) -> list[Event]:
        """Change `state` in place for the seat to act, or raise `IllegalMoveError` and change nothing."""

    def retire(self, state: State, seat: int, /) -> None:
        """The seat's side has given up, and bots play it out. From now on its finishing must not end the match.

        It changes `state` in place, and leaves the seat to act and the legal moves as they are.
        """
        return

    def interrupt(self, state: State, /) -> Interrupt[Move] | None:
        """The short clock, if the seat to act is answering out of turn."""
        return None

    @abstractmethod
    def view(self, state: State, seat: int | None, /) -> View:
        """What a seat, or with None a spectator, may see. It shares nothing mutable with the state."""

    def seat_fields(self, state: State, seat: int | None, /) -> dict[str, Any]:
        """The top-level fields of a view that depend on who is looking. A game with no secrets has none.

        The server builds the spectator's view once, and lays these over it for each seat.
        """
        return {}

    @abstractmethod
    def standings(self, state: State, /) -> list[int]:
        """Each seat's place if the match stopped now. Partners share a place."""

    def scores(self, state: State, /) -> list[int] | None:
        """Each seat's score so far, in a game that keeps one. Partners have their side's."""
        return None

    @abstractmethod
    def result(self, state: State, /) -> Result | None:
        """None until the match is over. It knows nothing of resignations: see `outcome`."""

    def copy(self, state: State, /) -> State:
        """A state that shares nothing mutable with this one. A game whose bots search wants a faster copy."""
        return deepcopy(state)

    # History and statistics

    def picks(self, state: State, /) -> list[list[str]]:
        """Each seat's pieces, the dealt ones included."""
        return [[] for _ in self.standings(state)]

    def progress(self, state: State, /) -> list[float]:
        """How much of the race each seat has run, from 0 to 1."""
        return [0.0 for _ in self.standings(state)]

    def running_scores(self, state: State, /) -> list[int] | None:
        """`scores`, with what the round in play has earned so far. The chart of a match shows these if it has them."""
        return self.scores(state)

    def round_number(self, state: State, /) -> int | None:
        """From 1, in a game of several rounds that are each dealt afresh. A replay jumps between them."""
        return None

    def highlights(self, events: Sequence[Event]) -> list[Highlight]:
        return []

    def figures(self, state: State, events: Sequence[Event], /) -> list[dict[str, int]]:
        """The game's own counts for each seat of a whole match. They add up over matches."""
        return [{} for _ in self.standings(state)]

    # Search and analysis

    @property
    def has_analysis(self) -> bool:
        """Whether the game has its own `imagine` and `estimate`. Without both, analysis is not offered."""
        own = type(self)
        return own.imagine is not Game.imagine and own.estimate is not Game.estimate

    def imagine(self, view: View, events: Sequence[Event]) -> Callable[[Random], State]:
        """A function that samples a state which agrees with the view and the events, guessing what is hidden."""
        raise NoAnalysisError(self.name)

    def estimate(self, state: State, random: Random, /) -> Sequence[float]:
        """One sample of each seat's chance of winning. It may change `state`.

        A seat's chance is its side's, and the sides' chances add up to 1. Future cards and dice come from
        `random`, never from the state's own dice or the order of its decks.
        """
        raise NoAnalysisError(self.name)


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]
AnyBot: TypeAlias = Bot[Any, Any, Any]
