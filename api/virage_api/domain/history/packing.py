"""Plays an ended match again, to record its frames and to count its figures."""

import asyncio
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from virage_api.domain.history.formats import compress, write_log
from virage_api.domain.history.patches import patch_between
from virage_api.domain.matches.stored import Entry, StoredMatch
from virage_engine import codec
from virage_engine.game import AnyGame, Highlight, Setup
from virage_engine.registry import get_game

Figures: TypeAlias = dict[str, int]

_PROGRESS_DIGITS = 3
_SLICE_SECONDS = 0.0005


class StoredFrame(Struct, array_like=True):
    """A frame as it is stored. Its move and events are in the log. A new field goes last, with a default."""

    view: Any
    """A spectator's, as a patch to that of the frame before."""
    seat_fields: dict[int, dict[str, Any]]
    """By seat, those of its own fields that have changed."""
    progress: dict[int, float]
    """By seat, for those whose progress has changed."""
    to_act: int | None
    highlights: list[Highlight]
    round: int | None = None
    scores: list[int] | None = None
    """Only if they have changed."""


class Packed(Struct):
    log: bytes
    frames: bytes | None = None
    figures: Sequence[Figures] = ()


class FrameRecorder:
    def __init__(self, game: AnyGame, seats: int) -> None:
        self.frames: list[StoredFrame] = []
        self._game = game
        self._view: Any = None
        self._seat_fields: list[dict[str, Any]] = [{} for _ in range(seats)]
        self._progress = [-1.0] * seats
        self._scores: list[int] | None = None

    def record(self, state: Any, events: Sequence[Any]) -> None:
        game = self._game
        view, progress, scores = game.view(state, None), game.progress(state), game.running_scores(state)
        moved = {
            seat: round(share, _PROGRESS_DIGITS)
            for seat, share in enumerate(progress)
            if share != self._progress[seat]
        }
        self.frames.append(
            StoredFrame(
                view=patch_between(self._view, view),
                seat_fields=self._new_fields(state),
                progress=moved,
                to_act=game.to_act(state),
                highlights=game.highlights(events),
                round=game.round_number(state),
                scores=None if scores == self._scores else scores,
            )
        )
        self._view, self._progress, self._scores = view, progress, scores

    def _new_fields(self, state: Any) -> dict[int, dict[str, Any]]:
        changes = {}
        for seat, before in enumerate(self._seat_fields):
            now = self._game.seat_fields(state, seat)
            if now != before:
                changes[seat] = {name: value for name, value in now.items() if value != before.get(name, ...)}
                self._seat_fields[seat] = now
        return changes


async def pack(match: StoredMatch, log: Sequence[Entry]) -> Packed:
    """A worker process would add half to the server's memory, so this runs on the event loop and yields often."""
    if match.started_at is None:
        return Packed(write_log(match, log))
    game, setup, moves = replay_inputs(match, log)
    recorder = FrameRecorder(game, setup.seats)
    state, story = game.start(setup)
    recorder.record(state, story)
    slice_ends = 0.0
    retired = match.retirements()
    for made, move in enumerate(moves):
        if time.perf_counter() >= slice_ends:
            await asyncio.sleep(0)
            slice_ends = time.perf_counter() + _SLICE_SECONDS
        for seat in retired.get(made, ()):
            game.retire(state, seat)
        events = game.apply(state, move)
        recorder.record(state, events)
        story += events
    figures = game.figures(state, story)
    return await asyncio.to_thread(lambda: Packed(write_log(match, log), compress(recorder.frames), figures))


def replay_inputs(match: StoredMatch, log: Sequence[Entry]) -> tuple[AnyGame, Setup[Any], list[Any]]:
    """What the engine needs to play a started match again."""
    game = get_game(match.game, match.rules_version)
    opening = next(entry.opening for entry in log if entry.opening)
    options = codec.load(game.types.options, msgspec.json.decode(match.options))
    setup = Setup(len(match.seats), options, match.seed, opening.picks, msgspec.json.decode(opening.box))
    return game, setup, [_move(game.types.move, bytes(entry.played.move)) for entry in log if entry.played]


@lru_cache(maxsize=1024)
def _move(kind: Any, text: bytes) -> Any:
    return codec.load(kind, msgspec.json.decode(text))
