"""Small symbols that several pictures share, and one for each ability."""

from virage_client.boards.scrap_racer.art.svg import (
    BLUE,
    GREEN,
    INK,
    IRON,
    MUD,
    PAPER,
    PURPLE,
    RED,
    STEEL,
    YELLOW,
    box,
    circle,
    line,
    mirrored,
    path,
    place,
    tube,
)

BOLT = path("M38 3L12 36H28L24 61 52 25H35Z", YELLOW, 3.5)
FLAME = path(
    "M33 3C36 17 53 24 53 41 53 53 43 61 32 61S11 53 11 41C11 33 15 28 20 23 21 29 23 31 26 32 24 20 26 11 33 3Z",
    RED,
    3.5,
) + path("M33 33C36 41 42 43 42 49 42 60 22 60 22 49 22 43 30 41 33 33Z", YELLOW, 0)
WRENCH = path(
    "M26 3C12 8 12 25 26 30V56C26 64 38 64 38 56V30C52 25 52 8 38 3V16L32 19 26 16Z", STEEL, 3.5
) + circle(32, 55, 2, INK, 0)
SHIELD = path("M32 4L55 12C55 36 49 51 32 60 15 51 9 36 9 12Z", STEEL, 3.5) + path(
    "M32 11L49 17C48 35 44 46 32 53Z", BLUE, 0
)
STAR = path("M32 4L40.5 22 60 24.5 45.5 38 49.5 58 32 48 14.5 58 18.5 38 4 24.5 23.5 22Z", YELLOW, 3.5)
BURST = path(
    "M32 2L38 17 53 8 49 24 63 29 50 37 57 53 40 48 34 62 26 48 9 56 15 39 1 31 16 24 10 9 26 17Z", RED, 3
) + path("M32 17L36 26 45 23 41 32 47 39 37 39 33 47 28 39 18 41 24 33 18 25 28 26Z", YELLOW, 0)
CROWN = path("M8 52L4 16 20 30 32 9 44 30 60 16 56 52Z", YELLOW, 3.5) + circle(32, 40, 4.5, RED, 2.5)
SNAIL = (
    path("M3 55Q12 48 42 46L46 28C48 20 59 22 58 30 58 46 54 55 44 55Z", "#d9c98f", 3)
    + line("M50 23L47 12M55 23L59 12", INK, 3)
    + circle(26, 33, 18, "#d98a4a", 3)
    + line("M26 34C32 34 32 25 25 25 14 25 15 42 27 42 35 42 39 36 38 30", INK, 3)
)
FLAG = (
    line("M12 60V6", INK, 5)
    + box(12, 7, 44, 33, "#fff", 0, 3.5)
    + path(
        "M12 7h11v11h-11zM34 7h11v11h-11zM23 18h11v11h-11zM45 18h11v11h-11zM12 29h11v11h-11zM34 29h11v11h-11z",
        INK,
        0,
    )
)
CROSSED_WRENCHES = place(WRENCH, 32, 32, 66, -45) + place(WRENCH, 32, 32, 66, 45)
GEAR = path(
    "M26 3H38L40 11 46 14 54 11 60 22 54 28V36L60 42 54 53 46 50 40 53 38 61H26L24 53 18 50 10 53 4 42 10 36V28"
    "L4 22 10 11 18 14 24 11Z",
    STEEL,
    3,
)
SPLASH = path(
    "M30 10C38 2 42 14 42 19 54 10 62 22 51 30 64 36 58 48 47 44 50 60 36 62 33 50 24 64 10 56 19 43 2 46 0 30 15 29"
    " 6 16 20 10 26 20Z",
    MUD,
    3,
) + circle(28, 31, 4, "#b98552", 0)
CONE = (
    path("M26 6H38L50 53H14Z", "#ff7a21", 3)
    + path("M22.5 25H41.5L44.5 37H19.5Z", PAPER, 0)
    + box(7, 52, 50, 8, IRON, 2, 3)
)

EMBLEMS = {
    "collector": path("M8 8H25V34C25 44 39 44 39 34V8H56V35C56 66 8 66 8 35Z", RED, 3.5)
    + mirrored(box(8, 6, 17, 13, STEEL, 0, 3.5)),
    "opportunist": line("M32 34Q34 52 44 60", INK, 5)
    + "".join(
        place(path("M32 32C14 22 18 2 28 6L32 9 36 6C46 2 50 22 32 32Z", GREEN, 3), 32, 30, 64, turn)
        for turn in (45, 135, 225, 315)
    ),
    "sprinter": BOLT,
    "drifter": tube("M14 57V36Q14 20 30 20H42", BLUE, 9) + path("M40 4L61 20 40 36Z", BLUE, 3),
    "daredevil": FLAME,
    "brawler": path("M19 46C8 40 2 26 13 23 12 8 22 4 34 4 50 4 57 12 56 26 55 37 50 42 47 46Z", RED, 3.5)
    + line("M13 23Q22 22 23 32", INK, 3)
    + box(18, 46, 30, 14, PAPER, 3, 3.5),
    "tinkerer": GEAR + circle(32, 32, 11, PURPLE, 3),
    "armoured": SHIELD,
}
ONWARDS = tube("M10 12L28 32 10 52M34 12L52 32 34 52", PURPLE, 8)
