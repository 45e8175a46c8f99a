"""The protocol that every game implements, and that the server, the app, the bots and the tests all use.

Options, states, moves, views and events are trees of dataclasses that `codec` can write and read. Each member
of a union carries its tag in a last field, `type: Literal["tag"] = "tag"`. Limits go in `Annotated[..., Limits]`.

Events are public: every seat and every spectator gets the same ones. A secret reaches its owner only in a view.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from virage_engine.codec import Json

Options = TypeVar("Options")
State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")
Event = TypeVar("Event")
View_contra = TypeVar("View_contra", contravariant=True)
Event_contra = TypeVar("Event_contra", contravariant=True)


class IllegalMoveError(Exception):
    """A well-formed move that the rules refuse. `reason` is a stable code, `detail` a sentence."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class SetupError(ValueError):
    """A set-up that can't be played. The message names the field."""


@dataclass(frozen=True, slots=True)
class Setup(Generic[Options]):
    """Everything that decides a match, apart from its moves."""

    seats: int
    options: Options
    seed: str
    picks: Sequence[Sequence[str]] = ()
    """The pieces that each seat asked for. The game deals whatever is missing."""
    box: Json = None
    """The components, as `Game.box` gave them when the match began. None stands for today's."""


@dataclass(frozen=True, slots=True)
class Result:
    """`places` has one for each seat: a tie reads 1, 1, 3. `reason` is `resignation` or one of the game's own."""

    winners: list[int]
    places: list[int]
    reason: str

    @classmethod
    def of(cls, places: list[int], reason: str) -> "Result":
        return cls([seat for seat, place in enumerate(places) if place == 1], places, reason)


def places_by(scores: Sequence[Any]) -> list[int]:
    """Places from comparable scores, the highest first. Equal scores share a place."""
    return [1 + sum(other > score for other in scores) for score in scores]


@dataclass(frozen=True, slots=True)
class Pieces:
    """What players may pick before a match."""

    field: str
    """Its name in a request."""
    names: tuple[str, ...]
    most: int
    """The most that a seat ever has. With 1 a request holds a name, otherwise a list of names."""


@dataclass(frozen=True, slots=True)
class Interrupt(Generic[Move]):
    """A question with a short clock of its own. `default` is played when it runs out, at no cost."""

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


@dataclass(frozen=True, slots=True)
class Level(Generic[Move, View, Event]):
    """A game's own bot."""

    bot: Bot[Move, View, Event]
    scaled: Callable[[float], Bot[Move, View, Event]] | None = None
    """For a bot that searches: the same bot with that share of its budget.

    The others answer within a millisecond from the view alone, so callers need not fetch events for them.
    """

    @property
    def searches(self) -> bool:
        return self.scaled is not None


@dataclass(frozen=True, slots=True)
class Types:
    """A game's types at run time, from which codecs and the HTTP contract are derived."""

    options: Any
    state: Any
    move: Any
    view: Any
    event: Any


class Game(Protocol[Options, State, Move, View, Event]):
    id: str
    name: str
    rules_version: int
    """Raised by any change to what a seed and a list of moves lead to."""
    min_seats: int
    max_seats: int
    types: Types
    pieces: Pieces
    levels: Mapping[str, Level[Move, View, Event]]
    """`rookie`, `standard` and `expert`."""
    rates: Mapping[str, tuple[str, str]]
    """Statistics that are one of `figures` divided by another."""

    # Setting up

    def box(self) -> Json:
        """Today's components, for a game whose owner may edit them, else None. A match stores them."""

    def pieces_per_seat(self, seats: int) -> int: ...

    def check_options(self, options: Options, seats: int) -> None:
        """Raise `SetupError` for what the options' type can't rule out."""

    def start(self, setup: Setup[Options]) -> tuple[State, list[Event]]: ...

    # Playing

    def to_act(self, state: State) -> int | None:
        """None once the match is over."""

    def legal_moves(self, state: State) -> Sequence[Move]:
        """For the seat to act, without duplicates. Empty only when the match is over."""

    def apply(self, state: State, move: Move) -> list[Event]:
        """Change `state` in place for the seat to act, or raise `IllegalMoveError` and change nothing."""

    def interrupt(self, state: State) -> Interrupt[Move] | None: ...

    def view(self, state: State, seat: int | None) -> View:
        """What a seat, or with None a spectator, may see. It shares nothing mutable with the state."""

    def seat_fields(self, state: State, seat: int | None) -> dict[str, Any]:
        """The top-level fields in which a seat's view may differ from a spectator's, built without the rest."""

    def standings(self, state: State) -> list[int]:
        """Each seat's place if the match stopped now."""

    def result(self, state: State) -> Result | None: ...

    def copy(self, state: State) -> State: ...

    # Telling the story

    def picks(self, state: State) -> list[list[str]]:
        """Each seat's pieces, the dealt ones included."""

    def progress(self, state: State) -> list[float]:
        """How much of the race each seat has run, from 0 to 1."""

    def highlights(self, events: Sequence[Event]) -> list[Highlight]: ...

    def figures(self, state: State, events: Sequence[Event]) -> list[dict[str, int]]:
        """The game's own counts for each seat of a whole match. They add up over matches."""

    # Looking ahead

    def imagine(self, view: View, events: Sequence[Event]) -> Callable[[Random], State]:
        """A maker of states that agree with a view and the events so far, all that is hidden drawn afresh."""

    def estimate(self, state: State, random: Random) -> Sequence[float]:
        """One sample of each seat's chance of winning, adding up to 1. It may use up `state`.

        The luck to come is taken from `random`, never from the state's own dice or the order of its decks.
        """


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]
AnyBot: TypeAlias = Bot[Any, Any, Any]
