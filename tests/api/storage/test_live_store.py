"""The contract that every live store meets."""

import asyncio

import pytest
import redis

from tests.support.servers import RedisServer, redis_cluster
from virage_api.lib.problems import StoreUnavailableError
from virage_api.storage.live.embedded_store import EmbeddedStore, EmbeddedStoreBesideServer, FolderInUseError
from virage_api.storage.live.redis_store import RedisStore
from virage_api.storage.live.store import ANY_VERSION, Queue, Stored, Write

HOUR = 3_600_000


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster")) as nodes:
        yield nodes


@pytest.fixture
def cluster_url(cluster):
    for node in cluster:
        with redis.Redis.from_url(node.url) as client:
            client.flushall()
    return cluster[0].url


@pytest.fixture(params=["embedded", "redis_url", "cluster_url"])
def url(request):
    return None if request.param == "embedded" else request.getfixturevalue(request.param)


@pytest.fixture
async def store(url, tmp_path):
    store = await RedisStore.open(url) if url else EmbeddedStore(tmp_path / "live.sqlite3")
    yield store
    await store.close()


def write(match_id="a", version=1, *, by="", due=100, queue=Queue.DEADLINES, created_at=5, **tags):
    table, entry = f"table {version}{by}".encode(), f"entry {version}{by}".encode()
    return Write(
        match_id, version, table, entry, queue, due, created_at, f"match {match_id} {version}", **tags
    )


class Ears:
    def __init__(self):
        self.said = asyncio.Queue()

    def receive(self, notice):
        self.said.put_nowait(notice)

    def resync(self):
        self.said.put_nowait("resync")

    async def next(self):
        return await asyncio.wait_for(self.said.get(), 20)


async def test_a_commit_is_read_back(store):
    assert await store.commit(write())
    assert await store.commit(write(version=2))
    assert await store.read("a") == Stored(2, b"table 2", b"entry 2")
    assert await store.log("a") == [b"entry 1", b"entry 2"]
    assert await store.log("a", after=1) == [b"entry 2"]


async def test_news_is_claimed_by_one_and_falls_due_again_until_it_is_settled(store):
    await store.commit(write(news_at=100))
    await store.commit(write(version=2))
    assert await store.claim_news(99, 200, 10) == []
    assert sorted(await asyncio.gather(*(store.claim_news(100, 200, 10) for _ in range(2)))) == [[], ["a"]]
    await store.settle_news("a", 1, None)
    assert await store.claim_news(200, 300, 10) == ["a"]
    await store.settle_news("a", 2, 500)
    assert [await store.claim_news(now, 600, 10) for now in (499, 500)] == [[], ["a"]]
    await store.settle_news("a", 2, None)
    assert await store.claim_news(HOUR, 0, 10) == []


async def test_news_goes_with_its_match_or_at_any_version(store):
    for match_id in "ab":
        await store.commit(write(match_id, news_at=100))
    await store.remove("a", 5, [])
    await store.settle_news("b", ANY_VERSION, None)
    assert await store.claim_news(HOUR, 0, 10) == []


async def test_an_unknown_match_is_nothing(store):
    assert await store.read("a") is None
    assert await store.log("a") == []


async def test_a_reader_is_not_sent_the_version_that_it_has(store):
    await store.commit(write())
    assert await store.read("a", known_version=1) == Stored(1, b"", b"")


@pytest.mark.parametrize("version", [1, 3])
async def test_a_write_on_the_wrong_version_changes_nothing(store, version):
    await store.commit(write())
    assert not await store.commit(write(version=version, by="x", due=0, add_tags=["t"]))
    assert await store.read("a") == Stored(1, b"table 1", b"entry 1")
    assert await store.tagged("t", 9) == []
    assert await store.claim(Queue.DEADLINES, 99, 200, 9) == []


async def test_one_of_many_rival_writes_wins(store):
    applied = await asyncio.gather(*(store.commit(write(by=f" by {rival}")) for rival in range(20)))
    assert applied.count(True) == 1
    assert await store.log("a") == [f"entry 1 by {applied.index(True)}".encode()]


