"""The scenery beside the road."""

from virage_client.boards.scrap_racer.art.emblems import GEAR
from virage_client.boards.scrap_racer.art.svg import (
    INK,
    IRON,
    MUD,
    PAPER,
    RED,
    RUST,
    STEEL,
    YELLOW,
    band,
    box,
    circle,
    faded,
    line,
    oval,
    path,
    place,
    tube,
)

_RUBBER = "#4b4744"
_GLASS = "#cfe8ee"

TYRES = "".join(box(11, y, 42, 14, _RUBBER, 7, 2) for y in (44, 32)) + (
    box(11, 17, 42, 17, PAPER, 8, 2) + oval(32, 19, 20, 7.5, _RUBBER, 2) + oval(32, 19, 9, 3, INK, 0)
)
BARRELS = "".join(
    box(x, y, 24, 36, colour, 4, 2)
    + line(f"M{x} {y + 13}h24M{x} {y + 25}h24", INK, 1.5)
    + oval(x + 12, y + 1, 12, 4, STEEL, 2)
    for x, y, colour in ((30, 13, RUST), (10, 22, "#4f8fa8"))
)
WRECK = (
    path("M3 48V36L13 33 21 19H41L50 33 61 36V48Z", "#7fa69a", 2)
    + path("M18 33L24 23H30V33ZM34 23H39L45 33H34Z", _GLASS, 1.5)
    + path("M40 38l7-2 5 5-8 4zM7 39l6-1 2 6H8z", RUST, 0)
    + circle(17, 49, 7, _RUBBER, 2)
    + circle(17, 49, 2.5, STEEL, 0)
    + box(40, 48, 14, 7, "#b5533c", 1, 2)
)
CACTUS = (
    oval(32, 58, 15, 3.5, "#9c7f4d", 0)
    + tube("M16 24V32Q16 39 30 39M48 17V26Q48 33 34 33", "#6d9c57", 6)
    + tube("M32 11V53", "#6d9c57", 9)
)
SHRUB = path("M10 50C0 44 8 30 18 34 18 20 40 18 42 32 56 26 64 46 53 50Z", "#8fa65a", 2) + line(
    "M26 44l-3-6M36 44l3-7", "#5f7a3c", 2
)
HEAP = (
    tube("M38 34L50 8", STEEL, 3)
    + place(GEAR, 22, 25, 28, 10)
    + path("M2 56L12 38 24 36 33 26 46 33 53 42 62 56Z", RUST, 2)
    + place(box(10, 18, 44, 28, "#4f8fa8", 4, 5), 21, 47, 26, -15)
    + circle(43, 47, 9.5, _RUBBER, 2)
    + circle(43, 47, 3.5, STEEL, 1.5)
)
PUDDLE = (
    path(
        "M4 38C2 28 16 27 22 25 32 19 46 22 50 28 64 30 64 42 50 44 42 52 26 50 22 46 12 47 5 44 4 38Z",
        MUD,
        2,
    )
    + faded(line("M20 34Q28 29 38 31M32 40h10", PAPER, 2.5), 0.45)
    + oval(55, 53, 5, 3, MUD, 1.5)
)
BARRIER = (
    line("M14 26V56M50 26V56", INK, 5)
    + box(3, 22, 58, 17, PAPER, 2, 0)
    + path("M12 22h10l-9 17H3zM31 22h10l-9 17H22zM50 22h10l-9 17H41z", "#ff7a21", 0)
    + box(3, 22, 58, 17, "none", 2)
    + circle(14, 16, 5, YELLOW, 2)
)
GARAGE = (
    box(7, 22, 50, 36, PAPER, 2, 2)
    + box(16, 33, 32, 25, IRON, 1, 2)
    + line("M17 39H47M17 45H47", INK, 1.2)
    + path("M9 9H55L62 27H2Z", PAPER, 0)
    + band("M16 9L11 27M32 9V27M48 9L53 27", RED, 8)
    + path("M9 9H55L62 27H2Z", "none", 2)
)
PROPS = (TYRES, CACTUS, WRECK, SHRUB, BARRELS, SHRUB, HEAP, CACTUS)
