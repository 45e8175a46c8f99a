"""The colours and SVG shapes that all the pictures share."""

import math

INK = "#232a3d"
PAPER = "#fffaf0"
RED = "#d8362f"
GREEN = "#1a8449"
GOLD = "#ffc53d"
NAVY = "#22356f"
BLUE = "#1f6fc4"
STEEL = "#c5cedb"
RUBBER = "#3b4256"

# Road-sign numerals on a 10 by 16 grid, so that a number looks the same whatever fonts have loaded.
_DIGITS = {
    "0": "M0 5a5 5 0 0 1 10 0v6a5 5 0 0 1-10 0z",
    "1": "M2 3l4.5-3v16",
    "2": "M0 4.5a5 4.5 0 0 1 10 0c0 4-10 7-10 11.5h10",
    "3": "M.5 0h9l-5 6a5 5 0 1 1-4.3 7",
    "4": "M7.5 16V0L0 11.5h10",
    "5": "M9 0H1.8L1 7C5 4.5 10 6.5 10 11c0 5.5-7.5 6.5-10 3",
    "6": "M7 0C3 2 0 6 0 11a5 5 0 0 0 10 0a5 5 0 0 0-10 0",
    "7": "M0 0h10L4 16",
    "8": "M5 7a3.8 3.5 0 1 1 .1 0a5 4.5 0 1 1-.1 0",
    "9": "M3 16c4-2 7-6 7-11A5 5 0 0 0 0 5a5 5 0 0 0 10 0",
}
_ADVANCE = 15


def svg(width: float, height: float, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">'
        f'<g stroke-linecap="round" stroke-linejoin="round">{body}</g></svg>'
    )


def inked(body: str, width: float = 2.4) -> str:
    return f'<g stroke="{INK}" stroke-width="{width}">{body}</g>'


def placed(body: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) rotate({turn:.0f}) scale({scale:.3g})">{body}</g>'


def line(path: str, colour: str = INK, width: float = 2.4) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.3g}"/>'


def number(value: int, x: float, y: float, height: float, colour: str = INK) -> str:
    """A number centred on a point."""
    digits = str(value)
    scale = height / 16
    strokes = "".join(
        f'<path transform="translate({index * _ADVANCE})" d="{_DIGITS[digit]}"/>'
        for index, digit in enumerate(digits)
    )
    left = x - (len(digits) * _ADVANCE - 5) * scale / 2
    group = f'<g fill="none" stroke="{colour}" stroke-width="3.3">{strokes}</g>'
    return placed(group, left, y - height / 2, scale)


def star(x: float, y: float, outer: float, inner: float, tips: int, fill: str) -> str:
    corners = []
    for index in range(2 * tips):
        radius, angle = inner if index % 2 else outer, math.pi * index / tips
        corners.append(f"{x + radius * math.sin(angle):.1f} {y - radius * math.cos(angle):.1f}")
    return f'<path d="M{"L".join(corners)}z" fill="{fill}"/>'


def spokes(x: float, y: float, inner: float, outer: float, count: int) -> str:
    """The path of `count` strokes that point away from a centre."""
    turns = [(math.sin(math.tau * n / count), -math.cos(math.tau * n / count)) for n in range(count)]
    return "".join(
        f"M{x + inner * dx:.1f} {y + inner * dy:.1f}L{x + outer * dx:.1f} {y + outer * dy:.1f}"
        for dx, dy in turns
    )


def sparkle(x: float, y: float, size: float, fill: str = "#fff") -> str:
    return f'<g stroke="none">{star(x, y, size, size * 0.3, 4, fill)}</g>'
