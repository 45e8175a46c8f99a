"""Builds a view from an allow-list. Hands, face-down boosts and the seed stay behind."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from virage_engine.scrap_racer.chain import rival_at
from virage_engine.scrap_racer.components import Bonus, Section
from virage_engine.scrap_racer.layout import pit_side, segments_of
from virage_engine.scrap_racer.questions import stops_with
from virage_engine.scrap_racer.standings import front_to_back, seat_places
from virage_engine.scrap_racer.state import Race, Racer
from virage_engine.scrap_racer.track import BYPASSED, LAP, PIT, PLACES, SEGMENT, Track
from virage_engine.scrap_racer.travel import dice_total
from virage_engine.scrap_racer.view import (
    Kind,
    Phase,
    PileView,
    PitView,
    RacerView,
    Segment,
    Shape,
    SpaceView,
    StopView,
    TrackView,
    View,
)
from virage_engine.seating import check_seat

_KINDS = {
    None: (Kind.PLAIN, Kind.PLAIN, Kind.PLAIN),
    Section.CONSTRUCTION: (Kind.PLAIN, Kind.STOP, Kind.PLAIN),
    Section.MUD: (Kind.MUD1, Kind.MUD2, Kind.MUD3),
    Section.SCRAPYARD: (Kind.SCRAPYARD, Kind.SCRAPYARD, Kind.SCRAPYARD),
}

_space = cache(SpaceView)


def view(race: Race, seat: int | None) -> View:
    turn, phase, order = race.turn, race.phase, front_to_back(race.racers)
    place = {racer.index: rank for rank, racer in enumerate(order, 1)}
    caged = turn.bonus is Bonus.ROLL_CAGE
    dice = turn.dice[:-1] if phase is Phase.DOUBLE else turn.dice
    may_stop = phase is Phase.ROLLING or (phase is Phase.DOUBLE and caged)
    return View(
        **seat_fields(race, seat),
        phase=phase,
        round=turn.round,
        laps=race.laps,
        last_round=race.last_round,
        active_racer=turn.racer,
        deciding_racer=None if phase is Phase.OVER else race.decider.index,
        bonus=turn.bonus,
        may_roll=turn.may_roll,
        dice=list(turn.dice),
        total=dice_total(dice, turn.bonus),
        crash_chance=len(dice) / 6 if phase is Phase.ROLLING and not caged else 0.0,
        stops=_stops(race, dice) if may_stop else [],
        droppable=list(turn.droppable),
        waiting=race.agenda[::-1],
        racers=[_racer(racer, place[racer.index], race.laps) for racer in race.racers],
        standings=seat_places(race, order),
        supply=sum(race.piles.supply),
        track=_track(race),
        numbers=race.numbers,
    )


def seat_fields(race: Race, seat: int | None) -> dict[str, Any]:
    check_seat(seat, race.seats)
    mine = [racer for racer in race.racers if racer.seat == seat and racer.hand]
    return {
        "seat": seat,
        "hand": None if seat is None else [card for racer in mine for card in racer.hand],
        "hand_owners": [racer.index for racer in mine for _ in racer.hand],
    }


def _racer(racer: Racer, place: int, laps: int) -> RacerView:
    where = PLACES[racer.spot]
    return RacerView(
        racer.seat,
        racer.name,
        list(racer.abilities),
        where.lane,
        where.space,
        min((racer.distance - 1) // LAP, laps) if racer.distance else 0,
        racer.best_laps,
        racer.distance,
        place,
        racer.held,
        list(racer.boosts),
        list(racer.scrap),
        racer.markers,
        len(racer.hand),
    )


def _stops(race: Race, dice: tuple[int, ...]) -> list[StopView]:
    racer, found = race.decider, []
    for stop, (_, spot, distance, halt) in stops_with(race, racer, dice):
        rival = rival_at(race, racer, spot)
        gain = distance - racer.distance
        found.append(
            StopView(stop.route, stop.ability, PLACES[spot], gain, halt, rival.index if rival else None)
        )
    return found


def _track(race: Race) -> TrackView:
    track, board = race.track, race.board
    columns, rows, segments, bare = _fixed_part(track)
    spaces = list(bare)
    lying = [space for space in track.boost_spaces if board.boosts[space]]
    if any(board.scrap):
        lying += [space for space in range(1, LAP + 1) if board.scrap[space]]
    for space in lying:
        plain = bare[space - 1]
        spaces[space - 1] = _space(
            plain.kind, plain.shape, board.scrap[space] or None, bool(board.boosts[space])
        )
    return TrackView(track.id, columns, rows, segments, spaces, track.boost_spaces, _piles(race), _pit(race))


def _piles(race: Race) -> list[PileView]:
    board = race.board
    if not board.yard_values:
        return []
    first = race.track.sections.index(Section.SCRAPYARD) * SEGMENT + 1
    return [
        PileView(first + pile, value, board.yard_left[pile]) for pile, value in enumerate(board.yard_values)
    ]


def _pit(race: Race) -> PitView | None:
    fork, board = race.track.fork, race.board
    if fork is None:
        return None
    side = pit_side(race.track.segments, fork // SEGMENT)
    return PitView(
        fork, fork + BYPASSED + 1, side, [board.scrap[spot] or None for spot in PIT], list(board.tiles)
    )


@lru_cache(maxsize=1024)
def _fixed_part(track: Track) -> tuple[int, int, tuple[Segment, ...], tuple[SpaceView, ...]]:
    segments = tuple(
        replace(segment, section=section) if section else segment
        for segment, section in zip(segments_of(track.segments), track.sections, strict=True)
    )
    spaces = tuple(
        _space(kind, Shape.STRAIGHT if segment.enters is segment.leaves else Shape.CURVE, None, False)
        for segment in segments
        for kind in _KINDS[segment.section]
    )
    return max(each.column for each in segments) + 1, max(each.row for each in segments) + 1, segments, spaces
