import pytest

from tests.support.api import ok, problem, seat_players
from tests.support.hosted import Hosted
from tests.support.servers import eventually
from virage_api.domain.friends import repository
from virage_api.lib import presence


@pytest.fixture(scope="module")
def hosted(tmp_path_factory, stores):
    with Hosted(tmp_path_factory.mktemp("hosted"), **stores) as running:
        yield running


def ask(player, other):
    return player.put(f"/players/me/friends/{other.id}")


def block(player, other):
    return player.put(f"/players/me/blocks/{other.id}")


def friends(player, field="status"):
    return {friend["name"]: friend[field] for friend in ok(player.get("/players/me/friends"))["items"]}


def names(player, of):
    return [person["name"] for person in ok(player.get(f"/players/me/{of}"))["items"]]


def test_one_asks_and_the_other_accepts(zoe, sam):
    assert [ok(ask(zoe, sam))["status"] for _ in range(2)] == ["sent", "sent"]
    assert (friends(zoe), friends(sam)) == ({"Sam": "sent"}, {"Zoé": "received"})
    assert ok(ask(sam, zoe))["status"] == "friend"
    assert (friends(zoe), friends(sam)) == ({"Sam": "friend"}, {"Zoé": "friend"})


@pytest.mark.parametrize("accepted", [False, True])
@pytest.mark.parametrize("by_the_asker", [False, True])
def test_either_withdraws_refuses_or_removes(zoe, sam, accepted, by_the_asker):
    ok(ask(zoe, sam))
    if accepted:
        ok(ask(sam, zoe))
    one, other = (zoe, sam) if by_the_asker else (sam, zoe)
    for _ in range(2):
        ok(one.delete(f"/players/me/friends/{other.id}"), 204)
    assert friends(zoe) == friends(sam) == {}


def test_two_who_ask_at_once_are_friends(zoe, sam, pool):
    list(map(ok, pool.map(ask, (zoe, sam), (sam, zoe))))
    assert friends(zoe) == {"Sam": "friend"}


@pytest.mark.parametrize("kind", ["friends", "blocks"])
def test_it_takes_another_player_who_exists(zoe, sam, kind):
    problem(zoe.put(f"/players/me/{kind}/{zoe.id}"), 400, "invalid_request")
    ok(sam.delete("/players/me"), 204)
    problem(zoe.put(f"/players/me/{kind}/{sam.id}"), 404, "not_found")


@pytest.mark.parametrize("kind", ["friends", "blocks"])
def test_a_list_has_pages_and_a_limit(api, zoe, kind, monkeypatch):
    monkeypatch.setattr(repository, f"MAX_{kind.upper()}", 3)
    ids = [api.new_player().id for _ in range(4)]
    answers = [zoe.put(f"/players/me/{kind}/{each}") for each in (*ids, ids[0])]
    assert [answer.is_success for answer in answers] == [True, True, True, False, True]
    problem(answers[3], 409, "limit_reached")
    first = ok(zoe.get(f"/players/me/{kind}", limit=2))
    second = ok(zoe.get(f"/players/me/{kind}", limit=2, cursor=first["next_cursor"]))
    assert sorted(person["id"] for person in first["items"] + second["items"]) == sorted(ids[:3])
    assert second["next_cursor"] is None


def test_only_a_friend_sees_who_is_here(zoe, sam, monkeypatch):
    monkeypatch.setattr(presence, "HERE_MS", 1)
    ok(ask(zoe, sam))
    with sam.news():
        assert friends(zoe, "online") == {"Sam": False}
        ok(ask(sam, zoe))
        assert friends(zoe, "online") == {"Sam": True}
    eventually(lambda: friends(zoe, "online") == {"Sam": False})
    with sam.with_token(scope="play").news():
        assert friends(zoe, "online") == {"Sam": False}


def test_recent_opponents_are_those_who_could_be_asked_the_latest_first(api, zoe):
    others = {name: api.new_player(name) for name in ("Ana", "Ben", "Cy", "Di", "Ed")}
    others["R2"] = api.new_player("R2", automated=True)
    for name in (*others, "Ana"):
        others[name].act(others[name].join(zoe.create()), "resign")
    seat_players(api)
    ok(ask(zoe, others["Cy"]))
    ok(block(zoe, others["Di"]), 204)
    ok(others["Ed"].delete("/players/me"), 204)
    assert names(zoe, "opponents") == ["Ana", "Ben"]


def test_a_blocked_player_is_not_told_and_not_heard(zoe, sam):
    ok(ask(zoe, sam))
    ok(ask(sam, zoe))
    ok(block(zoe, sam), 204)
    assert (friends(sam), names(sam, "blocks"), names(zoe, "blocks")) == ({}, [], ["Sam"])
    assert ok(ask(sam, zoe))["status"] == "sent"
    assert (friends(sam), friends(zoe)) == ({"Zoé": "sent"}, {})
    problem(ask(zoe, sam), 409, "blocked")
    ok(zoe.delete(f"/players/me/blocks/{sam.id}"), 204)
    assert (friends(zoe), names(zoe, "blocks")) == ({}, [])


def test_unblocking_a_friend_who_was_never_blocked_changes_nothing(zoe, sam):
    ok(ask(zoe, sam))
    ok(ask(sam, zoe))
    ok(zoe.delete(f"/players/me/blocks/{sam.id}"), 204)
    assert friends(zoe) == {"Sam": "friend"}
