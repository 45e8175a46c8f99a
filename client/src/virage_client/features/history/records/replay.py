"""Makes a record's replay with this device's rules, checking it as `virage verify` does."""

import asyncio
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from virage_client.api.history_models import Frame, Record, Replay
from virage_client.boards.registry import can_show
from virage_client.features.history.records.file import FiledMatch, read_record
from virage_engine.registry import get_game
from virage_engine.verify import UncheckableError, positions

_SLICE_SECONDS = 0.2
"""How long the screen may go unanswered."""


@dataclass(frozen=True, slots=True, eq=False)
class ReplayOnDevice(Replay):
    """It keeps each frame's state and events as the engine's values, and makes a view only when it is shown."""

    states: Sequence[Any] = ()

    def view(self, index: int, seat: int | None) -> Any:
        return get_game(self.game, self.rules_version).view(self.states[index], seat)

    def events(self, index: int) -> list[Any]:
        return [*self.items[index].events]


async def replay_match(match: FiledMatch, on_progress: Callable[[float], None]) -> tuple[Record, Replay]:
    """Raise `RecordError` unless the whole record holds. `on_progress` is given a share from 0 to 1."""
    record = read_record(json.loads(match.text))
    if not can_show(record.game, record.rules_version):
        raise UncheckableError(f"This app has no board for {record.game}.")
    game = get_game(record.game, record.rules_version)
    frames, states, slice_ends = [], [], time.monotonic() + _SLICE_SECONDS
    for position in positions(record.whole):
        state = game.copy(position.state)
        states.append(state)
        frames.append(
            Frame(
                seat=position.seat,
                by=position.by,
                to_act=game.to_act(state),
                resigned=position.resigned,
                progress=game.progress(state),
                highlights=game.highlights(position.events),
                move=position.move,
                events=position.events,
                view=None,
                seat_views=None,
                round=game.round_number(state),
                scores=game.running_scores(state),
            )
        )
        if time.monotonic() >= slice_ends:
            on_progress(len(frames) / (match.moves + 1))
            await asyncio.sleep(0.01)
            slice_ends = time.monotonic() + _SLICE_SECONDS
    return record, ReplayOnDevice(record.id, record.game, frames, record.rules_version, states)
