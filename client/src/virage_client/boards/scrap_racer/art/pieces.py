"""Dice, boosts, markers and scrap."""

from virage_client.boards.scrap_racer.art.emblems import GEAR, STAR
from virage_client.boards.scrap_racer.art.svg import (
    BLUE,
    INK,
    IRON,
    MUD,
    NONE,
    PAPER,
    RED,
    RUST,
    STEEL,
    YELLOW,
    box,
    circle,
    faded,
    lettering,
    line,
    path,
    place,
)

_PIPS = {
    1: ((0, 0),),
    2: ((-1, -1), (1, 1)),
    3: ((-1, -1), (0, 0), (1, 1)),
    4: ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    5: ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)),
    6: ((-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)),
}
_GHOST = "#8d8478"
_CRATE = "#1fb6d9"


def die(face: int, *, double: bool = False) -> str:
    """A die's face. A double is red, and also cracked, so that colour is not the only sign."""
    fill, pip, edge = (RED, "#fff", "#9c2416") if double else ("#fff", INK, "#cfc6b6")
    pips = "".join(circle(32 + 13 * x, 29.5 + 12 * y, 5, pip, 0) for x, y in _PIPS[face])
    crack = (
        path("M27 4L33 11 29 15 37 12 36 4Z", INK, 0) + line("M60 38L53 36 55 31", INK, 2.5) if double else ""
    )
    return (
        box(4, 4, 56, 57, edge, 13, 0)
        + box(4, 4, 56, 51, fill, 13, 0)
        + box(4, 4, 56, 57, NONE, 13, 3)
        + pips
        + crack
    )


TUMBLING_DIE = (
    path("M32 3L58 17V47L32 61 6 47V17Z", "#e6dfd1", 3)
    + path("M32 3L58 17 32 31 6 17Z", "#fff", 2.5)
    + line("M32 31V61")
    + "".join(
        circle(x, y, 3.6, INK, 0) for x, y in ((32, 17), (14, 31), (24, 47), (39, 48), (45, 39), (51, 30))
    )
)

_HEXAGON = "M32 3L58 17V47L32 61 6 47V17Z"
_BOOST_SIGNS = {
    "nudge": lettering("±1", 32, 32, 21),
    "flip": line("M24 45V21M17 27L24 19 31 27M40 19V43M33 37L40 45 47 37", INK, 4.5),
    "reroll": line("M44 37A13 13 0 1 1 41 23", INK, 4.5) + path("M47 15L48 29 34 28Z", INK, 1),
}
HIDDEN_BOOST = path(_HEXAGON, _CRATE, 4) + lettering("?", 32, 32, 28, "#fff")
EMPTY_BOOST = faded(path(_HEXAGON, NONE, 3, _GHOST), 0.6)


def boost(kind: str) -> str:
    return path(_HEXAGON, "#9fe6f7", 3.5) + _BOOST_SIGNS[kind]


MARKER = circle(32, 32, 28, BLUE, 4) + place(STAR, 32, 31, 44)
EMPTY_MARKER = faded(circle(32, 32, 26, NONE, 5, _GHOST), 0.7)
SCRAP = GEAR.replace(STEEL, RUST) + circle(32, 32, 9, PAPER, 3)


def scrap(worth: int) -> str:
    return GEAR.replace(STEEL, RUST) + circle(32, 32, 19, PAPER, 2) + lettering(str(worth), 32, 32, 23)


STOP_SIGN = path("M20 3H44L61 20V44L44 61H20L3 44V20Z", RED, 4, "#fff") + lettering(
    "STOP", 32, 32, 14, "#fff"
)


PUMP = (
    line("M42 30H48V48C48 55 57 55 57 48V22L51 15", INK, 4)
    + box(11, 5, 32, 52, YELLOW, 6, 3.5)
    + box(17, 12, 20, 14, PAPER, 2, 3)
    + box(6, 53, 42, 8, IRON, 2, 3)
)


def mud_sign(dice: int) -> str:
    """The sign for moving `dice` dice forwards, or backwards if it is negative."""
    sign = lettering("+" if dice > 0 else "-", 12 if dice < 2 else 5, 32, 26, "#fff")
    if dice < 2:
        return sign + place(die(3), 42, 32, 34)
    return sign + place(die(2), 34, 25, 32) + place(die(3), 51, 39, 32)


def on_mud(sign: str) -> str:
    return box(0, 0, 64, 64, MUD, 10, 0) + place(sign, 32, 32, 52)
