"""What history keeps of a race beside its moves: the chart's marks and each seat's counts."""

from collections.abc import Iterator, Sequence

from virage_engine.game import Highlight
from virage_engine.scrap_racer.events import (
    BonusPlayed,
    BoostUsed,
    Crashed,
    Duelled,
    Event,
    PitVisited,
    RaceStarted,
    Rolled,
    ScrapDropped,
    TurnStarted,
)
from virage_engine.scrap_racer.state import Race
from virage_engine.scrap_racer.track import LAP

LINE = 0.9
"""The progress of a racer that is just home. The rest is for what decides between those that are."""
_RUN_OFF = 25
"""How many spaces past the line still add to progress."""

_COUNTED = {
    TurnStarted: "turns",
    Rolled: "rolls",
    Crashed: "crashes",
    PitVisited: "pit_visits",
    BoostUsed: "boosts_used",
    BonusPlayed: "bonuses_played",
    ScrapDropped: "scrap_dropped",
}


def progress(race: Race) -> list[float]:
    """In the order of the result: a seat with a racer home is past `LINE`, by as much as its last racer has run."""
    distances: list[list[int]] = [[] for _ in range(race.seats)]
    for racer in race.racers:
        distances[racer.seat].append(racer.distance)
    return [_share(each, race.laps * LAP + 1) for each in distances]


def _share(distances: Sequence[int], home: int) -> float:
    if max(distances) < home:
        return LINE * sum(distances) / (len(distances) * home)
    # A lone racer counts from the line. The second of two may be anywhere.
    start = home if len(distances) == 1 else 0
    return LINE + (1 - LINE) * min((min(distances) - start) / (home + _RUN_OFF - start), 1.0)


def highlights(events: Sequence[Event]) -> Iterator[Highlight]:
    for event in events:
        match event:
            case Crashed():
                yield Highlight("crash", event.seat)
            case Duelled():
                yield Highlight("duel", event.winner.seat)
            case PitVisited():
                yield Highlight("pit", event.seat)


def figures(race: Race, events: Sequence[Event]) -> list[dict[str, int]]:
    counts = [dict.fromkeys([*_COUNTED.values(), "duels", "duels_won"], 0) for _ in range(race.seats)]
    for event in events:
        if isinstance(event, Duelled):
            counts[event.winner.seat]["duels_won"] += 1
            counts[event.winner.seat]["duels"] += 1
            counts[event.loser.seat]["duels"] += 1
        elif not isinstance(event, RaceStarted) and (name := _COUNTED.get(type(event))):
            counts[event.seat][name] += 1
    return counts
