"""One short step of an analysis. It runs in a worker process."""

import time
from dataclasses import replace

from msgspec import Struct

from virage_api.domain.history.formats import compress, decompress, read_log
from virage_api.domain.history.packing import replay_inputs
from virage_api.domain.matches.stored import StoredMatch
from virage_engine import analysis

FORMAT = 1
STEP_SECONDS = 0.4
_LEAST_CHANCE = 1e-6  # Someone still racing wins, even if the board gave none of them a chance


class Step(Struct):
    done: int
    body: bytes | None
    """The positions done so far."""


def advance(packed_log: bytes, step: Step) -> Step:
    match, log = read_log(packed_log)
    positions = positions_of(step.body)
    stop = time.monotonic() + STEP_SECONDS
    for position in analysis.analyse(
        *replay_inputs(match, log), start=step.done, retired=match.retirements()
    ):
        positions.append(_with_resignations(position, match))
        if time.monotonic() >= stop:
            break
    return Step(len(positions), compress(positions))


def positions_of(body: bytes | None) -> list[analysis.Position]:
    return decompress(body, list[analysis.Position]) if body else []


def _with_resignations(position: analysis.Position, match: StoredMatch) -> analysis.Position:
    """The engine sees only the board. A side that gave up can't win, and a bot made a resigned seat's later moves."""
    gone = {resigned.seat: resigned.after_moves for resigned in match.resignations}
    if not gone:
        return position
    seats, mistake = range(len(match.seats)), position.mistake
    if mistake and mistake.index > gone.get(mistake.seat, match.moves):
        mistake = None
    teams = [match.team_of(seat) for seat in seats]
    if match.result and position.index == match.moves:
        weights = {teams[seat]: 1.0 for seat in match.result.winners}
    else:
        out = {seat for seat, after_moves in gone.items() if after_moves <= position.index}
        people_left = {teams[seat] for seat in seats if match.seats[seat].player_id and seat not in out}
        gave_up = {teams[seat] for seat in out} - people_left
        weights = {
            team: max(chance, _LEAST_CHANCE)
            for team, chance in zip(teams, position.chances, strict=True)
            if team not in gave_up
        }
    total = sum(weights.values())
    return replace(position, chances=[weights.get(team, 0) / total for team in teams], mistake=mistake)
