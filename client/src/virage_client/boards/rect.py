"""A rectangle."""

from typing import NamedTuple


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, size: float) -> "Rect":
        return cls(x - size / 2, y - size / 2, size, size)
