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
    """A seat with two racers has their mean."""
    home, share = race.laps * LAP + 1, race.seats / len(race.racers)
    run = [0.0] * race.seats
    for racer in race.racers:
        run[racer.seat] += share * min(racer.distance / home, 1.0)
    return run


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
