"""Live state in SQLite, for one server process, so that a laptop needs no install and still loses nothing.

A command may work on the file beside that server. It leaves its notices in a table, which the server polls.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, TypeVarTuple

from virage_api.lib.clock import MINUTE, now_ms
from virage_api.lib.problems import StoreUnavailableError
from virage_api.storage.live import embedded_sql as sql
from virage_api.storage.live.batcher import Batcher
from virage_api.storage.live.store import Listener, Outage, Queue, Stored, Write
from virage_api.storage.recent_failure import RecentFailure

T = TypeVar("T")
Args = TypeVarTuple("Args")
_Step: TypeAlias = Callable[[sqlite3.Connection], Any]

_BUSY_SECONDS = 10
_POLL_SECONDS = 0.1
_HAND_OVER_SECONDS = 3
_END_OF_TIME = (2**62, "")


class FolderInUseError(RuntimeError):
    pass


class EmbeddedStore:
    """Writes go to a thread, since they wait for the disk and for history's writes. In WAL mode reads never wait."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._lock = self._take_lock()
        self._writer = _connect(file)
        self._writer.execute("PRAGMA journal_mode = WAL")
        self._writer.execute("PRAGMA synchronous = FULL")
        self._writer.executescript(sql.SCHEMA)
        self._reader = _connect(file)
        self._thread = ThreadPoolExecutor(1, "live-store")
        self._steps = Batcher(self._write_all)
        self._failure = RecentFailure()
        self._listeners: list[Listener] = []
        # With one process, counters and gauges need no sharing, and a restart may forget them.
        self._counters: dict[str, tuple[int, int]] = {}
        self._gauges: dict[str, dict[str, tuple[int, int]]] = {}
        self._next_purge = self._next_gauge_purge = 0

    def _take_lock(self) -> sqlite3.Connection | None:
        return _lock(self._file, timeout=1)

    def _read(self, step: Callable[[sqlite3.Connection, *Args], T], *args: *Args) -> T:
        try:
            return step(self._reader, *args)
        except sqlite3.OperationalError as error:
            raise StoreUnavailableError from error

    def _write(self, step: Callable[[sqlite3.Connection, *Args], T], *args: *Args) -> asyncio.Future[T]:
        return self._steps.submit(lambda db: step(db, *args))

    async def _write_all(self, steps: Sequence[_Step]) -> list[Any]:
        def transaction() -> list[Any]:
            with self._writer as db:
                db.execute("BEGIN IMMEDIATE")
                return [step(db) for step in steps]

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)
        except sqlite3.OperationalError as error:
            self._failure.note(error)
            raise StoreUnavailableError from error

    async def commit(self, write: Write) -> bool:
        applied = await self._write(sql.commit, write)
        if applied:
            self._failure.clear()
            await self.announce(write.notice)
        return applied

    async def read(self, match_id: str, known_version: int = 0) -> Stored | None:
        return self._read(sql.read, match_id, known_version)

    async def log(self, match_id: str, after: int = 0) -> list[bytes]:
        return self._read(sql.log, match_id, after)

    async def tagged(
        self, tag: str, limit: int, before: tuple[int, str] | None = None
    ) -> list[tuple[int, str]]:
        return self._read(sql.tagged, tag, limit, before or _END_OF_TIME)

    async def claim(self, queue: Queue, due_by: int, again_at: int, limit: int) -> list[str]:
        if not self._read(sql.due, queue, due_by, 1):  # an idle server takes no write lock
            return []
        return await self._write(sql.claim, queue, due_by, again_at, limit)

    async def claim_news(self, due_by: int, again_at: int, limit: int) -> list[str]:
        if not self._read(sql.due_news, due_by, 1):
            return []
        return await self._write(sql.claim_news, due_by, again_at, limit)

    async def settle_news(self, match_id: str, version: int, next_at: int | None) -> None:
        await self._write(sql.settle_news, match_id, version, next_at)

    async def match_ids(self) -> list[str]:
        return self._read(sql.match_ids)

    async def remove(self, match_id: str, created_at: int, tags: Sequence[str]) -> None:
        await self._write(sql.remove, match_id, created_at, tags)

    async def put(self, key: str, value: bytes, lifetime_ms: int, *, replace: bool = True) -> bytes | None:
        return await self._write(sql.put, key, value, lifetime_ms, replace)

    async def get(self, key: str) -> bytes | None:
        return self._read(sql.get, key)

    async def take(self, key: str) -> bytes | None:
        return await self._write(sql.take, key)

    async def values(self, prefix: str) -> list[tuple[str, bytes, int]]:
        return self._read(sql.values, prefix)

    async def count(self, key: str, amount: int, window_ms: int) -> tuple[int, int]:
        now = now_ms()
        if now >= self._next_purge:
            self._counters = {name: counter for name, counter in self._counters.items() if counter[1] > now}
            self._next_purge = now + window_ms
        total, ends = self._counters.get(key, (0, now))
        if ends <= now:
            total, ends = 0, now + window_ms
        self._counters[key] = total + amount, ends
        return total + amount, ends - now

    async def report(self, key: str, process: str, amount: int, lifetime_ms: int) -> int:
        now = now_ms()
        if now >= self._next_gauge_purge:
            self._gauges = {
                name: parts
                for name, parts in self._gauges.items()
                if max(ends for _, ends in parts.values()) > now
            }
            self._next_gauge_purge = now + MINUTE
        parts = self._gauges.pop(key, {})
        others = {name: part for name, part in parts.items() if name != process and part[1] > now}
        if parts := others | ({process: (amount, now + lifetime_ms)} if amount else {}):
            self._gauges[key] = parts
        return sum(part[0] for part in others.values())

    async def announce(self, notice: str) -> None:
        for listener in self._listeners:
            listener.receive(notice)

    async def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)
        listener.resync()
        try:
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                with suppress(StoreUnavailableError, sqlite3.Error):  # the heartbeat logs such a fault
                    await self._pass_on_left_notices()
        finally:
            self._listeners.remove(listener)

    async def _pass_on_left_notices(self) -> None:
        if left := self._read(sql.notices):
            for _, notice in left:
                await self.announce(notice)
            await self._write(sql.drop_notices, left[-1][0])

    async def heartbeat(self) -> list[Outage]:
        return await self._write(sql.heartbeat)

    async def ping(self) -> None:
        try:
            self._failure.check()
        except OSError as error:
            raise StoreUnavailableError from error
        await self.heartbeat()

    async def risks(self) -> list[str]:
        return []

    async def close(self) -> None:
        await asyncio.to_thread(self._thread.shutdown)
        for connection in filter(None, (self._reader, self._writer, self._lock)):
            connection.close()


