from dataclasses import dataclass
from typing import Annotated

from virage_engine.codec import Limits
from virage_engine.scrap_racer.components import Section, TrackId


@dataclass(frozen=True, slots=True)
class Options:
    """How a race of Scrap Racer is set up. A section that is named twice is laid once."""

    track: TrackId = TrackId.OVAL
    sections: Annotated[tuple[Section, ...], Limits(0, len(Section))] = tuple(Section)
    pit_stop: bool = True
    laps: Annotated[int, Limits(1, 5)] = 3
