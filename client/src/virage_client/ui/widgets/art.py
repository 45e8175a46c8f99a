"""The app's own pictures: the logo, the kerb stripe, the finish flags and the welcome scene."""

from functools import cache

import flet as ft

from virage_client.ui.theme import ASPHALT, CHALK, KERB, SIGNAL
from virage_client.ui.widgets.icons import picture

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}">{}</svg>'
_BEND = "M10 5L28 50Q36 68 44 50L62 5"
_LETTERS = (
    "M88 26V62M106 62V26M106 42Q108 27 124 27M168 26V62M168 44a16.5 17 0 1 0 0 .1"
    "M218 26V62Q218 78 202 78Q194 78 189 74M218 43a16.5 16 0 1 0 0 .1M236 44H268a16.5 17 0 1 0-4 12"
)


def _stroke(path: str, colour: str, width: float, extra: str = "") -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" {extra}/>'


def wordmark(height: float, ink: str) -> ft.Image:
    """The logo: the word Virage, with a hairpin bend for its V."""
    bend = _stroke(_BEND, KERB, 19) + _stroke(
        _BEND, CHALK, 3, 'stroke-dasharray="9 7" stroke-dashoffset="-4"'
    )
    letters = _stroke(_LETTERS, ink, 10) + f'<circle cx="88" cy="12" r="6" fill="{SIGNAL}"/>'
    slanted = f'<g transform="translate(14 2) skewX(-10)">{bend}{letters}</g>'
    return picture(_SVG.format(286, 88, slanted), height * 286 / 88, height, "Virage")


@cache
def _kerb(width: int) -> str:
    stripes = "".join(f"M{x} 0h20l-4 5h-20z" for x in range(0, width + 40, 40))
    return _SVG.format(
        width, 5, f'<path d="M0 0h{width}v5H0z" fill="{CHALK}"/><path d="{stripes}" fill="{KERB}"/>'
    )


def kerb_stripe(width: float) -> ft.Image:
    """The red and white line under the top bar."""
    return picture(_kerb(round(width)), width, 5)


@cache
def _flags() -> str:
    squares = "".join(f"M{x * 9} {y * 9}h9v9h-9z" for x in range(5) for y in range(4) if (x + y) % 2 == 0)
    flag = (
        f'<path d="M0 0h45v36H0z" fill="{CHALK}" stroke="#8A93A8" stroke-width="1.5"/>'
        f'<path d="{squares}" fill="{ASPHALT}"/>'
        + _stroke("M0 -3V78", "#8A93A8", 4, 'stroke-linecap="round"')
    )
    side = f'<g transform="translate(132 10) rotate(32)">{flag}</g>'
    return f'{side}<g transform="translate(200 0) scale(-1 1)">{side}</g>'


def finish_flags(height: float, *, cup: bool) -> ft.Image:
    """Two chequered flags, with a cup between them for a winner."""
    trophy = (
        _stroke("M80 22H68Q68 44 84 46M120 22H132Q132 44 116 46", "#D99A0B", 5)
        + '<path d="M95 56h10v16H95z" fill="#D99A0B"/>'
        + f'<path d="M78 12h44v24a22 24 0 0 1-44 0z" fill="{SIGNAL}"/>'
        + f'<rect x="80" y="70" width="40" height="13" rx="3" fill="{KERB}"/>'
        + _stroke("M87 20v16q0 8 5 13", CHALK, 3.5, 'stroke-linecap="round"')
    )
    return picture(_SVG.format(200, 86, _flags() + (trophy if cup else "")), height * 200 / 86, height)


_FAR_HILLS = "M0 70Q200 10 420 70T660 40Q720 14 790 56Q850 70 920 54Q1000 20 1100 60T1600 40V170H0z"
_NEAR_HILLS = "M0 110Q300 60 560 104Q680 70 790 112T1040 96Q1300 70 1600 116V170H0z"
_ROAD = (
    "M846 62C790 70 760 80 800 92C880 108 900 124 810 142C750 154 730 164 724 180"
    "H880C850 168 880 160 905 148C970 116 900 100 832 88C800 80 812 72 852 62z"
)
_CENTRE_LINE = "M846 63C800 72 782 80 816 90C890 104 934 120 858 145C820 157 800 164 800 180"


def road(width: float, height: float) -> ft.Image:
    """The welcome screen's road through hills. It is drawn wider than any screen, and cropped."""
    scene = (
        f'<circle cx="880" cy="50" r="34" fill="{SIGNAL}"/>'
        f'<path d="{_FAR_HILLS}" fill="#2F4660"/><path d="{_NEAR_HILLS}" fill="#2B6355"/>'
        f'<path d="{_ROAD}" fill="#59627A" stroke="{CHALK}" stroke-width="3"/>'
        + _stroke(_ROAD, KERB, 3, 'stroke-dasharray="8 8"')
        + _stroke(_CENTRE_LINE, SIGNAL, 2, 'stroke-dasharray="8 7"')
        + f'<path d="M690 150v-24h26v24z" fill="{CHALK}"/>'
        + f'<path d="M690 128v-2a13 13 0 0 1 26 0v2z" fill="{KERB}"/>'
        + _stroke("M696 136h14M696 142h14", ASPHALT, 2)
    )
    hills = picture(_SVG.format(1600, 170, scene), width, height)
    hills.fit = ft.BoxFit.COVER
    return hills