async def test_writes_and_reads_of_many_matches_at_once_each_get_their_own_answer(store):
    names = [f"m{number}" for number in range(300)]
    applied = await asyncio.gather(
        *(store.commit(write(name, 1 + i % 2, by=name)) for i, name in enumerate(names))
    )
    assert applied == [True, False] * 150
    found = await asyncio.gather(*map(store.read, names))
    assert [stored and stored.body for stored in found] == [
        None if i % 2 else f"table 1{name}".encode() for i, name in enumerate(names)
    ]


async def test_a_deadline_is_claimed_once_and_falls_due_again(store):
    await store.commit(write(due=100))
    assert await store.claim(Queue.DEADLINES, 99, 200, 9) == []
    claims = await asyncio.gather(*(store.claim(Queue.DEADLINES, 100, 200, 9) for _ in range(5)))
    assert sorted(claims) == [[], [], [], [], ["a"]]
    assert await store.claim(Queue.DEADLINES, 200, 300, 9) == ["a"]


async def test_a_claim_takes_no_more_than_its_limit(store):
    await asyncio.gather(*(store.commit(write(f"m{number}")) for number in range(40)))
    first, rest = (
        await store.claim(Queue.DEADLINES, 100, 200, 7),
        await store.claim(Queue.DEADLINES, 100, 200, 99),
    )
    assert (len(first), len({*first, *rest})) == (7, 40)


async def test_the_next_version_replaces_the_deadline(store):
    await store.commit(write(due=100))
    await store.commit(write(version=2, due=500))
    assert await store.claim(Queue.DEADLINES, 499, 900, 9) == []


async def test_the_last_version_moves_a_match_to_the_archive_queue(store):
    await store.commit(write())
    await store.commit(write(version=2, queue=Queue.ARCHIVE))
    assert await store.claim(Queue.DEADLINES, 999, 1000, 9) == []
    assert await store.claim(Queue.ARCHIVE, 999, 1000, 9) == ["a"]


