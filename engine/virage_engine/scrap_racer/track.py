"""The track of one race, and the ways along it.

The rules number every place, as a *spot*: 0 is the grid, 1 to 42 the track, 43 to 47 the pit's detour,
and 48 onwards the spaces run past the finish.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from virage_engine.rng import Rng
from virage_engine.scrap_racer.components import Section, TrackId
from virage_engine.scrap_racer.layout import SEGMENTS, STRAIGHT
from virage_engine.scrap_racer.places import Lane, Place

SEGMENT = 3
LAP = SEGMENTS * SEGMENT
BYPASSED = 2 * SEGMENT
"""How many spaces of the track the detour runs beside."""

GRID = 0
PIT = range(LAP + 1, LAP + 6)
CENTRE = PIT[2]
HOME = PIT.stop
"""The first spot past the finish, and so the number of spots that can hold anything."""

PLACES = (
    Place(Lane.GRID, 0),
    *(Place(Lane.TRACK, space) for space in range(1, LAP + 1)),
    *(Place(Lane.PIT, space) for space in range(1, len(PIT) + 1)),
    *(Place(Lane.FINISHED, space) for space in range(1, 100)),
)
_BEFORE_LANE = {Lane.GRID: 0, Lane.TRACK: 0, Lane.PIT: LAP, Lane.FINISHED: HOME - 1}

Road: TypeAlias = tuple[tuple[int, int], ...]
"""For each spot: the next one, and what the step adds to a racer's distance."""


@dataclass(frozen=True, slots=True)
class Layout:
    """A track as the box describes it."""

    segments: str
    boost_spaces: tuple[int, ...]
    pit: int


@dataclass(frozen=True, slots=True)
class Track:
    id: TrackId
    segments: str
    sections: tuple[Section | None, ...]
    """What replaced each segment."""
    boost_spaces: tuple[int, ...]
    stop: int | None
    fork: int | None
    """The space from which the dice may turn into the detour."""

    def section_at(self, spot: int) -> Section | None:
        return self.sections[(spot - 1) // SEGMENT] if GRID < spot <= LAP else None

    def is_straight(self, space: int) -> bool:
        return self.segments[(space - 1) // SEGMENT] == STRAIGHT


def spot_of(lane: Lane, space: int) -> int:
    return _BEFORE_LANE[lane] + space


def sites_for(section: Section, layout: Layout, *, pit_stop: bool) -> list[int]:
    """The segments, from 0, that a section may replace."""
    kept = (0, layout.pit - 1, layout.pit) if pit_stop else (0,)
    return [
        index
        for index, letter in enumerate(layout.segments)
        if index not in kept and (letter == STRAIGHT) == (section is Section.MUD)
    ]


def lay_track(name: TrackId, layout: Layout, wanted: Collection[Section], pit_stop: bool, rng: Rng) -> Track:
    sections: list[Section | None] = [None] * SEGMENTS
    for section in Section:
        if section in wanted:
            free = [site for site in sites_for(section, layout, pit_stop=pit_stop) if not sections[site]]
            sections[rng.choice(free)] = section
    return track_with(name, layout, tuple(sections), pit_stop)


def track_with(name: TrackId, layout: Layout, sections: tuple[Section | None, ...], pit_stop: bool) -> Track:
    boost_spaces = sorted(space for space in layout.boost_spaces if not sections[(space - 1) // SEGMENT])
    stop = sections.index(Section.CONSTRUCTION) * SEGMENT + 2 if Section.CONSTRUCTION in sections else None
    fork = (layout.pit - 1) * SEGMENT if pit_stop else None
    return Track(name, layout.segments, sections, tuple(boost_spaces), stop, fork)


@cache
def roads(fork: int | None) -> tuple[Road, Road, Road]:
    """Ahead, ahead but turning into the detour, and back."""
    ahead = [(spot % LAP + 1, 1) for spot in range(LAP + 1)]
    behind = [(GRID, -1)] + [(space - 1 or LAP, -1) for space in range(1, LAP + 1)]
    if fork is None:
        return tuple(ahead), tuple(ahead), tuple(behind)
    # Five spaces stand for six: the detour has none that counts as the fourth.
    detour = [fork, *PIT, fork + BYPASSED + 1]
    ahead += [(detour[index + 2], 2 if spot == CENTRE else 1) for index, spot in enumerate(PIT)]
    behind += [(detour[index], -2 if spot == CENTRE + 1 else -1) for index, spot in enumerate(PIT)]
    into_pit = [*ahead[:fork], (PIT[0], 1), *ahead[fork + 1 :]]
    return tuple(ahead), tuple(into_pit), tuple(behind)