class EmbeddedStoreBesideServer(EmbeddedStore):
    """For a command. It takes no lock, and the server hears of its writes, if one is running."""

    def _take_lock(self) -> None:
        return None

    async def commit(self, write: Write) -> bool:
        return await self._write(sql.commit_and_leave_notice, write)

    async def announce(self, notice: str) -> None:
        await self._write(sql.leave_notice, notice)

    async def close(self) -> None:
        """Waits for the server to take the notices, so that a command's change shows from the moment that it ends."""
        with suppress(TimeoutError, StoreUnavailableError):
            async with asyncio.timeout(_HAND_OVER_SECONDS):
                while self._read(sql.notices) and _is_locked(self._file):  # noqa: ASYNC110 - another process's work
                    await asyncio.sleep(_POLL_SECONDS / 2)
        await super().close()


def _connect(file: Path, timeout: float = _BUSY_SECONDS) -> sqlite3.Connection:
    return sqlite3.connect(file, timeout, isolation_level=None, check_same_thread=False)


def _is_locked(file: Path) -> bool:
    try:
        _lock(file, timeout=0).close()
    except FolderInUseError:
        return True
    return False


def _lock(file: Path, timeout: float) -> sqlite3.Connection:
    """Keep a second server out. SQLite's lock works on every system, and ends with the process that holds it."""
    connection = _connect(file.with_suffix(".lock"), timeout)
    try:
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        connection.close()
        raise FolderInUseError(
            "another server is using it. Stop that one, or choose another --data-dir."
        ) from None
    return connection
