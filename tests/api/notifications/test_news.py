import pytest

from tests.support.api import ok, problem, seat_players, step
from tests.support.servers import eventually
from virage_client.api import ApiError, Client, News

GUEST_FIRST = {"first_seat": 1}


def test_it_tells_a_match_from_the_invitation_to_the_end(zoe, sam):
    with sam.news() as news, zoe.news() as hosts_news:
        match = zoe.create(invite=[sam.id], options=GUEST_FIRST)
        assert next(news) == ("invited", match["id"])
        match = sam.act(match, "join")
        assert [next(news), next(news)] == [("started", match["id"]), ("your_turn", match["id"])]
        assert next(hosts_news) == ("started", match["id"])
        zoe.act(match, "reactions", reaction="hello")
        discard = next(move for move in match["legal_moves"] if move["type"] == "discard")
        ok(sam.send(match, discard))
        assert next(hosts_news) == ("your_turn", match["id"])
        zoe.act(match, "resign")
        assert next(news) == next(hosts_news) == ("ended", match["id"])


def test_it_opens_with_what_waits_now(zoe, sam):
    sam.join(zoe.create(options={"first_seat": 0}))
    sam.act(sam.join(zoe.create()), "resign")
    turn, offer = sam.join(zoe.create(options=GUEST_FIRST)), zoe.create(invite=[sam.id])
    with sam.news() as news:
        assert {next(news), next(news)} == {("your_turn", turn["id"]), ("invited", offer["id"])}
        later = zoe.create(invite=[sam.id])
        assert next(news) == ("invited", later["id"])


def test_every_seat_hears_of_each_of_its_turns_once(api):
    players, match = seat_players(api, 3)
    with players[2].news() as news:
        for _ in range(12):
            if match["to_act"] == 2:
                assert next(news) == ("your_turn", match["id"])
            match = step(players, match)
        if match["to_act"] == 2:
            next(news)
        offer = players[0].create(invite=[players[2].id])
        assert next(news) == ("invited", offer["id"])


def test_with_changes_it_tells_whatever_a_home_screen_shows(zoe, sam):
    with sam.news(changes="true") as news:
        assert next(news) == ("changed", None)
        match = sam.create(seats=3)
        assert next(news) == ("changed", match["id"])
        zoe.join(match)
        assert next(news) == ("changed", match["id"])
        offer = zoe.create(invite=[sam.id])
        assert next(news) == ("invited", offer["id"])
        zoe.act(offer, "leave")
        assert next(news) == ("changed", offer["id"])
        ok(zoe.put(f"/players/me/friends/{sam.id}"))
        assert next(news) == ("friends", None)


def test_a_blocked_player_makes_no_news(api, zoe, sam):
    ok(sam.put(f"/players/me/blocks/{zoe.id}"), 204)
    with sam.news(changes="true") as news:
        next(news)
        zoe.create(invite=[sam.id])
        ok(zoe.put(f"/players/me/friends/{sam.id}"))
        welcome = api.new_player().create(invite=[sam.id])
        assert next(news) == ("invited", welcome["id"])


def test_it_takes_a_ticket_and_ends_with_its_token(hosted, zoe):
    problem(hosted.api.get("/players/me/stream"), 401, "unauthenticated")
    with hosted.api.news(ticket=ok(zoe.post("/players/me/tickets"), 201)["ticket"]) as news:
        ok(zoe.delete("/players/me"), 204)
        assert list(news) == []
    eventually(lambda: not hosted.waiters(zoe.id))


async def test_the_python_client_follows_it_until_it_breaks(hosted, zoe, sam):
    offer = zoe.create(invite=[sam.id])
    async with Client(hosted.url, sam.token) as client:
        news = client.news()
        assert await anext(news) == News("invited", offer["id"])
        await client.join(offer["id"])
        assert await anext(news) == News("started", offer["id"])
        ok(sam.delete("/players/me"), 204)
        with pytest.raises(ApiError, match="unreachable"):
            _ = [each async for each in news]
        with pytest.raises(ApiError, match="unauthenticated"):
            await anext(client.news())


@pytest.mark.parametrize("path", ["/players/me/friends/{}", "/players/me/blocks/{}", "/players/me"])
def test_every_way_of_losing_a_friend_is_the_same_news(zoe, sam, path):
    ok(zoe.put(f"/players/me/friends/{sam.id}"))
    ok(sam.put(f"/players/me/friends/{zoe.id}"))
    with sam.news(changes="true") as news:
        next(news)
        ok(zoe.request("PUT" if "blocks" in path else "DELETE", path.format(sam.id)), 204)
        assert next(news) == ("friends", None)


def test_a_change_reads_its_own_match_alone(hosted, zoe, sam, monkeypatch):
    read, find = [], hosted.services.matches.find
    others = [sam.create()["id"] for _ in range(3)]
    with sam.news() as news:
        monkeypatch.setattr(hosted.services.matches, "find", lambda each: read.append(each) or find(each))
        offer = zoe.create(invite=[sam.id])
        assert next(news) == ("invited", offer["id"])
    assert offer["id"] in read
    assert not set(others) & set(read)


def test_after_notices_were_lost_it_tells_what_it_missed_and_nothing_twice(hosted, zoe, sam, monkeypatch):
    async def resync():
        hosted.services.notices.resync()

    told, missed = (sam.join(zoe.create(options={"first_seat": 0})) for _ in range(2))
    with sam.news() as news:
        zoe.act(told, "resign")
        assert next(news) == ("ended", told["id"])
        with monkeypatch.context() as patch:
            patch.setattr(hosted.services.notices, "receive", lambda _: None)
            zoe.act(missed, "resign")
            ok(zoe.get(f"/history/{missed['id']}"))
        hosted.run(resync())
        assert next(news) == ("ended", missed["id"])
        offer = zoe.create(invite=[sam.id])
        assert next(news) == ("invited", offer["id"])
