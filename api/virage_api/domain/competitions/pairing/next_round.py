"""A competition's next round. It follows from the competition alone, so every replica pairs it alike."""

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random

from virage_api.domain.competitions.pairing import round_robin
from virage_api.domain.competitions.pairing.one_round import draw_round
from virage_api.domain.competitions.pairing.past import Draw, Past, Room
from virage_api.domain.competitions.pairing.seats import seated
from virage_api.domain.competitions.standings import standings
from virage_api.domain.competitions.stored import CompetitionFormat, Round, Seat, StoredCompetition, Table
from virage_api.lib.codes import derived_id


def usual_rounds(competition: StoredCompetition) -> int:
    """For a round robin, the fewest in which everyone could meet. For a Swiss, enough to find a winner."""
    players, size = len(competition.active), competition.table_size
    everyone = players if size == 2 and players % 2 else math.ceil((players - 1) / (size - 1))
    if competition.format is CompetitionFormat.ROUND_ROBIN:
        return everyone
    return min(everyone, math.ceil(math.log2(players)))


def all_have_met(competition: StoredCompetition) -> bool:
    active = set(competition.active)
    tables = (
        active.intersection(table.player_ids) for round_ in competition.rounds for table in round_.tables
    )
    return len({pair for table in tables for pair in combinations(sorted(table), 2)}) == math.comb(
        len(active), 2
    )


def next_round(competition: StoredCompetition) -> Round:
    is_swiss, number = competition.format is CompetitionFormat.SWISS, len(competition.rounds) + 1
    active = set(competition.active)
    field = sorted(active.union(*(round_.player_ids for round_ in competition.rounds)))
    Random(competition.id).shuffle(field)
    numbers = {player: index for index, player in enumerate(field)}
    room = Room(competition.table_sizes, competition.rules.teams)
    playing = [index for index, player in enumerate(field) if player in active]

    if not is_swiss and room.full == 2:
        draw = _without_absent(round_robin.circle_round(len(field), number - 1), set(playing))
    else:
        past = Past(len(field), room, (_numbered(round_, numbers) for round_ in competition.rounds))
        is_square = len(playing) == len(field) == room.full**2 and room.full in round_robin.SQUARE_SIZES
        if is_square and not is_swiss:
            draw = round_robin.square_round(room.full, number - 1)
        else:
            draw = _drawn(competition, field, playing, past)
        draw.tables = [seated(table, past) for table in draw.tables]

    tables = tuple(
        Table(
            derived_id(competition.invite_code, f"{competition.id} round {number} table {index}"),
            tuple(
                Seat(field[player], team) for player, team in zip(table, room.teams(len(table)), strict=True)
            ),
        )
        for index, table in enumerate(draw.tables)
    )
    return Round(number, tables, tuple(field[player] for player in draw.byes))


def _drawn(competition: StoredCompetition, field: Sequence[str], playing: list[int], past: Past) -> Draw:
    """A Swiss seats its entrants in order of points. Lots decide among equals, as all are in a round robin."""
    random = Random(f"{competition.id} {len(competition.rounds)}")
    is_swiss = competition.format is CompetitionFormat.SWISS
    scored = {tally.player_id: tally.points for tally in standings(competition)} if is_swiss else {}
    points = [scored.get(player, 0.0) for player in field]
    order = sorted(random.sample(playing, len(playing)), key=points.__getitem__, reverse=True)
    return draw_round(order, past, points, random)


def _without_absent(draw: Draw, playing: set[int]) -> Draw:
    """Whoever was to meet someone who has left gets a bye, so that all the others still meet once."""
    tables = [table for table in draw.tables if playing.issuperset(table)]
    return Draw(tables, sorted(playing.difference(*tables)))


def _numbered(round_: Round, numbers: dict[str, int]) -> Draw:
    tables = [[numbers[player] for player in table.player_ids] for table in round_.tables]
    return Draw(tables, [numbers[player] for player in round_.byes])