async def test_tags_page_newest_first_even_between_equal_times(store):
    matches = [(number // 3, f"m{number:02}") for number in range(30)]
    for created_at, name in matches:
        await store.commit(write(name, created_at=created_at, add_tags=["t"]))
    first = await store.tagged("t", 4)
    assert first + await store.tagged("t", 99, before=first[-1]) == matches[::-1]


async def test_a_tag_can_be_dropped(store):
    await store.commit(write(add_tags=["kept", "dropped"]))
    await store.commit(write(version=2, drop_tags=["dropped"]))
    assert (await store.tagged("kept", 9), await store.tagged("dropped", 9)) == ([(5, "a")], [])


async def test_a_removed_match_leaves_nothing_and_no_late_write_revives_it(store):
    await store.commit(write(queue=Queue.ARCHIVE, add_tags=["t"]))
    await store.remove("a", 5, ["t"])
    assert not await store.commit(write(version=2))
    assert (await store.read("a"), await store.log("a"), await store.tagged("t", 9)) == (None, [], [])
    assert await store.claim(Queue.ARCHIVE, 999, 1000, 9) == []


async def test_a_value_is_replaced_only_if_asked(store):
    assert await store.put("k", b"first", HOUR, replace=False) is None
    assert await store.put("k", b"second", HOUR, replace=False) == b"first"
    assert await store.put("k", b"third", HOUR) == b"first"
    assert await store.get("k") == b"third"


async def test_one_taker_gets_a_value(store):
    await store.put("k", b"v", HOUR)
    assert [value for value in await asyncio.gather(*(store.take("k") for _ in range(5))) if value] == [b"v"]


async def test_a_backup_can_list_matches_and_values(store):
    await store.commit(write("a"))
    await store.commit(write("b", queue=Queue.ARCHIVE))
    for key in ("kept:1", "kept:2", "other:1"):
        await store.put(key, b"v", HOUR)
    assert await store.match_ids() == ["a", "b"]
    listed = [(key, value, 0 < left_ms <= HOUR) for key, value, left_ms in await store.values("kept:")]
    assert listed == [("kept:1", b"v", True), ("kept:2", b"v", True)]


async def test_values_counters_and_gauges_expire(store):
    await store.put("value", b"v", 1)
    await store.count("counter", 5, 1)
    await store.report("gauge", "dead process", 5, 1)
    await asyncio.sleep(0.02)
    assert await store.get("value") is None
    assert (await store.count("counter", 1, HOUR))[0] == 1
    assert await store.report("gauge", "another", 1, HOUR) == 0


async def test_a_counter_adds_up_within_the_window_of_its_first_use(store):
    await store.count("k", 2, HOUR)
    total, left_ms = await store.count("k", 3, 9 * HOUR)
    assert total == 5
    assert HOUR / 2 < left_ms <= HOUR


async def test_a_gauge_sums_the_other_processes(store):
    for process, amount in [("a", 9), ("b", 2), ("a", 3), ("c", 7), ("c", 0)]:
        await store.report("k", process, amount, HOUR)
    assert await store.report("k", "d", 1, HOUR) == 5


async def test_listeners_hear_of_applied_writes_alone(store):
    ears = Ears()
    listening = asyncio.create_task(store.listen(ears))
    assert await ears.next() == "resync"
    await store.commit(write(version=2))
    await store.commit(write())
    await store.announce("token x")
    assert {await ears.next(), await ears.next()} == {"match a 1", "token x"}
    listening.cancel()


async def test_a_restart_of_redis_is_an_outage_after_which_listeners_read_again(tmp_path):
    with RedisServer(tmp_path) as server:
        store, ears = await RedisStore.open(server.url), Ears()
        listening = asyncio.create_task(store.listen(ears))
        await ears.next()
        await store.commit(write())
        await ears.next()
        server.kill()
        with pytest.raises(StoreUnavailableError):
            await store.commit(write(version=2))
        server.start()
        assert await ears.next() == "resync"
        assert await store.commit(write(version=2))
        listening.cancel()
        await store.close()


async def test_a_data_folder_serves_one_process(tmp_path):
    first = EmbeddedStore(tmp_path / "live.sqlite3")
    with pytest.raises(FolderInUseError):
        EmbeddedStore(tmp_path / "live.sqlite3")
    await first.close()
    await EmbeddedStore(tmp_path / "live.sqlite3").close()


async def test_a_crowd_can_list_its_matches_at_once(store):
    await store.commit(write(add_tags=["mine"]))
    assert await asyncio.gather(*(store.tagged("mine", 5) for _ in range(40))) == [[(5, "a")]] * 40


async def test_a_well_set_up_store_is_ready_and_has_no_risks(store):
    await store.ping()
    assert await store.risks() == []


async def test_the_time_before_the_first_heartbeat_is_an_outage(store):
    (outage,) = await store.heartbeat()
    assert outage.began == 0
    assert (await store.heartbeat())[0] == outage


async def test_a_server_has_heard_of_a_commands_writes_when_the_command_ends(tmp_path):
    server, ears = EmbeddedStore(tmp_path / "live.sqlite3"), Ears()
    listening = asyncio.create_task(server.listen(ears))
    await ears.next()
    command = EmbeddedStoreBesideServer(tmp_path / "live.sqlite3")
    assert not await command.commit(write(version=2))
    assert await command.commit(write())
    await command.announce("token x")
    await command.close()
    assert [ears.said.get_nowait() for _ in range(ears.said.qsize())] == ["match a 1", "token x"]
    assert await server.read("a") == Stored(1, b"table 1", b"entry 1")
    listening.cancel()
    await server.close()


async def test_a_command_keeps_no_server_out(tmp_path):
    command = EmbeddedStoreBesideServer(tmp_path / "live.sqlite3")
    await command.announce("token x")
    await EmbeddedStore(tmp_path / "live.sqlite3").close()
    await command.close()
