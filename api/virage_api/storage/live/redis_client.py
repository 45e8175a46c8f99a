"""Connecting to Redis, and finding out how it is set up."""

from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoPermissionError, RedisClusterException, RedisError, ResponseError

from virage_api.storage.urls import read_url

TIMEOUT_SECONDS = 2
MOST_CONNECTIONS = 32
FAILURES = (RedisError, RedisClusterException, OSError)


async def connect(pasted: str) -> tuple[Redis | RedisCluster, int]:
    """A client of the server, or of the cluster that it belongs to, and the number of its database."""
    url = read_url(pasted) or ""
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise ValueError("it must look like redis://USER:PASSWORD@HOST:PORT, or rediss:// for TLS.")
    if "--tls" in pasted.partition("://")[0].split():  # as in `redis-cli --tls -u redis://...`
        url = url.replace("redis://", "rediss://", 1)
    # No retries: a write that timed out may have been applied, and only its caller knows what to do then.
    options: dict[str, Any] = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "retry": Retry(NoBackoff(), 0),
    }
    pool = BlockingConnectionPool.from_url(
        url, max_connections=MOST_CONNECTIONS, timeout=TIMEOUT_SECONDS, **options
    )
    client = Redis.from_pool(pool)
    if not await _is_in_a_cluster(client):
        return client, pool.connection_kwargs.get("db", 0)
    await client.aclose()
    return await RedisCluster.from_url(url, **options).initialize(), 0


async def _is_in_a_cluster(client: Redis) -> bool:
    try:
        return bool((await client.info("cluster")).get("cluster_enabled"))
    except NoPermissionError:  # an ACL's `-@dangerous` forbids INFO
        pass
    try:
        await client.cluster("SLOTS")
    except ResponseError:
        return False
    return True


async def risks_of(client: Any) -> list[str]:
    """From INFO, since hosted servers forbid CONFIG."""
    try:
        if isinstance(client, RedisCluster):
            servers: list[Any] = [await client.info(target_nodes=node) for node in client.get_primaries()]
        else:
            servers = [await client.info()]
    except ResponseError:
        return ["Redis refuses INFO, so check for yourself: maxmemory-policy noeviction, and appendonly yes"]
    risks = set()
    for server in servers:
        if (policy := server.get("maxmemory_policy", "noeviction")) != "noeviction":
            risks.add(
                f"Redis's eviction policy is {policy}, which deletes data: set maxmemory-policy noeviction"
            )
        if not server.get("aof_enabled", True):
            risks.add(
                "Redis has no persistence but snapshots, if any, so a crash loses moves: set appendonly yes"
            )
    return sorted(risks)
