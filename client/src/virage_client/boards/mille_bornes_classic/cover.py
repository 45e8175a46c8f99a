"""The game's picture on the home screen: two cars at dusk, passing a green light and a score sheet."""

from virage_client.boards.mille_bornes_common.art.svg import (
    GREEN,
    INK,
    PAPER,
    RED,
    inked,
    line,
    number,
    placed,
    svg,
)
from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle, token
from virage_client.boards.protocol import Cover

_ROAD = "M-20 112C80 100 150 136 230 128S330 110 380 116"
_LAND = """<rect width="360" height="150" fill="#ffd9a3"/><circle cx="168" cy="74" r="34" fill="#ff9d42"/>
<path d="M0 70q60-22 130 4t230-14v90H0z" fill="#c9b457"/><path d="M0 92q110-20 200 0t160-6v64H0z" fill="#86b85c"/>"""
_PLANE_TREE = (
    """<path d="M-2 0h4v26h-4z" fill="#7a5a3a"/><ellipse cy="-10" rx="11" ry="20" fill="#2f7a4d"/>"""
)
_GREEN_LIGHT = inked("""<path d="M13 66h6v34h-6z" fill="#c5cedb"/><rect width="32" height="72" rx="10" fill="#3b4256"/>
<circle cx="16" cy="15" r="8" fill="#5b637a"/><circle cx="16" cy="36" r="8" fill="#5b637a"/>
<circle cx="16" cy="57" r="9" fill="#4fe08a"/>""")
_SCORE_SHEET = (
    inked(f'<rect width="84" height="98" rx="6" fill="{PAPER}"/>')
    + line("M42 12v46M10 64h64", "#9aa3b8", 2)
    + line("M14 16h20", RED, 6)
    + line("M50 16h20", GREEN, 6)
    + line("M14 31h20M20 42h14M14 53h20M50 31h20M50 42h20M56 53h14", "#6a7590", 3)
    + number(5000, 42, 80, 17, INK)
)

COVER = Cover(
    svg(
        360,
        150,
        _LAND
        + "".join(
            placed(_PLANE_TREE, x, y, size) for x, y, size in ((84, 62, 1), (112, 66, 0.85), (218, 70, 0.9))
        )
        + line(_ROAD, "#fff", 40)
        + line(_ROAD, "#4a5266", 34)
        + f'<path d="{_ROAD}" fill="none" stroke="#fff" stroke-width="2.4" stroke-dasharray="12 14"/>'
        + placed(_GREEN_LIGHT, 28, 12, 0.8)
        + placed(token(Vehicle.TRACTOR), 86, 82, 0.5, 6)
        + placed(token(Vehicle.ROADSTER), 166, 94, 0.5, 6)
        + placed(_SCORE_SHEET, 256, 14, 1, 6),
    ),
    quick_seats=4,
)
