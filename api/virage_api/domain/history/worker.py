"""Unpacking stored matches for download. It runs in a worker process, since a long match takes many milliseconds."""

import gzip
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

import msgspec

from virage_api.domain.history.formats import GZIP_LEVEL, read_log, with_names
from virage_api.domain.history.records import record_of, replay_of
from virage_api.domain.history.schemas import Record
from virage_api.domain.matches.stored import raw

T = TypeVar("T")


def nameless_record(packed_log: bytes, _frames: bytes = b"") -> Record:
    """Its moves are encoded already, so that sending it costs little more than a copy."""
    record = record_of(*read_log(packed_log))
    return msgspec.structs.replace(record, moves=list(map(raw, record.moves)))


def zipped_replay(packed_log: bytes, packed_frames: bytes) -> tuple[bytes, int]:
    """Its JSON in gzip, and the size of that unzipped."""
    text = msgspec.json.encode(replay_of(*read_log(packed_log), packed_frames))
    return gzip.compress(text, GZIP_LEVEL, mtime=0), len(text)


def record_lines(
    packed_logs: Sequence[bytes], names: Mapping[str | None, str | None], void_ids: Collection[str]
) -> list[bytes | Exception]:
    def line(packed: bytes) -> bytes:
        match, log = read_log(packed)
        today = msgspec.structs.replace(with_names(match, names), void=match.id in void_ids)
        return msgspec.json.encode(record_of(today, log)) + b"\n"

    return [attempt(line, packed) for packed in packed_logs]


def attempt(job: Callable[..., T], *packed: bytes) -> T | Exception:
    """An error in the data is returned, so that a failure of the worker itself is never taken for one."""
    try:
        return job(*packed)
    except Exception as error:
        return ValueError(f"{type(error).__name__}: {error}")


def unwrap(result: T | Exception) -> T:
    if isinstance(result, Exception):
        raise result
    return result
