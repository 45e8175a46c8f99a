"""The eight drivers. Each has its own outline and face, so that colour is never the only clue."""

from virage_client.boards.scrap_racer.art.emblems import EMBLEMS
from virage_client.boards.scrap_racer.art.svg import (
    INK,
    IRON,
    PAPER,
    RED,
    RUST,
    STEEL,
    YELLOW,
    box,
    circle,
    line,
    mirrored,
    oval,
    path,
    place,
    tube,
)

COLOURS = {
    "collector": "#f06eaa",
    "opportunist": "#18a999",
    "sprinter": "#e0452f",
    "drifter": "#55b9f3",
    "daredevil": "#8a5cd0",
    "brawler": "#ffc933",
    "tinkerer": "#ff8a2b",
    "armoured": "#9aa7b4",
}
_PINK = "#f7a8b0"


def _eye(x: float, y: float, r: float = 3) -> str:
    return circle(x, y, r, INK, 0) + circle(x + r * 0.3, y - r * 0.35, r * 0.36, "#fff", 0)


_RACCOON = (
    mirrored(circle(15, 17, 8, "#8b8f98") + circle(15.5, 17.5, 3.6, INK, 0))
    + path(
        "M32 14C45 14 52 23 54 32L60 40 53 41C49 50 40 54 32 54S15 50 11 41L4 40 10 32C12 23 19 14 32 14Z",
        "#a7abb3",
    )
    + mirrored(path("M31 31C25 24 14 27 10 38 17 43 27 40 31 35Z", INK, 0) + circle(22, 33, 4.3, "#fff", 0))
    + mirrored(circle(22.6, 33, 2.3, INK, 0))
    + oval(32, 44.5, 9.5, 7.5, PAPER, 2)
    + oval(32, 41.5, 3.8, 2.7, INK, 0)
    + line("M28 47Q32 50 36 47", INK, 1.8)
)
_FOX = (
    mirrored(path("M10 28L9 3 28 16Z", "#f07f2a") + path("M14 21L13.5 11 22 17Z", INK, 0))
    + path("M32 14C43 14 52 21 60 37 50 44 40 50 32 58 24 50 14 44 4 37 12 21 21 14 32 14Z", "#f58f35")
    + mirrored(
        path("M7 37C17 35 28 40 32 55 24 48 15 43 7 37Z", PAPER, 0)
        + line("M17 29L27 33")
        + _eye(23, 34.5, 2.7)
    )
    + oval(32, 53, 4.2, 3.4, INK, 0)
)
_HARE = (
    mirrored(
        path("M21 30C12 18 12 2 19 2 27 2 31 18 30 28Z", PAPER) + line("M20.5 9Q22 17 25 23", _PINK, 3.6)
    )
    + oval(32, 41, 20, 17, PAPER)
    + path("M15 31Q32 25 49 31L51 36Q32 30 13 36Z", RED, 2)
    + mirrored(_eye(23.5, 40.5))
    + box(28.5, 49, 7, 7.5, "#fff", 1.5, 1.8)
    + line("M25 48Q29 51 32 47 35 51 39 48", INK, 2)
    + oval(32, 44.6, 2.8, 2, "#e8707f", 0)
)
_PENGUIN = (
    line("M30 11Q28 5 23 4M33 11Q35 5 39 4", INK, 3)
    + oval(32, 32, 22, 22.5, "#27364d")
    + path("M32 26C27 14 14 20 14.5 34 15 46 23 52 32 52S49 46 49.5 34C50 20 37 14 32 26Z", "#fff", 0)
    + mirrored(_eye(23.5, 31))
    + path("M24 38Q32 32 40 38L32 46Z", "#ffab1f", 2)
    + path("M44 52L60 47 57 54 61 60Z", RED, 2)
    + path("M14 47Q32 56 50 47L50 54Q32 63 14 54Z", RED, 2)
)
_FROG = (
    path("M32 20C50 20 60 29 60 39 60 50 47 56 32 56S4 50 4 39C4 29 14 20 32 20Z", "#7fd04a")
    + mirrored(circle(18.5, 18, 12, YELLOW) + circle(18.5, 18, 7.8, "#fff", 2) + _eye(19.5, 18.5, 4))
    + path("M14 38Q32 44 50 38C47 54 17 54 14 38Z", "#7a1f24", 2.2)
    + path("M24 48.5Q32 42 40 48.5 32 52 24 48.5Z", "#f4798a", 0)
    + mirrored(circle(29, 34, 1.2, INK, 0))
)
_BULL = (
    mirrored(path("M21 25C6 27 0 16 5 4 9 14 14 15 24 16Z", PAPER) + oval(11, 31, 6.5, 4, "#7a452b"))
    + path("M32 13C43 13 49 20 49 30L47 46H17L15 30C15 20 21 13 32 13Z", "#955535")
    + path("M24 14Q32 7 40 14L36 21 32 17 28 21Z", INK, 0)
    + mirrored(
        circle(24, 31, 4.2, "#fff", 0) + circle(25, 31.5, 2.3, INK, 0) + line("M18.5 24.5L29 29", INK, 3)
    )
    + oval(32, 45.5, 17, 10, "#f0b794")
    + mirrored(oval(25.5, 43.5, 2.3, 3, INK, 0))
    + line("M27 51C23 63 41 63 37 51", INK, 5.5)
    + line("M27 51C23 63 41 63 37 51", YELLOW, 2.4)
)
_ROBOT = (
    line("M32 18V8", INK, 3)
    + circle(32, 6.5, 4.2, RED, 2.2)
    + mirrored(box(4, 28, 9, 15, IRON, 2.5))
    + box(11, 16, 42, 39, "#c9d6df", 6)
    + circle(23, 31, 7.5, YELLOW)
    + circle(23, 31, 2.8, INK, 0)
    + box(36, 27, 10, 9, "#58d6f5", 2, 2.2)
    + box(19, 43, 26, 7, "#fff", 2, 2)
    + line("M25.5 43V50M32 43V50M38.5 43V50", INK, 1.6)
)
_TORTOISE = (
    oval(32, 41, 18.5, 16, "#b5c96a")
    + mirrored(_eye(24, 41))
    + line("M25 49Q32 53 39 49", INK, 2.2)
    + path("M27 11L32 1.5 37 11Z", STEEL, 2.2)
    + path("M8 32C8 16 19 8 32 8S56 16 56 32Z", "#4d6b45")
    + line(
        "M25 16H39L43 24 39 31M25 16L21 24 25 31M21 24H11M43 24H53M25 16L22 11M39 16L42 11", "#a3bd85", 1.8
    )
    + box(3, 29, 58, 7, STEEL, 3.5)
    + "".join(circle(x, 32.5, 1.2, INK, 0) for x in (11, 25, 39, 53))
)
HEADS = {
    "collector": _RACCOON,
    "opportunist": _FOX,
    "sprinter": _HARE,
    "drifter": _PENGUIN,
    "daredevil": _FROG,
    "brawler": _BULL,
    "tinkerer": _ROBOT,
    "armoured": _TORTOISE,
}

