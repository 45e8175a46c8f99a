"""Live state in Redis, on one server or on a cluster, for any number of processes."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Self, TypeVar

import structlog
from msgspec import msgpack
from redis.asyncio import Redis, RedisCluster
from redis.exceptions import ReadOnlyError, ResponseError

from virage_api.lib.logs import warn_of
from virage_api.lib.problems import StoreUnavailableError
from virage_api.storage.live import redis_scripts as scripts
from virage_api.storage.live.batcher import Batcher
from virage_api.storage.live.redis_client import (
    FAILURES,
    MOST_CONNECTIONS,
    TIMEOUT_SECONDS,
    connect,
    risks_of,
)
from virage_api.storage.live.store import (
    HEARTBEAT_KEY,
    MOST_OUTAGES,
    OUTAGE_MS,
    Listener,
    Outage,
    Queue,
    Stored,
    Write,
)

T = TypeVar("T")

PARTITIONS = 16
"""Part of the stored format: a match's keys carry its partition as their hash tag."""
_PREFIXES = [f"virage:1:{{{number}}}:" for number in range(PARTITIONS)]
_VALUES = "virage:1:value:"
_NEWS = "news"
_TIME_DIGITS = 15

_QUIET_SECONDS = 5
_RECONNECT_SECONDS = 0.25

log = structlog.get_logger()


def _prefix(match_id: str) -> str:
    return _PREFIXES[zlib.crc32(match_id.encode()) % PARTITIONS]


def _sortable(time: int) -> str:
    """Tags are sorted as text, by time and then id, so that a page can start between two equal times."""
    return f"{time:0{_TIME_DIGITS}d}"


