"""Competitions as plain values, with made-up results."""

from collections import Counter
from itertools import combinations
from random import Random

from msgspec.structs import replace

from tests.support.api import MILLE_BORNES
from virage_api.domain.competitions import changes
from virage_api.domain.competitions.stored import (
    CompetitionFormat,
    CompetitionStatus,
    EntrantStatus,
    StoredCompetition,
    TableStatus,
)

CLASSIC = "mille-bornes-classic"


def started(entrants, form="swiss", table_size=2, game=MILLE_BORNES, rounds=None, seed=0, options="{}"):
    """Its entrants are p0, p1 and so on."""
    waiting = StoredCompetition(
        id=f"league{seed}",
        name="League",
        organiser_id="organiser",
        invite_code="CODE",
        game=game,
        rules_version=1,
        options=options,
        format=CompetitionFormat(form),
        table_size=table_size,
        turn_seconds=60,
        rated=True,
        chosen_rounds=rounds,
        total_rounds=rounds,
        created_at=0,
        starts_at=None,
        entrants={f"p{number}": EntrantStatus.ACTIVE for number in range(entrants)},
    )
    return changes.start(waiting)


def with_results(competition):
    """The last round is opened and ended, with places by lot."""
    last, random = competition.rounds[-1], Random(len(competition.rounds))
    tables = []
    for table in last.tables:
        luck = {seat.team: random.random() for seat in table.seats}
        seats = [
            replace(seat, place=1 + sum(luck[other.team] > luck[seat.team] for other in table.seats))
            for seat in table.seats
        ]
        tables.append(replace(table, seats=tuple(seats), status=TableStatus.FINISHED))
    return replace(
        competition, rounds=(*competition.rounds[:-1], replace(last, tables=tuple(tables), opened=True))
    )


def played(competition, rounds=None):
    """After that many more rounds, or to its end."""
    until = None if rounds is None else len(competition.rounds) + rounds
    while len(competition.rounds) != until:
        competition = changes.go_on(competition, 0)
        if competition.status is CompetitionStatus.FINISHED:
            break
        competition = with_results(competition)
    return competition


def meetings(rounds):
    return Counter(
        pair for each in rounds for table in each.tables for pair in combinations(sorted(table.player_ids), 2)
    )
