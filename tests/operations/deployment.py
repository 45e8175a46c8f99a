"""Two replicas on one Redis and one PostgreSQL."""

from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.relay import Relay
from tests.support.servers import PostgresServer, RedisServer, VirageServer

DEPLOY = Path(__file__).parents[2] / "deploy"


@dataclass
class Deployment:
    redis: RedisServer
    postgres: PostgresServer
    replicas: list[VirageServer]
    standby: RedisServer | None
    address: Relay | None
    """Where the replicas reach Redis, if it has a standby. A hosted Redis moves such an address as it fails over."""


@contextmanager
def deployment(folder, *flags, rate_limit=False, with_standby=False):
    """The replicas start together on an empty database, so both try to migrate it."""
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder / "redis", "--include", DEPLOY / "redis.conf"))
        postgres = stack.enter_context(PostgresServer())
        standby, address, redis_url = None, None, redis.url
        if with_standby:
            standby = stack.enter_context(RedisServer(folder / "standby", "--include", DEPLOY / "redis.conf"))
            address = stack.enter_context(Relay(redis.url))
            redis_url = address.url.replace("http", "redis")
        stores = ["--redis-url", redis_url, "--database-url", postgres.new_database()]
        replicas = [VirageServer(folder / name, *stores, *flags, rate_limit=rate_limit) for name in "ab"]
        for replica in replicas:
            replica.launch()
            stack.callback(replica.stop)
        for replica in replicas:
            replica.wait_until_up()
        yield Deployment(redis, postgres, replicas, standby, address)
