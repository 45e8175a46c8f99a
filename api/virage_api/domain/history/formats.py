"""How a match's log and frames are stored: compressed JSON, after a byte that names the compressor."""

import bz2
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, TypeVar

import brotli
import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from virage_api.domain.matches.stored import NULL, Entry, StoredMatch

T = TypeVar("T")

FORMAT = 1
GZIP_LEVEL = 4
"""For downloads."""

_BROTLI, _BZIP2 = b"r", b"z"
_DECOMPRESS = {_BROTLI: brotli.decompress, _BZIP2: bz2.decompress}
_BROTLI_QUALITY = 5
_BROTLI_WINDOW_BITS = 18
_BZIP2_BLOCK = 100_000
_SMALL_ENOUGH = 5000


class _Log(Struct):
    """Numbers that only rise are kept apart, as differences, which compress far better."""

    table: StoredMatch
    entries: list[Entry]
    version_steps: list[int]
    time_steps: list[int]


class _UnreadLog(Struct):
    table: Raw
    entries: list[Raw]
    version_steps: list[int]
    time_steps: list[int]


def compress(value: Any) -> bytes:
    """Brotli is ten times as quick, and bzip2 a quarter smaller, which is worth having for a long match."""
    text = msgspec.json.encode(value)
    quick: bytes = brotli.compress(text, quality=_BROTLI_QUALITY, lgwin=_BROTLI_WINDOW_BITS)
    if len(quick) <= _SMALL_ENOUGH:
        return _BROTLI + quick
    level = min(9, 1 + len(text) // _BZIP2_BLOCK)  # a block larger than the text only takes memory
    return _BZIP2 + bz2.compress(text, level)


def decompress(packed: bytes, kind: type[T]) -> T:
    return msgspec.json.decode(_DECOMPRESS[packed[:1]](packed[1:]), type=kind)


def write_log(match: StoredMatch, log: Sequence[Entry]) -> bytes:
    """Names stay out of it, so that deleting a player erases theirs everywhere."""
    nameless = replace(match, state=NULL, seats=tuple(replace(seat, name=None) for seat in match.seats))
    entries = [_renumbered(entry, version=0, at=0) for entry in log]
    return compress(_Log(nameless, entries, _steps([e.version for e in log]), _steps([e.at for e in log])))


def read_log(packed: bytes) -> tuple[StoredMatch, list[Entry]]:
    log = decompress(packed, _Log)
    return log.table, list(
        map(_renumbered, log.entries, accumulate(log.version_steps), accumulate(log.time_steps))
    )


def read_end(packed: bytes) -> tuple[StoredMatch, Entry]:
    """The match and its last entry. They are read from copies, or they would keep the whole log in memory."""
    log = decompress(packed, _UnreadLog)
    last = msgspec.json.decode(bytes(log.entries[-1]), type=Entry)
    match = msgspec.json.decode(bytes(log.table), type=StoredMatch)
    return match, _renumbered(last, sum(log.version_steps), sum(log.time_steps))


def with_names(match: StoredMatch, names: Mapping[str | None, str | None]) -> StoredMatch:
    return replace(match, seats=tuple(replace(seat, name=names.get(seat.player_id)) for seat in match.seats))


def _renumbered(entry: Entry, version: int, at: int) -> Entry:
    played = entry.played and replace(entry.played, seen=entry.played.seen + version - entry.version)
    return replace(entry, version=version, at=at, played=played)


def _steps(numbers: list[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *numbers])]
