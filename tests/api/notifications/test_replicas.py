"""Real processes on one Redis and one PostgreSQL."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import MILLE_BORNES, Api, ok
from tests.support.hosted import Hosted
from tests.support.servers import RedisServer, VirageServer, eventually
from virage_api.domain.notifications.outbox import CLAIM_MS

GUEST_FIRST = {"first_seat": 1}


@pytest.fixture(scope="module")
def replicas(tmp_path_factory, postgres_server, service):
    folder = tmp_path_factory.mktemp("replicas")
    with RedisServer(folder) as redis:
        flags = ["--redis-url", redis.url, "--database-url", postgres_server.new_database()]
        flags += ["--push-hosts", service.host]
        with VirageServer(folder / "one", *flags) as one, VirageServer(folder / "two", *flags) as two:
            yield Api.at(one.url), Api.at(two.url)


def test_replicas_agree_on_one_key(replicas, pool):
    assert len(set(pool.map(lambda api: api.get("/push-key").text, replicas * 5))) == 1


def test_each_turn_is_sent_once(replicas, service):
    zoe, sam = replicas[0].new_player(), replicas[1].new_player()
    phone = service.subscribe(sam)
    matches = [sam.via(replicas[n % 2]).join(zoe.create(options=GUEST_FIRST))["id"] for n in range(40)]
    for _ in matches:
        phone.next()
    last = zoe.create(invite=[sam.id])["id"]
    phone.next()
    assert sorted(message["match_id"] for message in phone.messages) == sorted([*matches, last])


def test_a_seat_at_one_replica_s_table_and_its_news_reach_the_other(replicas, service):
    zoe, sam = replicas[0].new_player(), replicas[1].new_player()
    phone, match = service.subscribe(sam), sam.join(zoe.create(seats=3, options=GUEST_FIRST))
    ok(zoe.put(f"/players/me/friends/{sam.id}"))
    ok(sam.put(f"/players/me/friends/{zoe.id}"))
    with sam.socket(match), sam.news() as news:
        eventually(lambda: ok(zoe.get("/players/me/friends"))["items"][0]["online"])
        zoe.act(match, "start")
        assert next(news) == ("started", match["id"])
        later = sam.join(zoe.create(options=GUEST_FIRST))
        assert phone.next()["match_id"] == later["id"]


@pytest.mark.parametrize("seats", [2, 4])
def test_strangers_who_ask_at_once_fill_every_table(replicas, seats):
    players = [replicas[n % 2].new_player() for n in range(24)]
    ready = threading.Barrier(len(players))

    def pair(player):
        ready.wait()
        return ok(player.post("/pairings", game=MILLE_BORNES, seats=seats))["id"]

    with ThreadPoolExecutor(len(players)) as pool:
        assert set(Counter(pool.map(pair, players)).values()) == {seats}
    assert all(len(ok(player.get("/matches"))["items"]) == 1 for player in players)


@pytest.mark.parametrize("deployed", [False, True])
@pytest.mark.parametrize("killed", ["just after the move", "while it posts"])
def test_a_notification_survives_a_kill(request, tmp_path, service, deployed, killed):
    stores = {}
    if deployed:
        stores = {
            "redis_url": request.getfixturevalue("redis_url"),
            "database_url": request.getfixturevalue("postgres_url"),
        }
    flags = [word for name, url in stores.items() for word in (f"--{name.replace('_', '-')}", url)]
    never = threading.Event()
    with VirageServer(tmp_path, *flags, "--push-hosts", service.host) as server:
        zoe, sam = (Api.at(server.url).new_player() for _ in range(2))
        phone = service.subscribe(sam)
        phone.answers = [never] if killed == "while it posts" else []
        match = sam.join(zoe.create(options=GUEST_FIRST))
        if phone.answers:
            eventually(lambda: phone.posts)
            assert zoe.act(match, "reactions", reaction="hello")["version"] == match["version"] + 1
        server.kill()
    with Hosted(tmp_path / "data", push_hosts=(service.host,), **stores) as hosted:
        hosted.advance(CLAIM_MS / 1000)
        assert phone.next()["match_id"] == match["id"]
    assert len(phone.messages) == 1
