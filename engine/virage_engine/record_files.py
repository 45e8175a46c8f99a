"""Reads records from a file as people save them, one at a time."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO, cast

LONGEST = 64_000_000
"""Characters in one record, and in one line."""

_CHUNK = 1 << 20
# Whether records stand one a line, indented one after another or in an array, only these come between them.
# A byte-order mark is among them because joining two files leaves one in the middle.
_BETWEEN = re.compile(r"[\s\[\],\ufeff]*")
# Some tools write 1 as 1.0, which in JSON is the same number.
_DECODER = json.JSONDecoder(
    parse_float=lambda text: int(real) if (real := float(text)).is_integer() else real
)


class FileError(ValueError):
    """A file that holds something other than records."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class BrokenFileError(FileError):
    """JSON that is cut short or can't be read."""


def read_records(file: BinaryIO) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each record, with the line on which it starts. It closes `file`."""
    buffered = io.BufferedReader(cast(io.RawIOBase, file))
    # Only names go beyond ASCII, and no check reads them, so a Windows code page does no harm.
    with io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), errors="replace") as text:
        yield from _records(text)


def _records(text: io.TextIOWrapper) -> Iterator[tuple[int, dict[str, Any]]]:
    unread, line = "", 1
    while more := _whole_lines(text, max(_CHUNK, len(unread))):
        unread += more
        at = 0
        while True:
            start = _BETWEEN.match(unread, at).end()  # type: ignore[union-attr]  # It matches nothing too
            line += unread.count("\n", at, start)
            found = _record_at(unread, start, line)
            if found is None:
                break
            record, at = found
            yield line, record
            line += unread.count("\n", start, at)
        unread = unread[start:]
        if len(unread) > LONGEST:
            raise FileError(f"The record at line {line} is longer than {LONGEST:,} characters.", line)
    if unread:
        raise BrokenFileError(f"The file stops in the middle of the record that starts at line {line}.", line)


def _whole_lines(text: io.TextIOWrapper, size: int) -> str:
    """No JSON token spans lines, so cutting between them tells an unfinished record from a broken one."""
    chunk, rest = text.read(size), text.readline(LONGEST)
    if len(rest) == LONGEST:
        raise FileError(f"A line is longer than {LONGEST:,} characters.")
    return chunk + rest


def _record_at(text: str, start: int, line: int) -> tuple[dict[str, Any], int] | None:
    """The record and where it ends, or None if `text` ends first."""
    if start == len(text):
        return None
    if text[start] != "{":
        raise FileError(
            f"Line {line} has {text[start : start + 30]!a} where a record should start."
            " Give a match's record or an NDJSON export: a CSV export has no moves.",
            line,
        )
    try:
        record, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        if error.pos == len(text):
            return None
        line += text.count("\n", start, error.pos)
        raise BrokenFileError(
            f"The JSON is broken or cut short at line {line}, column {error.colno}: {error.msg}.", line
        ) from None
    except (RecursionError, ValueError):
        raise BrokenFileError(
            f"The record at line {line} is nested too deeply, or holds a huge number.", line
        ) from None
    if "detail" in record and "moves" not in record:
        raise FileError(
            f"Line {line} holds a server's error instead of a record: {record['detail']!a:.200}", line
        )
    if record.keys().isdisjoint(("format", "start")):  # Such as a match, its replay or a page of history
        raise FileError(
            f"Line {line} holds JSON that is not a match's record."
            " Save /api/v1/history/MATCH_ID, or /api/v1/history/export.",
            line,
        )
    return record, end