class RedisStore:
    def __init__(self, client: Redis | RedisCluster, channel: str) -> None:
        self._client: Any = client
        self._clustered = isinstance(client, RedisCluster)
        self._channel = channel
        self._connections = asyncio.Semaphore(MOST_CONNECTIONS)
        self._not_subscribed: Exception | None = None
        self._scripts: dict[str, Any] = {}
        self._commits = Batcher(self._commit_all)
        self._reads = Batcher(self._read_all)

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            client, database = await connect(url)
        except FAILURES as error:
            raise StoreUnavailableError from error
        return cls(client, f"virage:1:notices:{database}")  # channels span databases

    async def _call(self, command: Callable[..., Awaitable[Any]], *args: Any) -> Any:
        try:
            if not self._clustered:
                return await command(*args)
            async with asyncio.timeout(TIMEOUT_SECONDS):  # a cluster's pool raises where a server's waits
                await self._connections.acquire()
            try:
                return await command(*args)
            finally:
                self._connections.release()
        except FAILURES as error:
            # After a fail-over, open connections still lead to the old primary. Redis 6 has no code for it.
            if not self._clustered and (isinstance(error, ReadOnlyError) or "-READONLY" in str(error)):
                with suppress(*FAILURES):
                    await self._client.connection_pool.disconnect()
            raise StoreUnavailableError from error

    async def _run(self, source: str, keys: Sequence[str], *args: Any) -> Any:
        if source not in self._scripts:
            self._scripts[source] = self._client.register_script(source)
        return await self._call(self._scripts[source], keys, args)

    async def _by_slot(
        self,
        items: Sequence[T],
        prefixes: Sequence[str],
        run: Callable[[list[tuple[str, T]]], Awaitable[list[Any]]],
    ) -> list[Any]:
        """Run a script on all the items, or on a cluster once for each partition. Outcomes keep their order."""
        pairs = list(zip(prefixes, items, strict=True))
        if not self._clustered:
            return await run(pairs)
        groups = {prefix: [pair for pair in pairs if pair[0] == prefix] for prefix in set(prefixes)}
        outcomes = dict(zip(groups, map(iter, await asyncio.gather(*map(run, groups.values()))), strict=True))
        return [next(outcomes[prefix]) for prefix in prefixes]

    def _partition_keys(self, name: str) -> list[list[str]]:
        """A key of every partition, in groups that one script may take."""
        keys = [prefix + name for prefix in _PREFIXES]
        return [[key] for key in keys] if self._clustered else [keys]

    async def commit(self, write: Write) -> bool:
        return bool(await self._commits.submit(write))

    async def _commit_all(self, writes: Sequence[Write]) -> list[int]:
        async def run(group: list[tuple[str, Write]]) -> Any:
            heads = [
                (
                    at,
                    w.match_id,
                    w.version,
                    w.queue,
                    w.due,
                    _sortable(w.created_at),
                    w.notice,
                    w.add_tags,
                    w.drop_tags,
                    w.news_at or 0,
                )
                for at, w in group
            ]
            bodies = [body for _, write in group for body in (write.body, write.entry)]
            return await self._run(
                scripts.COMMIT, [group[0][0]], self._channel, msgpack.encode(heads), *bodies
            )

        return await self._by_slot(writes, [_prefix(write.match_id) for write in writes], run)

    async def read(self, match_id: str, known_version: int = 0) -> Stored | None:
        stored = Stored(*await self._reads.submit((match_id, known_version)))
        return stored if stored.version else None

    async def _read_all(self, wanted: Sequence[tuple[str, int]]) -> list[Any]:
        async def run(group: list[tuple[str, tuple[str, int]]]) -> Any:
            return await self._run(
                scripts.READ, [group[0][0]], msgpack.encode([(at, *item) for at, item in group])
            )

        distinct = list(set(wanted))  # every seat of a match asks the same at the same moment
        found = await self._by_slot(distinct, [_prefix(match_id) for match_id, _ in distinct], run)
        by_item = dict(zip(distinct, found, strict=True))
        return [by_item[item] for item in wanted]

    async def log(self, match_id: str, after: int = 0) -> list[bytes]:
        entries: list[bytes] = await self._call(
            self._client.lrange, f"{_prefix(match_id)}log:{match_id}", after, -1
        )
        return entries

    async def tagged(
        self, tag: str, limit: int, before: tuple[int, str] | None = None
    ) -> list[tuple[int, str]]:
        start = "+" if before is None else f"({_sortable(before[0])}{before[1]}"
        groups = self._partition_keys(f"tag:{tag}")
        found = await asyncio.gather(*(self._run(scripts.TAGGED, keys, start, limit) for keys in groups))
        newest = sorted((member.decode() for members in found for member in members), reverse=True)[:limit]
        return [(int(member[:_TIME_DIGITS]), member[_TIME_DIGITS:]) for member in newest]

    async def claim(self, queue: Queue, due_by: int, again_at: int, limit: int) -> list[str]:
        return await self._claim(queue, due_by, again_at, limit)

    async def claim_news(self, due_by: int, again_at: int, limit: int) -> list[str]:
        return await self._claim(_NEWS, due_by, again_at, limit)

    async def settle_news(self, match_id: str, version: int, next_at: int | None) -> None:
        keys = [_prefix(match_id) + name for name in (_NEWS, f"log:{match_id}")]
        await self._run(scripts.SETTLE_NEWS, keys, match_id, version, next_at or 0)

    async def _claim(self, queue: str, due_by: int, again_at: int, limit: int) -> list[str]:
        claimed: list[bytes] = []
        for keys in self._partition_keys(queue):
            if len(claimed) < limit:
                claimed += await self._run(scripts.CLAIM, keys, due_by, again_at, limit - len(claimed))
        return [match_id.decode() for match_id in claimed]

    async def match_ids(self) -> list[str]:
        # By every trace, since Redis may have evicted a queue, or a match's own keys.
        ids = set()
        for key in await self._keys("virage:1:{*}:*"):
            kind, _, match_id = key.partition("}:")[2].partition(":")
            if kind in ("table", "log"):
                ids.add(match_id)
            elif kind in (Queue.DEADLINES, Queue.ARCHIVE):
                ids.update(found.decode() for found in await self._call(self._client.zrange, key, 0, -1))
        return sorted(ids)

    async def _keys(self, pattern: str) -> set[str]:
        async def scan() -> set[str]:
            return {key.decode() async for key in self._client.scan_iter(pattern, count=1000)}

        keys: set[str] = await self._call(scan)
        return keys

    async def remove(self, match_id: str, created_at: int, tags: Sequence[str]) -> None:
        names = [f"table:{match_id}", f"log:{match_id}", *Queue, _NEWS, *(f"tag:{tag}" for tag in tags)]
        await self._run(
            scripts.REMOVE, [_prefix(match_id) + name for name in names], match_id, _sortable(created_at)
        )

    async def put(self, key: str, value: bytes, lifetime_ms: int, *, replace: bool = True) -> bytes | None:
        before: bytes | None = await self._run(scripts.PUT, [_VALUES + key], value, lifetime_ms, int(replace))
        return before

    async def get(self, key: str) -> bytes | None:
        value: bytes | None = await self._call(self._client.get, _VALUES + key)
        return value

    async def take(self, key: str) -> bytes | None:
        value: bytes | None = await self._call(self._client.getdel, _VALUES + key)
        return value

    async def values(self, prefix: str) -> list[tuple[str, bytes, int]]:
        found = [
            (
                key.removeprefix(_VALUES),
                await self._call(self._client.get, key),
                await self._call(self._client.pttl, key),
            )
            for key in sorted(await self._keys(f"{_VALUES}{prefix}*"))
        ]
        return [(key, value, left_ms) for key, value, left_ms in found if left_ms > 0]

    async def count(self, key: str, amount: int, window_ms: int) -> tuple[int, int]:
        total, left_ms = await self._run(scripts.COUNT, [_VALUES + key], amount, window_ms)
        return total, left_ms

    async def report(self, key: str, process: str, amount: int, lifetime_ms: int) -> int:
        return int(await self._run(scripts.REPORT, [_VALUES + key], process, amount, lifetime_ms))

    async def announce(self, notice: str) -> None:
        await self._call(self._client.publish, self._channel, notice)

    async def listen(self, listener: Listener) -> None:
        while True:
            try:
                await self._subscribe(listener)
            except FAILURES as error:
                if isinstance(error, ResponseError):  # the heartbeat tells of a lost connection
                    self._not_subscribed = error
                    warn_of("Redis refuses the subscription that wakes waiting players", error)
                await asyncio.sleep(_RECONNECT_SECONDS)

    async def _subscribe(self, listener: Listener) -> None:
        """Listen until the connection fails. A silent one is pinged, since its peer may have died."""
        async with self._client.pubsub() as subscription:
            await subscription.subscribe(self._channel)
            pinged = False
            while True:
                message = await subscription.get_message(timeout=_QUIET_SECONDS)
                if message is None:
                    if pinged:
                        log.warning("The subscription to Redis went silent")
                        return
                    await subscription.ping()
                elif message["type"] == "message":
                    for notice in message["data"].decode().split("\n"):
                        listener.receive(notice)
                elif message["type"] == "subscribe":
                    self._not_subscribed = None
                    listener.resync()
                pinged = message is None

    async def heartbeat(self) -> list[Outage]:
        if self._clustered:  # any one node may be full or away
            await asyncio.gather(*(self._run(scripts.PROBE, keys) for keys in self._partition_keys("probe")))
        outages = await self._run(
            scripts.HEARTBEAT, [_VALUES + HEARTBEAT_KEY], self._channel, OUTAGE_MS, MOST_OUTAGES
        )
        return [Outage(*outage) for outage in outages]

    async def ping(self) -> None:
        await self.heartbeat()
        if self._not_subscribed:
            raise StoreUnavailableError from self._not_subscribed

    async def risks(self) -> list[str]:
        risks: list[str] = await self._call(risks_of, self._client)
        return risks

    async def close(self) -> None:
        await self._client.aclose()
