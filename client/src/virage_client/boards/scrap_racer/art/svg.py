"""A few SVG shapes in the game's inked style, and lettering that needs no font."""

INK = "#2a211c"
PAPER = "#fff8ea"
STEEL = "#b9c2c9"
IRON = "#6c757d"
RUST = "#c2612c"
MUD = "#8a5a33"
RED = "#e0452f"
YELLOW = "#ffc933"
GREEN = "#3fa35b"
BLUE = "#2f8fdd"
PURPLE = "#8a5cd0"
NONE = "none"

# Strokes on a grid 10 wide and 16 high.
_GLYPHS = {
    "0": "M5 0C0 0 0 4 0 8S0 16 5 16 10 12 10 8 10 0 5 0Z",
    "1": "M2 3L6 0V16",
    "2": "M.5 3C2-1.5 9.5-1 9.5 4.5 9.5 9 1 11 .5 16H10",
    "3": "M1 1.5C4-1.5 9 0 9 4 9 6.5 7 7.5 4.5 7.5 11 7.5 11 16 4.5 16Q2 16 .5 14",
    "4": "M7.5 16V0L0 11.5H10",
    "5": "M9 0H2L1 7C12 3 12 16 4.5 16Q2 16 .5 14",
    "6": "M8 .5C2-1 .3 5 .3 10 .3 18 9.7 18 9.7 11 9.7 5 2 5.5 .4 10",
    "7": "M.5 0H9.5L3.5 16",
    "8": "M5 7.5C0 6.5-.5 0 5 0S10 6.5 5 7.5C-1.5 8.5-1 16 5 16S11.5 8.5 5 7.5Z",
    "9": "M2 15.5C8 17 9.7 11 9.7 6 9.7-2 .3-2 .3 5 .3 11 8 10.5 9.6 6",
    "+": "M0 8H10M5 3V13",
    "-": "M1 8H9",
    "±": "M0 5.5H10M5 .5V10.5M0 16H10",
    "×": "M1.5 5L8.5 13M8.5 5L1.5 13",
    "?": "M1 3C2-1.5 9.5-1 9.5 4 9.5 7.5 5 7 5 11M5 15.8V16",
    "S": "M9 2C6-2 .5 0 .5 4 .5 9 9.5 7 9.5 12 9.5 16 3 18 .5 14",
    "T": "M0 0H10M5 0V16",
    "O": "M5 0C0 0 0 4 0 8S0 16 5 16 10 12 10 8 10 0 5 0Z",
    "P": "M1 16V0H5C11 0 11 9 5 9H1",
}
_ADVANCE = 14.5


def document(body: str, width: float = 64, height: float = 64) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">'
        f'<g stroke-linejoin="round" stroke-linecap="round">{body}</g></svg>'
    )


def _paint(fill: str, outline: float, stroke: str) -> str:
    return f'fill="{fill}"' + (f' stroke="{stroke}" stroke-width="{outline:.3g}"' if outline else "")


def path(d: str, fill: str, outline: float = 2.5, stroke: str = INK) -> str:
    return f'<path d="{d}" {_paint(fill, outline, stroke)}/>'


def line(d: str, colour: str = INK, width: float = 2.5) -> str:
    return path(d, NONE, width, colour)


def band(d: str, colour: str, width: float) -> str:
    """A line with square ends."""
    return f'<path d="{d}" {_paint(NONE, width, colour)} stroke-linecap="butt"/>'


def tube(d: str, colour: str, width: float) -> str:
    """A thick line with an inked edge."""
    return line(d, INK, width + 4.5) + line(d, colour, width)


def circle(x: float, y: float, r: float, fill: str, outline: float = 2.5, stroke: str = INK) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{r:.1f}" {_paint(fill, outline, stroke)}/>'


def oval(x: float, y: float, rx: float, ry: float, fill: str, outline: float = 2.5) -> str:
    return f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{rx:.1f}" ry="{ry:.1f}" {_paint(fill, outline, INK)}/>'


def box(x: float, y: float, w: float, h: float, fill: str, radius: float = 0, outline: float = 2.5) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{w:.1f}" height="{h:.1f}" rx="{radius:.1f}" '
        f"{_paint(fill, outline, INK)}/>"
    )


def mirrored(left: str) -> str:
    """The left half of a picture, and its reflection."""
    return f'{left}<g transform="matrix(-1 0 0 1 64 0)">{left}</g>'


def place(picture: str, x: float, y: float, size: float, turn: float = 0) -> str:
    """A 64 by 64 picture centred on a point."""
    rotation = f" rotate({turn:.0f})" if turn else ""
    return (
        f'<g transform="translate({x:.1f} {y:.1f}){rotation} scale({size / 64:.3f}) translate(-32 -32)">'
        f"{picture}</g>"
    )


def faded(picture: str, opacity: float) -> str:
    return f'<g opacity="{opacity:g}">{picture}</g>'


def lettering(text: str, x: float, y: float, height: float, colour: str = INK, halo: str = "") -> str:
    """Digits and a few signs, centred on a point."""
    scale = height / 16
    left = x - (len(text) * _ADVANCE - 4.5) * scale / 2
    strokes = "".join(
        f'<path transform="translate({index * _ADVANCE:g})" d="{_GLYPHS[glyph]}"/>'
        for index, glyph in enumerate(text)
    )
    behind = f'<g stroke="{halo}" stroke-width="7.5">{strokes}</g>' if halo else ""
    return (
        f'<g fill="none" transform="translate({left:.1f} {y - height / 2:.1f}) scale({scale:.3f})">'
        f'{behind}<g stroke="{colour}" stroke-width="3.4">{strokes}</g></g>'
    )
