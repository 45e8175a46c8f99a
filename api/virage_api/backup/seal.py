"""The proof that a file is exactly what `virage backup` wrote.

Its last line holds the SHA-256 of all before it, which SQLite ignores. Its header says that it has such a line, so one
that was cut short can't pass for a backup of release 1, which had none.
"""

import hashlib
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from virage_api.backup.errors import NotWholeError

_APPLICATION_ID = b"Vrg2"
_APPLICATION_ID_AT = 68
_LABEL = b"\nvirage-backup sha256 "
_SEAL_BYTES = len(_LABEL) + 64 + 1


def seal(file: Path) -> None:
    with closing(sqlite3.connect(file)) as connection:
        # Without a write-ahead log, the file stands alone and can be read from a read-only disk.
        connection.execute("PRAGMA journal_mode = DELETE")
        connection.execute(f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}")
    with file.open("ab") as handle:
        handle.write(_seal_of(file))
        handle.flush()
        os.fsync(handle.fileno())


def unseal(file: Path) -> bool:
    """Check the seal and cut it off. False if the file never had one."""
    with file.open("r+b") as handle:
        handle.seek(_APPLICATION_ID_AT)
        if handle.read(len(_APPLICATION_ID)) != _APPLICATION_ID:
            return False
        end = handle.seek(max(0, file.stat().st_size - _SEAL_BYTES))
        found = handle.read()
        if not found.startswith(_LABEL):
            raise NotWholeError("its checksum is not at its end, so it was cut short or added to")
        handle.truncate(end)
    if found != _seal_of(file):
        raise NotWholeError("its checksum doesn't match, so it was changed")
    return True


def _seal_of(file: Path) -> bytes:
    with file.open("rb") as handle:
        return _LABEL + hashlib.file_digest(handle, "sha256").hexdigest().encode() + b"\n"
