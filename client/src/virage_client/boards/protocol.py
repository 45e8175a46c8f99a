"""What a game gives the shared screens, for live play and replays alike. No shared screen names a game.

A game's folder holds `board.py` with a `BOARD` class, `cover.py` with a `COVER`, and a `locales` catalogue
that has at least `title` and `tagline`. The home screen loads the last two alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import flet as ft

from virage_client.ui.look import Look

Options = TypeVar("Options")
Move = TypeVar("Move")
View = TypeVar("View")
Event = TypeVar("Event")


class Cue(StrEnum):
    """A kind of moment, which the table turns into a sound and a vibration."""

    TAP = "tap"
    CARD = "card"
    DICE = "dice"
    DRIVE = "drive"
    GOOD = "good"
    BAD = "bad"
    CRASH = "crash"
    FANFARE = "fanfare"
    TURN = "turn"
    WIN = "win"
    LOSE = "lose"
    REACTION = "reaction"


@dataclass(frozen=True, slots=True)
class Cover:
    picture: str
    """An SVG of 360 by 150 with its own background and no text. Its edges may be cropped."""
    quick_seats: int
    """The size of a one-tap game against bots."""


@dataclass(frozen=True, slots=True)
class AnimationStep(Generic[View]):
    """One step of an event's animation: draw `view`, then wait."""

    view: View
    seconds: float
    cue: Cue | None = None


@dataclass(frozen=True, slots=True)
class Tip:
    """A sentence for a first match. It is shown once, until it is tapped or the player moves."""

    id: str
    text: str


@dataclass(frozen=True, slots=True)
class Scene(Generic[Move, View, Event]):
    """All that a board draws at one instant."""

    view: View
    names: Sequence[str]
    """By seat, worded: bots and deleted players have one too."""
    width: float
    height: float
    to_act: int | None = None
    moves: Sequence[Move] = ()
    """What may be tapped now. Empty off turn, during an animation, with a move pending, and in a replay."""
    on_move: Callable[[Move], None] = lambda move: None
    show_message: Callable[[str], None] = lambda text: None
    """Show a passing message, such as why a card can't be played."""
    pending: Move | None = None
    """Tapped, and not yet answered. Draw its effect at once."""
    event: Event | None = None
    """The one being played out, or in a replay the last."""
    suggested: Move | None = None
    """The hint button's answer, to be pointed out."""
    all_views: Sequence[View] = ()
    """In a replay with all hands shown: each seat's own view."""
    replay: bool = False
    """Nobody will ever move here, so the room for buttons can go to the board."""
    tip: Callable[[], ft.Control] | None = None
    """Draws the tip's bubble, for the board to place."""


class Board(Protocol[Options, Move, View, Event]):
    """One for each look, whose texts are the game's own catalogue. Controls are made during a render."""

    def __init__(self, look: Look) -> None: ...

    # At the table

    def draw(self, scene: Scene[Move, View, Event]) -> ft.Control:
        """Fill the scene's size exactly, upright or on its side, with no scrolling."""

    def animate(self, view: View, event: Event) -> Sequence[AnimationStep[View]]:
        """The steps from `view` to how things stand after `event`, leaving `view` as it was.

        They need not be exact: the true view is drawn after the last event.
        """

    def prompt(self, view: View, moves: Sequence[Move]) -> str:
        """What the player to act is asked, in up to 30 characters."""

    def tips(self, view: View, moves: Sequence[Move]) -> Sequence[Tip]:
        """Those that suit this decision, the most useful first."""

    # In words

    def log_line(self, event: Event, names: Sequence[str]) -> str | None:
        """A line of the log, or None for an event that isn't worth one."""

    def recap(self, events: Sequence[Event], views: Sequence[View], names: Sequence[str]) -> Sequence[str]:
        """All that one move led to, in few sentences. A caption may lose its end, so what decides comes first.

        `views` are from after the move, for the seats whose secrets may be told.
        """

    def move_text(self, move: Move, view: View, names: Sequence[str]) -> str:
        """A move as advice, for hints and analysis. `view` is from before it."""

    def ending_text(self, reason: str) -> str:
        """Why a match ended, for one of the game's own reasons."""

    def score(self, view: View, seat: int) -> str:
        """A seat's standing in a few characters, for the result."""

    def highlight_name(self, kind: str) -> str: ...

    def highlight_picture(self, kind: str) -> str:
        """A square SVG that reads at 16 px, for the chart of a race."""

    def figure_lines(self, figures: dict[str, int]) -> Sequence[tuple[str, str]]:
        """Labels and values for the sums of the engine's `figures`, over one match or many."""

    # Before a match

    def piece_name(self, piece: str) -> str: ...

    def piece_note(self, piece: str) -> str:
        """What sets a piece apart in play, or nothing."""

    def piece_colour(self, piece: str) -> str:
        """`#RRGGBB`, for a seat's line on a chart."""

    def piece_picture(self, piece: str) -> str:
        """A square SVG."""

    def options_form(self, options: Options, seats: int, on_change: Callable[[Options], None]) -> ft.Control:
        """A column of fields, as wide as it is given."""

    def options_summary(self, options: Options) -> Sequence[str]:
        """A few words for each option that a guest should know of."""

    def rules(self, width: float) -> Sequence[ft.Control]:
        """The illustrated rules, a control a section. The page scrolls them."""


AnyBoard: TypeAlias = Board[Any, Any, Any, Any]
AnyScene: TypeAlias = Scene[Any, Any, Any]