# Each driver's kart, 128 by 96: first what is drawn behind the driver, then the body.
_MACHINES = {
    "collector": (
        box(14, 34, 22, 18, RUST, 2) + circle(24, 27, 9, IRON) + circle(24, 27, 3, STEEL, 2),
        "M12 50H112L102 76H24Z",
    ),
    "opportunist": (
        line("M20 56V16") + path("M20 16L2 23 20 30Z", YELLOW),
        "M10 56Q40 48 80 52L120 62Q124 76 108 76H16Z",
    ),
    "sprinter": (
        path("M18 56L1 62 9 65 2 72 18 72Z", YELLOW) + path("M20 54L12 32 40 54Z", PAPER),
        "M16 53H86Q112 55 126 65 112 75 86 77H16Z",
    ),
    "drifter": (
        tube("M104 52V32Q104 24 96 26", STEEL, 4),
        "M10 48H118Q122 54 114 56 110 78 88 78H40Q18 78 14 56 6 54 10 48Z",
    ),
    "daredevil": (
        tube("M22 54L16 34", STEEL, 3) + box(3, 28, 30, 7, YELLOW, 3),
        "M12 52H78L122 70V76H18Z",
    ),
    "brawler": (
        tube("M20 54V28L14 22M31 54V34", STEEL, 4) + path("M112 54L127 59 114 64 127 70 112 76Z", STEEL),
        "M12 52H86L90 46H114V76H12Z",
    ),
    "tinkerer": (
        tube("M24 56V38", STEEL, 3) + circle(16, 32, 7, YELLOW) + circle(32, 32, 7, YELLOW),
        "M14 52H108V58H118V76H14Z",
    ),
    "armoured": (
        path("M14 56L12 38 26 50 30 34 40 52Z", STEEL),
        "M6 76Q8 50 36 50H92Q120 50 122 76Z",
    ),
}
KART_SIZE = (128, 96)


def pawn(racer: str) -> str:
    return (
        circle(32, 37, 26.5, INK, 0) + circle(32, 34, 26, COLOURS[racer], 3) + place(HEADS[racer], 32, 30, 56)
    )


def kart(racer: str) -> str:
    """The driver at the wheel, on `KART_SIZE`."""
    behind, body = _MACHINES[racer]
    wheels = "".join(
        circle(x, 93 - r, r, "#3b3835") + circle(x, 93 - r, r * 0.45, STEEL, 2)
        for x, r in ((30, 15), (100, 12))
    )
    return (
        behind
        + tube("M88 54L84 42M79 44L89 39", IRON, 1.5)
        + place(HEADS[racer], 58, 29, 58)
        + path(body, COLOURS[racer])
        + circle(65, 65, 10.5, PAPER, 2)
        + place(EMBLEMS[racer], 65, 65, 17)
        + wheels
    )


def tile(ability: str) -> str:
    return (
        box(3, 3, 58, 58, COLOURS[ability], 12, 3)
        + circle(32, 32, 24, PAPER, 0)
        + place(EMBLEMS[ability], 32, 32, 42)
    )
