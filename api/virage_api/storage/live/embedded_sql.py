"""The embedded store's tables, and each step on them. Those that write run inside a transaction."""

from collections.abc import Sequence
from sqlite3 import Connection

from msgspec import msgpack

from virage_api.lib.clock import now_ms
from virage_api.storage.live.store import (
    ANY_VERSION,
    FOREVER_MS,
    HEARTBEAT_KEY,
    MOST_OUTAGES,
    OUTAGE_MS,
    Outage,
    Queue,
    Stored,
    Write,
)

SCHEMA = """
CREATE TABLE IF NOT EXISTS live_matches (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, body BLOB NOT NULL, queue TEXT NOT NULL, due INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS live_matches_by_due ON live_matches (queue, due);
CREATE TABLE IF NOT EXISTS live_entries (
    match_id TEXT, version INTEGER, body BLOB NOT NULL, PRIMARY KEY (match_id, version)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS live_tags (
    tag TEXT, created_at INTEGER, match_id TEXT, PRIMARY KEY (tag, created_at, match_id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS live_news (match_id TEXT PRIMARY KEY, due INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS live_news_by_due ON live_news (due);
CREATE TABLE IF NOT EXISTS live_values (key TEXT PRIMARY KEY, value BLOB NOT NULL, expires_at INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS live_values_by_expiry ON live_values (expires_at);
CREATE TABLE IF NOT EXISTS live_notices (id INTEGER PRIMARY KEY AUTOINCREMENT, notice TEXT NOT NULL);
"""


def commit(db: Connection, write: Write) -> bool:
    if _version(db, write.match_id) != write.version - 1:
        return False
    row = (write.match_id, write.version, write.body, write.queue, write.due)
    db.execute("REPLACE INTO live_matches VALUES (?, ?, ?, ?, ?)", row)
    db.execute("INSERT INTO live_entries VALUES (?, ?, ?)", (write.match_id, write.version, write.entry))
    for tag in write.add_tags:
        db.execute("REPLACE INTO live_tags VALUES (?, ?, ?)", (tag, write.created_at, write.match_id))
    _untag(db, write.match_id, write.created_at, write.drop_tags)
    if write.news_at is not None:
        _set_news(db, write.match_id, write.news_at)
    return True


def _version(db: Connection, match_id: str) -> int:
    stored = db.execute("SELECT version FROM live_matches WHERE id = ?", [match_id]).fetchone()
    return int(stored[0]) if stored else 0


def _set_news(db: Connection, match_id: str, due_at: int | None) -> None:
    if due_at is None:
        db.execute("DELETE FROM live_news WHERE match_id = ?", [match_id])
    else:
        db.execute("REPLACE INTO live_news VALUES (?, ?)", (match_id, due_at))


def _untag(db: Connection, match_id: str, created_at: int, tags: Sequence[str]) -> None:
    for tag in tags:
        db.execute(
            "DELETE FROM live_tags WHERE (tag, created_at, match_id) = (?, ?, ?)", (tag, created_at, match_id)
        )


def read(db: Connection, match_id: str, known_version: int) -> Stored | None:
    row = db.execute(
        "SELECT m.version, m.body, coalesce(e.body, x'') FROM live_matches m"
        " LEFT JOIN live_entries e ON (e.match_id, e.version) = (m.id, m.version) WHERE m.id = ?",
        [match_id],
    ).fetchone()
    if row is None:
        return None
    return Stored(known_version, b"", b"") if row[0] == known_version else Stored(*row)


def log(db: Connection, match_id: str, after: int) -> list[bytes]:
    query = "SELECT body FROM live_entries WHERE match_id = ? AND version > ? ORDER BY version"
    return [body for (body,) in db.execute(query, (match_id, after))]


def tagged(db: Connection, tag: str, limit: int, before: tuple[int, str]) -> list[tuple[int, str]]:
    return db.execute(
        "SELECT created_at, match_id FROM live_tags WHERE tag = ? AND (created_at, match_id) < (?, ?)"
        " ORDER BY created_at DESC, match_id DESC LIMIT ?",
        (tag, *before, limit),
    ).fetchall()


