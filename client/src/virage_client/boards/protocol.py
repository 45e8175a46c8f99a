"""What a game gives the shared screens, for live play and replays alike. No shared screen names a game.

A game's package holds `board.py` with a `BOARD` class, `cover.py` with a `COVER`, and a `locales` catalogue
that has at least `title` and `tagline`. The home screen loads only the last two.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeAlias, TypeVar

import flet as ft

from virage_client.ui.look import Look
from virage_client.ui.theme import SIDE_COLOURS, SIGNAL
from virage_client.ui.widgets.icons import disc
from virage_client.ui.widgets.layout import Panel
from virage_client.ui.widgets.text import text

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
    """Everything that a board needs to draw one instant."""

    view: View
    names: Sequence[str]
    """Each seat's display name. Bots and deleted players have one too."""
    width: float
    height: float
    to_act: int | None = None
    moves: Sequence[Move] = ()
    """What may be tapped now. Empty off turn, during an animation, with a move pending, and in a replay."""
    on_move: Callable[[Move], None] = lambda move: None
    show_message: Callable[[str], None] = lambda text: None
    """Show a toast, such as why a card can't be played."""
    pending: Move | None = None
    """The move that was tapped, until the server answers. Draw its effect at once."""
    event: Event | None = None
    """The event that is being animated, or in a replay the latest."""
    suggested: Move | None = None
    """The move that the hint suggests, to be highlighted."""
    all_views: Sequence[View] = ()
    """In a replay with all hands shown: each seat's own view."""
    replay: bool = False
    """In a replay nobody moves, so the board can use the room of its buttons."""
    tip: Callable[[], ft.Control] | None = None
    """Draws the tip's bubble, for the board to place."""
    you: int | None = None
    """The seat whose view this is. None for a spectator, and in a replay with all hands shown."""
    event_names: Sequence[str] = ()
    """The names to tell `event` with, where they differ from `names`: "Zoé’s bot" after her clock ran out."""


class Board(ABC, Generic[Options, Move, View, Event]):
    """A game's part of the app. Subclass it: what is not abstract has a default.

    One board serves every rules version of its game, and is given that version's views, moves and events.
    There is an instance for each `Look`, and `t` is the game's own catalogue. Make controls only in a render.
    """

    automatic_moves: frozenset[str] = frozenset()
    """The `type` of each move that the table makes unasked when it is the only legal one, as a setting allows.

    Leave out an answer whose speed would tell the others something of a hidden hand.
    """

    def __init__(self, look: Look) -> None:
        self.look = look
        self.t = look.t

    # Playing

    @abstractmethod
    def draw(self, scene: Scene[Move, View, Event]) -> ft.Control:
        """The board. It must fill the scene's size exactly, in portrait or landscape, with no scrolling."""

    def animate(self, view: View, event: Event) -> Sequence[AnimationStep[View]]:
        """The steps that lead from `view` through `event`. It must not change `view`.

        They need not be exact, since the true view is drawn after the last event. By default there are none.
        """
        return ()

    def prompt(self, view: View, moves: Sequence[Move]) -> str:
        """What the player to act is asked, in up to 30 characters."""
        return self.t("turn.yours")

    def tips(self, view: View, moves: Sequence[Move]) -> Sequence[Tip]:
        """The tips that suit this decision, the most useful first."""
        return ()

    # Wording

    @abstractmethod
    def log_line(self, event: Event, names: Sequence[str]) -> str | None:
        """The log's line for an event, or None if it needs none."""

    @abstractmethod
    def move_text(self, move: Move, view: View, names: Sequence[str]) -> str:
        """A move worded as advice, for hints and analysis. `view` is from before the move."""

    def recap(self, events: Sequence[Event], views: Sequence[View], names: Sequence[str]) -> Sequence[str]:
        """A replay's caption for one move's events. It may be cut short, so put what matters most first.

        `views` are from after the move, for the seats whose secrets may be shown.
        """
        return [line for event in events if (line := self.log_line(event, names))]

    def ending_text(self, reason: str) -> str:
        """Why a match ended, for one of the game's own reasons."""
        return self.t.get(f"ending.{reason}")

    def score(self, view: View, seat: int) -> str:
        """A seat's standing in a few characters. The result shows it if the game has no `scores`."""
        return ""

    def round_name(self, number: int) -> str:
        """What a replay calls one of the rounds of `Game.round_number`, such as "Hand 2"."""
        return self.t("round", number=number) if "round" in self.t else str(number)

    def highlight_name(self, kind: str) -> str:
        return self.t.get(f"highlight.{kind}")

    def highlight_picture(self, kind: str) -> str:
        """A square SVG that is legible at 16 px, to mark the highlight on a replay's chart."""
        return disc(SIGNAL)

    def figure_lines(self, figures: dict[str, int]) -> Sequence[tuple[str, str]]:
        """A label and a value for each of the engine's `figures`, summed over a player's matches."""
        return [(self.t.get(f"figure.{name}", name), str(value)) for name, value in figures.items()]

    # Pieces, options and rules

    def piece_name(self, piece: str) -> str:
        return self.t.get(f"piece.{piece}.name", piece.capitalize())

    def piece_note(self, piece: str) -> str:
        """What the piece picker says about a piece, or nothing."""
        return ""

    def piece_colour(self, piece: str) -> str:
        """`#RRGGBB`, for a seat's line on a chart. A game with pieces should give each its own."""
        return SIDE_COLOURS[0]

    def piece_picture(self, piece: str) -> str:
        """A square SVG."""
        return disc(self.piece_colour(piece))

    def side_picture(self, side: int) -> str:
        """A square SVG for a side's seats in a game without pieces, in the side's one of `SIDE_COLOURS`."""
        return disc(SIDE_COLOURS[side % len(SIDE_COLOURS)])

    def options_form(
        self, options: Options, seats: int, on_change: Callable[[Options], None]
    ) -> ft.Control | None:
        """A column of fields for a new match's options. With None, every match has the default options."""
        return None

    def options_summary(self, options: Options) -> Sequence[str]:
        """A few words for each option that a guest should know of."""
        return ()

    def rules(self, width: float) -> Sequence[ft.Control]:
        """The rules, as a control for each section. By default they are the catalogue's `rules.text`."""
        return [Panel(*map(text, self.t.get("rules.text", self.t("tagline")).splitlines()))]


AnyBoard: TypeAlias = Board[Any, Any, Any, Any]
AnyScene: TypeAlias = Scene[Any, Any, Any]
