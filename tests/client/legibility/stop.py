"""What a stop of the walk is made of."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Saved:
    """A match on the device, at the first decision that `suits(view, moves)`, or else at its end."""

    game: str
    seats: int
    suits: Callable | None = None
    bots: int = 0


@dataclass(frozen=True)
class Stop:
    route: str | Saved
    """A route's blanks name attributes of `OnServer`."""
    sign: str
    """What is on the screen once the stop is reached."""
    taps: tuple[str, ...] = ()
    """`sign` and `taps` are each the key of a text, `#` and the start of an identifier, or `=` and some words."""
    sheet: str | None = None
    """The sheet that is open: the key of its title or, if that is worked out, the function that makes it."""
    needs: tuple[str, ...] = ()
    """The attributes of `OnServer` that the screen lists."""
    file: Callable[[], bytes] | None = None
    """What to choose on the screen that opens a file, before `taps`."""
    tip: str | None = None
    hides: str | None = None
    """A pattern for the words that may be covered, by something that the player has opened and can close."""
    named: bool = True
    fleeting: bool = False
    """Whether it would end by itself within seconds, were the app's timers not held."""


def sheet(route, title, *taps, **more):
    return Stop(route, title, taps, sheet=title, **more)
