"""How many turns each racer is from the finish, given where it stands and what it holds."""

from collections.abc import Mapping
from typing import TypeAlias

from virage_engine.scrap_racer.bots.pace import turns_to_finish
from virage_engine.scrap_racer.bots.worth import TURN, best_tile
from virage_engine.scrap_racer.piles import markers_needed
from virage_engine.scrap_racer.state import Race, Racer
from virage_engine.scrap_racer.track import CENTRE, HOME, LAP, PIT

Outlook: TypeAlias = tuple[float, list[tuple[str, float]]]
"""The turns that a lone racer would need after its next one, and how much of each asset this one has."""

_BOOSTS = ("boost_1", "boost_2", *["boost_3"] * 4)
TILE_PAYS_AFTER = 35
"""Nearer to the finish than this, a tile isn't worth the detour."""


def turns_after_next(race: Race, weights: Mapping[str, float]) -> list[float]:
    """For each racer. One that is home has less than 0."""
    return [
        turns - sum([weights[name] * amount for name, amount in assets]) for turns, assets in outlooks(race)
    ]


def outlooks(race: Race) -> list[Outlook]:
    pace, finish = turns_to_finish(race.track, race.laps), race.laps * LAP
    found: list[Outlook] = []
    for racer in race.racers:
        if racer.spot >= HOME:
            found.append((-1 - (racer.distance - finish) / TURN, []))
        else:
            turns = pace[racer.spot > LAP][racer.distance] - 1
            found.append((turns, _assets(race, racer, turns)))
    if any(race.board.scrap):
        for space, toll in enumerate(race.board.scrap[: LAP + 1]):
            if toll and (payer := _first_to_reach(race, space)):
                found[payer.index][1].append(("toll", toll - 1))
    return found


def _assets(race: Race, racer: Racer, turns: float) -> list[tuple[str, float]]:
    # An ability pays on every turn. The rest pay once, and only if there is time to use them.
    time = turns / (turns + 1)
    assets: list[tuple[str, float]] = [(ability, turns) for ability in racer.abilities]
    if racer.boosts:
        assets += [(name, time) for name in _BOOSTS[: len(racer.boosts)]]
    if racer.hand:
        assets += [(card, time) for card in racer.hand]
    if racer.markers:
        assets.append(("markers", racer.markers / markers_needed(racer, race.numbers) * time**3))
    if racer.scrap:
        assets.append(("scrap", (sum(racer.scrap) - len(racer.scrap)) * time**2))
    if (fork := race.track.fork) is not None:
        if PIT[0] <= racer.spot < CENTRE and (tile := best_tile(race, racer)):
            assets.append((tile, turns - 1))
        forks = range(racer.distance + (fork - racer.distance) % LAP, race.laps * LAP - TILE_PAYS_AFTER, LAP)
        if forks:
            assets.append(("pit_ahead", sum([forks.stop - each for each in forks]) / LAP))
    return assets


def _first_to_reach(race: Race, space: int) -> Racer | None:
    count, finish = len(race.racers), race.laps * LAP
    first, soonest = None, float("inf")
    for racer in race.racers:
        gap = (space - racer.distance - 1) % LAP + 1
        when = gap / TURN + (racer.index - race.turn.racer) % count / count
        if when < soonest and racer.distance + gap <= finish:
            first, soonest = racer, when
    return first
