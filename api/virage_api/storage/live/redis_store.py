"""Live state in Redis, on one server or on a cluster, for any number of processes."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Self, TypeVar

import structlog
from msgspec import msgpack
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError

from virage_api.lib.problems import StoreUnavailableError
from virage_api.storage.live import redis_scripts as scripts
from virage_api.storage.live.batcher import Batcher
from virage_api.storage.live.store import Listener, Queue, Stored, Write

T = TypeVar("T")

PARTITIONS = 16
"""Part of the stored format: a match's keys carry its partition as their hash tag."""
_PREFIXES = [f"virage:1:{{{number}}}:" for number in range(PARTITIONS)]
_VALUES = "virage:1:value:"
_TIME_DIGITS = 15

_TIMEOUT_SECONDS = 2
_QUIET_SECONDS = 5
_RECONNECT_SECONDS = 0.25
_FAILURES = (RedisError, RedisClusterException, OSError)

log = structlog.get_logger()


def _prefix(match_id: str) -> str:
    return _PREFIXES[zlib.crc32(match_id.encode()) % PARTITIONS]


def _sortable(time: int) -> str:
    """Tags are sorted as text, by time and then id, so that a page can start between two equal times."""
    return f"{time:0{_TIME_DIGITS}d}"


async def _or_unavailable(call: Awaitable[T]) -> T:
    try:
        return await call
    except _FAILURES as error:
        raise StoreUnavailableError from error


class RedisStore:
    def __init__(self, client: Redis | RedisCluster, channel: str) -> None:
        self._client: Any = client
        self._clustered = isinstance(client, RedisCluster)
        self._channel = channel
        self._scripts: dict[str, Any] = {}
        self._commits = Batcher(self._commit_all)
        self._reads = Batcher(self._read_all)

    @classmethod
    async def open(cls, url: str) -> Self:
        """Connect to a server, or to the cluster that it belongs to."""
        # No retries: a write that timed out may have been applied, and only its caller knows what to do then.
        options: dict[str, Any] = {
            "socket_timeout": _TIMEOUT_SECONDS,
            "socket_connect_timeout": _TIMEOUT_SECONDS,
            "retry": Retry(NoBackoff(), 0),
        }
        pool = BlockingConnectionPool.from_url(url, max_connections=32, timeout=_TIMEOUT_SECONDS, **options)
        channel = f"virage:1:notices:{pool.connection_kwargs.get('db', 0)}"  # channels span databases
        client = Redis.from_pool(pool)
        if not (await _or_unavailable(client.info("cluster"))).get("cluster_enabled"):
            return cls(client, channel)
        await client.aclose()
        return cls(await _or_unavailable(RedisCluster.from_url(url, **options).initialize()), channel)

    async def _run(self, source: str, keys: Sequence[str], *args: Any) -> Any:
        if source not in self._scripts:
            self._scripts[source] = self._client.register_script(source)
        return await _or_unavailable(self._scripts[source](keys, args))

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
        entries: list[bytes] = await _or_unavailable(
            self._client.lrange(f"{_prefix(match_id)}log:{match_id}", after, -1)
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
        claimed: list[bytes] = []
        for keys in self._partition_keys(queue):
            if len(claimed) < limit:
                claimed += await self._run(scripts.CLAIM, keys, due_by, again_at, limit - len(claimed))
        return [match_id.decode() for match_id in claimed]

    async def match_ids(self) -> list[str]:
        # Deadlines first, so that a match that ends meanwhile is found in the second queue.
        queues = [prefix + queue for prefix in _PREFIXES for queue in (Queue.DEADLINES, Queue.ARCHIVE)]
        return sorted(
            {
                found.decode()
                for key in queues
                for found in await _or_unavailable(self._client.zrange(key, 0, -1))
            }
        )

    async def remove(self, match_id: str, created_at: int, tags: Sequence[str]) -> None:
        names = [f"table:{match_id}", f"log:{match_id}", *Queue, *(f"tag:{tag}" for tag in tags)]
        await self._run(
            scripts.REMOVE, [_prefix(match_id) + name for name in names], match_id, _sortable(created_at)
        )

    async def put(self, key: str, value: bytes, lifetime_ms: int, *, replace: bool = True) -> bytes | None:
        before: bytes | None = await self._run(scripts.PUT, [_VALUES + key], value, lifetime_ms, int(replace))
        return before

    async def get(self, key: str) -> bytes | None:
        value: bytes | None = await _or_unavailable(self._client.get(_VALUES + key))
        return value

    async def take(self, key: str) -> bytes | None:
        value: bytes | None = await _or_unavailable(self._client.getdel(_VALUES + key))
        return value

    async def values(self, prefix: str) -> list[tuple[str, bytes, int]]:
        async def scan() -> list[tuple[str, bytes, int]]:
            keys = {key.decode() async for key in self._client.scan_iter(f"{_VALUES}{prefix}*", count=1000)}
            return [
                (key.removeprefix(_VALUES), await self._client.get(key), await self._client.pttl(key))
                for key in sorted(keys)
            ]

        return [(key, value, left_ms) for key, value, left_ms in await _or_unavailable(scan()) if left_ms > 0]

    async def count(self, key: str, amount: int, window_ms: int) -> tuple[int, int]:
        total, left_ms = await self._run(scripts.COUNT, [_VALUES + key], amount, window_ms)
        return total, left_ms

    async def report(self, key: str, process: str, amount: int, lifetime_ms: int) -> int:
        return int(await self._run(scripts.REPORT, [_VALUES + key], process, amount, lifetime_ms))

    async def announce(self, notice: str) -> None:
        await _or_unavailable(self._client.publish(self._channel, notice))

    async def listen(self, listener: Listener) -> None:
        while True:
            try:
                await self._subscribe(listener)
            except _FAILURES:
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
                    listener.resync()
                pinged = message is None

    async def ping(self) -> None:
        await _or_unavailable(self._client.ping())

    async def close(self) -> None:
        await self._client.aclose()
