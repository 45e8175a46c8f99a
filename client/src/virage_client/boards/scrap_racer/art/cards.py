"""Crash, goal and bonus cards. A card stands upright in the middle of its square."""

from virage_client.boards.scrap_racer.art.emblems import BURST, CROWN, FLAG, FLAME, SHIELD, SNAIL, STAR
from virage_client.boards.scrap_racer.art.pieces import HIDDEN_BOOST, die
from virage_client.boards.scrap_racer.art.svg import (
    BLUE,
    GREEN,
    INK,
    IRON,
    NONE,
    PAPER,
    RED,
    STEEL,
    YELLOW,
    box,
    circle,
    faded,
    lettering,
    line,
    path,
    place,
    tube,
)
from virage_engine.scrap_racer.components import Bonus, Card, Deck, Who

_DECK_COLOURS = {Deck.CRASH_1_2: YELLOW, Deck.CRASH_3_4: "#ff8a2b", Deck.CRASH_5_6: RED, Deck.GOAL: GREEN}
_DECK_FACES = {Deck.CRASH_1_2: (1, 2), Deck.CRASH_3_4: (3, 4), Deck.CRASH_5_6: (5, 6)}

_CAR = (
    path("M4 46V34L16 31 23 18H41L49 31 60 34V46Z", STEEL, 3.5)
    + circle(18, 47, 7, INK, 0)
    + circle(46, 47, 7, INK, 0)
)
_PACK = place(_CAR, 32, 18, 38) + place(_CAR, 14, 44, 38) + place(_CAR, 50, 44, 38)
_WHO = {
    Who.YOU: BURST,
    Who.LEADER: CROWN,
    Who.LAST: SNAIL,
    Who.OTHERS: _PACK,
    Who.BEHIND: _PACK,
    Who.EVERYONE: _PACK,
}

BONUS_SIGNS = {
    Bonus.NITRO: place(
        place(FLAME, 32, 58, 30, 180)
        + box(27, -4, 10, 10, IRON, 2, 3)
        + box(20, 4, 24, 44, BLUE, 9, 3)
        + box(20, 20, 24, 12, PAPER, 0, 3),
        33,
        30,
        60,
        35,
    ),
    Bonus.TURBO: place(die(6), 28, 22, 42, -12) + lettering("×2", 36, 50, 22, RED, PAPER),
    Bonus.ROLL_CAGE: place(SHIELD, 32, 38, 36)
    + tube("M7 58V26Q7 7 24 7H40Q57 7 57 26V58M8 20H56", YELLOW, 4),
    Bonus.HARPOON: line("M12 52C-2 60 22 68 34 56S56 60 60 52", "#b07a3c", 3.5)
    + tube("M12 52L46 16", STEEL, 4)
    + path("M60 2L54 32 46 18 30 9Z", RED, 3),
    Bonus.TOOLBOX: tube("M22 22V12H42V22", STEEL, 3)
    + box(4, 22, 56, 34, RED, 5, 3)
    + line("M4 35H60", INK, 3)
    + box(26, 30, 12, 12, YELLOW, 2, 3),
}
BACK = box(10, 2, 44, 60, BLUE, 6) + box(14.5, 6.5, 35, 51, NONE, 3, 1) + place(STAR, 32, 32, 30)
EMPTY_HAND = faded(
    path("M17 4H47Q52 4 52 9V55Q52 60 47 60H17Q12 60 12 55V9Q12 4 17 4Z", NONE, 3, "#8d8478"), 0.6
)


def bonus_card(card: Bonus) -> str:
    return (
        box(10, 2, 44, 60, BLUE, 6) + box(13.5, 9, 37, 46, PAPER, 3, 0) + place(BONUS_SIGNS[card], 32, 32, 35)
    )


def drawn_card(deck: Deck, card: Card) -> str:
    if deck is Deck.GOAL:
        head = place(FLAG, 33, 10.5, 14)
    else:
        head = "".join(
            place(die(face), x, 10.5, 13) for x, face in zip((24.5, 39.5), _DECK_FACES[deck], strict=True)
        )
    amount = card.steps or card.boosts
    return (
        box(10, 2, 44, 60, _DECK_COLOURS[deck], 5, 1.6)
        + head
        + box(13, 19, 38, 40, PAPER, 3, 0)
        + place(_WHO[card.who] if card.steps else HIDDEN_BOOST, 32, 31, 21)
        + lettering(f"{amount:+d}", 32, 50, 11, "#1c7a3d" if amount > 0 else "#c22d1c")
    )
