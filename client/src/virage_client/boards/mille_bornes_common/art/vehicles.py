"""The four tokens. Each has its own shape and vehicle, so that they can be told apart without colour."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from virage_client.boards.mille_bornes_common.art.svg import INK, line, placed, svg


class Vehicle(StrEnum):
    ROADSTER = "roadster"
    VAN = "van"
    SCOOTER = "scooter"
    TRACTOR = "tractor"


class _PawnArt(NamedTuple):
    colour: str
    outline: str
    vehicle: str


def _wheel(x: float, y: float, radius: float) -> str:
    return f"""<circle cx="{x}" cy="{y}" r="{radius}" fill="{INK}" stroke="#fff" stroke-width="2.5"/>
<circle cx="{x}" cy="{y}" r="{radius * 0.3:.1f}" fill="#fff"/>"""


_ROADSTER = f"""<circle cx="45" cy="37" r="9" fill="#fff"/><path d="M46 33h9v6h-9z" fill="{INK}"/>
<path d="M17 60l2-15h13l5 4h19l4-5q19 2 24 10v6z" fill="#fff"/>{_wheel(32, 62, 9)}{_wheel(69, 62, 9)}"""

_VAN = f"""<path d="M19 65V33q0-5 5-5h38q4 0 6 4l7 14q7 2 7 8v11z" fill="#fff"/>
<path d="M26 35h12v11H26zM42 35h12v11H42zM58 35h4l6 11H58z" fill="{INK}"/>
{_wheel(34, 66, 8)}{_wheel(67, 66, 8)}"""

_SCOOTER = f"""{_wheel(34, 61, 7.5)}{_wheel(68, 61, 7.5)}
<path d="M23 58q1-13 13-13h11l3 9h7l3-19h6l2 15q7 1 8 7l-13 1-5 4H46l-3-4z" fill="#fff"/>
{line("M31 40h15M63 36l-2-7h-7", "#fff", 5)}"""

_TRACTOR = f"""<path d="M30 52V25h23l4 19h19q4 0 4 4v14H44z" fill="#fff"/>
<path d="M35 31h14l3 13H35z" fill="{INK}"/>
{line("M69 44V32M27 25h28", "#fff", 4)}{_wheel(36, 60, 14)}{_wheel(70, 65, 8)}"""

_LOOKS = {
    Vehicle.ROADSTER: _PawnArt("#d8362f", "M50 6a44 44 0 1 0 .1 0z", _ROADSTER),
    Vehicle.VAN: _PawnArt("#178347", "M20 9h60q11 0 11 11v60q0 11-11 11H20Q9 91 9 80V20Q9 9 20 9z", _VAN),
    Vehicle.SCOOTER: _PawnArt(
        "#cf3a92", "M43 6q7-5 14 0l37 37q5 7 0 14L57 94q-7 5-14 0L6 57q-5-7 0-14z", _SCOOTER
    ),
    Vehicle.TRACTOR: _PawnArt("#1f6fc4", "M28 10h44l23 40-23 40H28L5 50z", _TRACTOR),
}


def token(vehicle: Vehicle) -> str:
    """Drawn in a square of 100."""
    look = _LOOKS[vehicle]
    return f"""<path d="{look.outline}" fill="none" stroke="{INK}" stroke-width="15"/>
<path d="{look.outline}" fill="{look.colour}" stroke="#fff" stroke-width="7"/>{look.vehicle}"""


def pawn_colour(vehicle: Vehicle) -> str:
    return _LOOKS[vehicle].colour


@cache
def pawn(vehicle: Vehicle) -> str:
    return svg(108, 108, placed(token(vehicle), 4, 4))
