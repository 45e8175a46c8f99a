"""Whole cards, 100 by 140. A hazard lies on a burst, a remedy on a disc and a safety on a shield."""

from collections.abc import Sequence
from functools import cache, lru_cache

from virage_client.boards.mille_bornes_common.art.card_pictures import SUBJECTS
from virage_client.boards.mille_bornes_common.art.landscapes import MILESTONE_COLOURS, landscape, milestone
from virage_client.boards.mille_bornes_common.art.svg import (
    GOLD,
    GREEN,
    INK,
    NAVY,
    PAPER,
    RED,
    inked,
    line,
    number,
    placed,
    sparkle,
    star,
    svg,
)
from virage_engine.mille_bornes_common.cards import HAZARDS, KM, REMEDIES, Card

ASPECT = 1.4
"""A card's height over its width."""


def card_picture(body: str, rim: str = PAPER) -> str:
    return svg(
        100,
        140,
        f"""<defs><clipPath id="c"><rect x="5" y="5" width="90" height="130" rx="6"/></clipPath></defs>
<rect x=".6" y=".6" width="98.8" height="138.8" rx="10" fill="{rim}" stroke="{INK}" stroke-opacity=".45"
stroke-width="1.2"/><g clip-path="url(#c)">{body}</g>""",
    )


def _ground(colour: str) -> str:
    return f'<rect width="100" height="140" fill="{colour}"/>'


def _scene(card: Card, middle: float) -> tuple[str, str]:
    """The colour for a card's kind, and its picture centred at the height `middle`."""
    if card in KM:
        return MILESTONE_COLOURS[KM[card]], landscape(KM[card]) + placed(milestone(KM[card]), 0, middle - 50)
    subject = placed(inked(SUBJECTS[card]), 4, middle - 46, 0.92)
    if card in HAZARDS:
        return RED, _ground("#ffb9a6") + star(50, middle, 68, 43, 12, "#ffe6d9") + subject
    if card in REMEDIES:
        return GREEN, f'{_ground("#a9e2b4")}<circle cx="50" cy="{middle}" r="48" fill="#e6f8e4"/>{subject}'
    glitter = sparkle(15, middle + 39, 6, GOLD) + sparkle(85, middle + 39, 6, GOLD)
    return NAVY, _ground("#2f4aa0") + star(50, middle, 110, 22, 12, "#4767c9") + glitter + subject


@cache
def face(card: Card) -> str:
    """A card's SVG. The band at the top holds a distance's number, or is left blank for another card's name."""
    colour, scene = _scene(card, 86)
    figure = number(KM[card], 12 + 7.5 * len(str(KM[card])), 21, 17, "#fff") if card in KM else ""
    return card_picture(f'{scene}<rect width="100" height="37" fill="{colour}"/>{figure}')


@cache
def small_face(card: Card) -> str:
    """The picture alone, for a card too small to carry words."""
    colour, scene = _scene(card, 70)
    return card_picture(scene, colour if card in KM or card in HAZARDS or card in REMEDIES else GOLD)


def _chequers(top: int) -> str:
    squares = "".join(f"M{x * 10} {top + x % 2 * 10}h10v10h-10z" for x in range(10))
    return f'<rect y="{top}" width="100" height="20" fill="{PAPER}"/><path d="{squares}" fill="{INK}"/>'


BACK = card_picture(f"""{_ground(RED)}{star(50, 70, 110, 24, 14, "#c22a25")}{_chequers(2)}{_chequers(118)}
<path d="M21 98V66a29 29 0 0 1 58 0v32z" fill="{PAPER}" stroke="{INK}" stroke-width="2.4"/>
<path d="M21 66a29 29 0 0 1 58 0z" fill="{GOLD}" stroke="{INK}" stroke-width="2.4"/>
{number(1000, 48.5, 82, 13)}""")

MEMO_CARD = card_picture(
    _ground("#fff3cf")
    + "".join(
        f"""{star(23, y, 13, 8, 8, RED)}<circle cx="50" cy="{y}" r="10" fill="{GREEN}"/>
<path d="M67 {y - 9}l10-3 10 3v9q0 8-10 12-10-4-10-12z" fill="{NAVY}"/>"""
        for y in (28, 58, 88)
    )
    + line("M16 112h68M16 122h44", "#b9a878", 4)
)

_PLACES = {
    "battle": "M40 35h20q8 0 8 8v54q0 8-8 8H40q-8 0-8-8V43q0-8 8-8zM50 51v1M50 69v1M50 87v1",
    "limit": "M50 42a28 28 0 1 0 .1 0zM50 55a15 15 0 1 0 .1 0z",
    "safety": "M50 40q12 7 26 6v22q0 22-26 33Q24 90 24 68V46q14 1 26-6z",
    "discard": "M34 54l32 32M66 54L34 86",
}


@cache
def place(kind: str, colour: str) -> str:
    """The outline that marks an empty pile."""
    outline = (
        f'<rect x="3" y="3" width="94" height="134" rx="10" fill="none" stroke="{colour}" stroke-width="4"/>'
    )
    return svg(100, 140, outline + line(_PLACES[kind], colour, 7))


PILES_ASPECT = 0.4


@lru_cache(maxsize=32)
def distance_piles(laid: Sequence[Card], ink: str, faint: str) -> str:
    """A milestone for each distance, above the number of those cards that were played."""
    piles = []
    for index, (card, km) in enumerate(KM.items()):
        count = laid.count(card)
        fill, edge = (MILESTONE_COLOURS[km], MILESTONE_COLOURS[km]) if count else ("none", faint)
        stone = f'<path d="M2 46V20a18 18 0 0 1 36 0v26z" fill="{fill}" stroke="{edge}" stroke-width="2"/>'
        stone += number(km, 19.5, 29, 16 if km < 100 else 12, "#fff" if count else faint)
        if count:
            stone += line("M8 63l6 6m0-6l-6 6", ink, 2) + number(count, 24 + count // 10 * 5, 63, 15, ink)
        piles.append(placed(stone, index * 40, 2))
    return svg(200, 200 * PILES_ASPECT, "".join(piles))


ATTACK_MARK = svg(24, 24, star(12, 12, 12, 7.5, 8, RED) + line("M12 7v6M12 17v.1", "#fff", 2.8))
COUP_FOURRE_MARK = svg(
    24,
    24,
    f"""<path d="M12 1.5q5 2.5 9.5 2.5v8q0 7.5-9.5 11Q2.5 19.5 2.5 12V4Q7 4 12 1.5z" fill="{GOLD}"
stroke="{INK}" stroke-width="1.4"/><path d="M13.5 5L7.5 13h4l-1 6 6-8.5h-4z" fill="{INK}"/>""",
)