def due(db: Connection, queue: Queue, due_by: int, limit: int) -> list[str]:
    query = "SELECT id FROM live_matches WHERE queue = ? AND due <= ? ORDER BY due LIMIT ?"
    return [match_id for (match_id,) in db.execute(query, (queue, due_by, limit))]


def claim(db: Connection, queue: Queue, due_by: int, again_at: int, limit: int) -> list[str]:
    claimed = due(db, queue, due_by, limit)
    db.executemany(
        "UPDATE live_matches SET due = ? WHERE id = ?", [(again_at, match_id) for match_id in claimed]
    )
    return claimed


def due_news(db: Connection, due_by: int, limit: int) -> list[str]:
    query = "SELECT match_id FROM live_news WHERE due <= ? ORDER BY due LIMIT ?"
    return [match_id for (match_id,) in db.execute(query, (due_by, limit))]


def claim_news(db: Connection, due_by: int, again_at: int, limit: int) -> list[str]:
    claimed = due_news(db, due_by, limit)
    for match_id in claimed:
        _set_news(db, match_id, again_at)
    return claimed


def settle_news(db: Connection, match_id: str, version: int, next_at: int | None) -> None:
    if version in (ANY_VERSION, _version(db, match_id)):
        _set_news(db, match_id, next_at)


def match_ids(db: Connection) -> list[str]:
    return [match_id for (match_id,) in db.execute("SELECT id FROM live_matches ORDER BY id")]


def remove(db: Connection, match_id: str, created_at: int, tags: Sequence[str]) -> None:
    db.execute("DELETE FROM live_matches WHERE id = ?", [match_id])
    db.execute("DELETE FROM live_entries WHERE match_id = ?", [match_id])
    _set_news(db, match_id, None)
    _untag(db, match_id, created_at, tags)


def get(db: Connection, key: str) -> bytes | None:
    row = db.execute(
        "SELECT value FROM live_values WHERE key = ? AND expires_at > ?", (key, now_ms())
    ).fetchone()
    return bytes(row[0]) if row else None


def values(db: Connection, prefix: str) -> list[tuple[str, bytes, int]]:
    return db.execute(
        "SELECT key, value, expires_at - :now FROM live_values"
        " WHERE substr(key, 1, length(:prefix)) = :prefix AND expires_at > :now ORDER BY key",
        {"prefix": prefix, "now": now_ms()},
    ).fetchall()


def put(db: Connection, key: str, value: bytes, lifetime_ms: int, replace: bool) -> bytes | None:
    db.execute("DELETE FROM live_values WHERE expires_at <= ?", [now_ms()])
    before = get(db, key)
    if replace or before is None:
        db.execute("REPLACE INTO live_values VALUES (?, ?, ?)", (key, value, now_ms() + lifetime_ms))
    return before


def leave_notice(db: Connection, notice: str) -> None:
    db.execute("INSERT INTO live_notices (notice) VALUES (?)", [notice])


def commit_and_leave_notice(db: Connection, write: Write) -> bool:
    if applied := commit(db, write):
        leave_notice(db, write.notice)
    return applied


def notices(db: Connection) -> list[tuple[int, str]]:
    return db.execute("SELECT id, notice FROM live_notices ORDER BY id").fetchall()


def drop_notices(db: Connection, up_to: int) -> None:
    db.execute("DELETE FROM live_notices WHERE id <= ?", [up_to])


def heartbeat(db: Connection) -> list[Outage]:
    now, stored = now_ms(), get(db, HEARTBEAT_KEY)
    last, outages = msgpack.decode(stored, type=tuple[int, list[Outage]]) if stored else (0, [])
    if now - last > OUTAGE_MS:
        outages = [*outages, Outage(last, now)][-MOST_OUTAGES:]
    put(db, HEARTBEAT_KEY, msgpack.encode((now, outages)), FOREVER_MS, replace=True)
    return outages


def take(db: Connection, key: str) -> bytes | None:
    value = get(db, key)
    db.execute("DELETE FROM live_values WHERE key = ?", [key])
    return value
