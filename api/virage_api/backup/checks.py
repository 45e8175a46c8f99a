"""What a restore checks, on its own copy of the backup, before it opens the destination."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from virage_api.backup.errors import NotWholeError
from virage_api.backup.seal import unseal
from virage_api.domain.history.formats import read_log
from virage_api.domain.history.records import record_of, replay_of
from virage_api.domain.matches.damage import DamagedMatchError, decoding
from virage_api.domain.matches.decode import decode_entries, decode_snapshot
from virage_api.storage.live import embedded_sql
from virage_api.storage.live.store import Stored
from virage_api.storage.sql.migrate import HEAD

_LAST_UNSEALED_SCHEMA = "0003"


def check_backup(file: Path, *, allow_damaged_matches: bool) -> bool:
    """Raises `NotWholeError`. Returns whether the file had a checksum."""
    try:
        if unseal(file):
            return True
        with closing(sqlite3.connect(file)) as db:
            _check_structure(file, db)
            if not allow_damaged_matches and (damaged := _damaged_matches(db)):
                raise NotWholeError(
                    f"{len(damaged)} of its matches can't be read, such as {damaged[0]}."
                    " If you have no better copy, add --allow-damaged-matches"
                )
    except (NotWholeError, sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise NotWholeError(f"{error}{_advice_if_newer(file)}") from None
    return False


def _schema(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


def _advice_if_newer(file: Path) -> str:
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError), closing(sqlite3.connect(file)) as db:
        if _schema(db) > HEAD:
            return ". If a later release wrote it, upgrade Virage"
    return ""


def _check_structure(file: Path, db: sqlite3.Connection) -> None:
    """Release 1 wrote no checksum, so its backups get every other check."""
    pragmas = ("page_count", "page_size", "journal_mode", "application_id", "integrity_check(1)")
    pages, page_size, journal, application, integrity = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas
    )
    if journal == "wal":
        raise NotWholeError("it is a data folder's own file. Make a backup of it with `virage backup`")
    if (size := file.stat().st_size) != pages * page_size:
        raise NotWholeError(f"it has {size:,} bytes, and should have {pages * page_size:,}")
    if integrity != "ok":
        raise NotWholeError(f"SQLite finds it damaged ({' '.join(integrity.split())})")
    if application or _schema(db) > _LAST_UNSEALED_SCHEMA:
        raise NotWholeError("it has lost its checksum")
    if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
        raise NotWholeError(f"a row of {orphan[0]} refers to one that {orphan[2]} lacks")


def _damaged_matches(db: sqlite3.Connection) -> list[str]:
    damaged = []
    for match_id in embedded_sql.match_ids(db):
        try:
            snapshot = decode_snapshot(match_id, embedded_sql.read(db, match_id, 0) or Stored(0, b"", b""))
            decode_entries(snapshot.match, embedded_sql.log(db, match_id, 0), 0)
        except DamagedMatchError:
            damaged.append(match_id)
    for match_id, packed_log, frames in db.execute("SELECT match_id, log, frames FROM archives"):
        try:
            with decoding(match_id):
                match, log = read_log(packed_log)
                if match.started_at is not None:
                    record_of(match, log)
                    replay_of(match, log, frames)
        except DamagedMatchError:
            damaged.append(match_id)
    return damaged
