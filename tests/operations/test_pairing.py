"""Half of one set-up is never used with half of another."""

import asyncio

import pytest
import redis
from structlog.testing import capture_logs

from virage_api.settings import Settings
from virage_api.storage.stores import StartError, opened


async def start(*where):
    async with opened(Settings(*where)) as stores:
        await stores.pair()


async def test_replicas_that_start_together_agree(tmp_path, redis_url, postgres_url):
    await asyncio.gather(*(start(tmp_path / name, redis_url, postgres_url) for name in "abc"))
    with capture_logs() as logged:
        await start(tmp_path / "d", redis_url, postgres_url)
    assert logged == []


async def test_replicas_with_a_database_each_are_refused(tmp_path, redis_url):
    await start(tmp_path / "a", redis_url)
    with pytest.raises(StartError, match="This Redis goes with another database"):
        await start(tmp_path / "b", redis_url)


async def test_a_used_folder_takes_neither_store_alone_and_stays_usable(tmp_path, redis_url, postgres_url):
    await start(tmp_path)
    with pytest.raises(StartError, match=r"are in a data folder\. Leave out --redis-url"):
        await start(tmp_path, redis_url)
    with pytest.raises(StartError, match="The data folder goes with another database"):
        await start(tmp_path, None, postgres_url)
    await start(tmp_path)
    await start(tmp_path, redis_url, postgres_url)


async def test_a_deployment_does_not_start_without_its_redis(tmp_path, redis_url, postgres_url):
    await start(tmp_path, redis_url, postgres_url)
    with pytest.raises(StartError, match=r"are in Redis\. Give its --redis-url"):
        await start(tmp_path, None, postgres_url)


async def test_a_redis_that_has_lost_everything_is_taken_with_a_warning(tmp_path, redis_url, postgres_url):
    await start(tmp_path, redis_url, postgres_url)
    with redis.Redis.from_url(redis_url) as client:
        client.flushall()
    with capture_logs() as logged:
        await start(tmp_path, redis_url, postgres_url)
    assert [line["log_level"] for line in logged] == ["warning"]


@pytest.mark.parametrize("name", ["my%20games", "q?x", "é #1"])
async def test_a_folder_of_any_name_holds_everything(tmp_path, name):
    await start(tmp_path / name)
    assert [path.relative_to(tmp_path).parts for path in tmp_path.rglob("*.sqlite3")] == [
        (name, "virage.sqlite3")
    ]
