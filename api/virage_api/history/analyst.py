"""One short step of an analysis. It runs in a worker process."""

import time
from dataclasses import replace

from msgspec import Struct

from virage_api.history.formats import expand, read_log, squeeze
from virage_api.history.packing import script_of
from virage_api.matches.table import Table
from virage_engine import analysis

FORMAT = 1
STEP_SECONDS = 0.4
_LEAST_CHANCE = 1e-6  # Someone still racing wins, even if the board gave none of them a chance


class Step(Struct):
    done: int
    body: bytes | None
    """The positions done so far."""


def advance(packed_log: bytes, step: Step) -> Step:
    table, log = read_log(packed_log)
    positions = positions_of(step.body)
    stop = time.monotonic() + STEP_SECONDS
    for position in analysis.analyse(*script_of(table, log), start=step.done):
        positions.append(_with_resignations(position, table))
        if time.monotonic() >= stop:
            break
    return Step(len(positions), squeeze(positions))


def positions_of(body: bytes | None) -> list[analysis.Position]:
    return expand(body, list[analysis.Position]) if body else []


def _with_resignations(position: analysis.Position, table: Table) -> analysis.Position:
    """The engine sees only the board. A seat that gave up can't win, and a bot made its later moves."""
    gone = {resigned.seat: resigned.after_moves for resigned in table.resignations}
    if not gone:
        return position
    seats, mistake = range(len(table.seats)), position.mistake
    if mistake and mistake.index > gone.get(mistake.seat, table.moves):
        mistake = None
    if table.result and position.index == table.moves:
        weights = [float(seat in table.result.winners) for seat in seats]
    else:
        racing = [gone.get(seat, table.moves) > position.index for seat in seats]
        weights = [
            max(chance, _LEAST_CHANCE) * on for chance, on in zip(position.chances, racing, strict=True)
        ]
    return replace(position, chances=[weight / sum(weights) for weight in weights], mistake=mistake)
