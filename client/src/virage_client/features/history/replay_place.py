"""The step and the seat of a replay. They are kept in the address, so Back, a reload and a link preserve them."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias
from urllib.parse import parse_qsl, urlsplit

Viewpoint: TypeAlias = int | Literal["all"]
"""The seat whose view is shown, or "all" to show every hand."""
_STEP = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class ReplayPlace:
    step: int
    """The number of moves made."""
    seat: Viewpoint

    @classmethod
    def of(cls, route: str, *, last_step: int, seats: int, default_seat: Viewpoint) -> "ReplayPlace":
        """Read the place from a route. A step past the end is the end, and other invalid values are ignored."""
        given = dict(parse_qsl(urlsplit(route).query))
        step = given.get("step", "")
        viewpoints: list[Viewpoint] = ["all", *range(seats)]
        return cls(
            min(int(step), last_step) if _STEP.fullmatch(step) else 0,
            next((seat for seat in viewpoints if str(seat) == given.get("seat")), default_seat),
        )

    def route(self, path: str) -> str:
        return f"{path}?step={self.step}&seat={self.seat}"
