"""Plays an ended match again, to film it and to count its figures. It runs in a worker process."""

import dataclasses
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import attrgetter, ne
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from virage_api.history.formats import squeeze, write_log
from virage_api.matches.table import Entry, Table
from virage_engine import codec
from virage_engine.game import AnyGame, Highlight, Setup
from virage_engine.registry import get_game

Value = TypeVar("Value")
Figures: TypeAlias = dict[str, int]

_PROGRESS_DIGITS = 3


class Shot(Struct, Generic[Value], array_like=True):
    """A frame as it is stored. Its move and events are in the log."""

    changed: dict[str, Value]
    """The fields of a spectator's view that differ from the frame before."""
    seat_views: list[dict[str, Value] | None]
    """The fields in which each seat's view differs from a spectator's, or None if as in the frame before."""
    to_act: int | None
    progress: list[float]
    highlights: list[Highlight]


class Packed(Struct):
    log: bytes
    frames: bytes | None = None
    picks: Sequence[Sequence[str]] = ()
    figures: Sequence[Figures] = ()


class _Camera:
    def __init__(self, game: AnyGame, seats: int) -> None:
        self.shots: list[Shot[Any]] = []
        self._game = game
        self._names = [field.name for field in dataclasses.fields(game.types.view)]
        self._fields_of = attrgetter(*self._names)
        self._public: Sequence[Any] = [object()] * len(self._names)
        self._private: Sequence[dict[str, Any] | None] = [None] * seats

    def shoot(self, state: Any, events: Sequence[Any]) -> None:
        game = self._game
        public = self._fields_of(game.view(state, None))
        private = [
            self._differences(self._fields_of(game.view(state, seat)), public)
            for seat in range(len(self._private))
        ]
        self.shots.append(
            Shot(
                self._differences(public, self._public),
                [None if now == before else now for now, before in zip(private, self._private, strict=True)],
                game.to_act(state),
                [round(share, _PROGRESS_DIGITS) for share in game.progress(state)],
                game.highlights(events),
            )
        )
        self._public, self._private = public, private

    def _differences(self, fields: Sequence[Any], others: Sequence[Any]) -> dict[str, Any]:
        return dict(compress(zip(self._names, fields, strict=True), map(ne, fields, others)))


def pack(match: bytes) -> Packed:
    """`match` is a table and its log in JSON, which crosses to a process far faster than a pickle."""
    table, log = msgspec.json.decode(match, type=tuple[Table, list[Entry]])
    if table.started_at is None:
        return Packed(write_log(table, log))
    game, setup, moves = script_of(table, log)
    camera = _Camera(game, setup.seats)
    state, story = game.start(setup)
    camera.shoot(state, story)
    for move in moves:
        events = game.apply(state, move)
        camera.shoot(state, events)
        story += events
    return Packed(write_log(table, log), squeeze(camera.shots), game.picks(state), game.figures(state, story))


def script_of(table: Table, log: Sequence[Entry]) -> tuple[AnyGame, Setup[Any], list[Any]]:
    """What the engine needs to play a started match again."""
    game = get_game(table.game, table.rules_version)
    opening = next(entry.opening for entry in log if entry.opening)
    options = codec.load(game.types.options, msgspec.json.decode(table.options))
    setup = Setup(len(table.seats), options, table.seed, opening.picks, msgspec.json.decode(opening.box))
    return game, setup, [_move(game, bytes(entry.played.move)) for entry in log if entry.played]


@lru_cache(maxsize=1024)
def _move(game: AnyGame, text: bytes) -> Any:
    return codec.load(game.types.move, msgspec.json.decode(text))
