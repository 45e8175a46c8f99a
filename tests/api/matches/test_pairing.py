from itertools import count

import pytest

from tests.support.api import MILLE_BORNES, SCRAP_RACER, ok, problem

CLOCKS = count(100, 2)


@pytest.fixture
def settings():
    """With a clock of the test's own, so that it meets no other test's tables."""
    return {"game": MILLE_BORNES, "seats": 3, "turn_seconds": next(CLOCKS)}


@pytest.fixture
def people(api):
    return [api.new_player() for _ in range(4)]


def pair(player, settings, **changes):
    return ok(player.post("/pairings", **settings | changes))


def test_strangers_fill_a_table_and_the_next_opens_another(people, settings):
    tables = [pair(player, settings) for player in people]
    assert [(table["you"], table["status"]) for table in tables] == [
        (0, "waiting"),
        (1, "waiting"),
        (2, "playing"),
        (0, "waiting"),
    ]
    assert len({table["id"] for table in tables}) == 2
    assert all(table["paired"] and table["rated"] and table["visibility"] == "public" for table in tables)


def test_asking_again_gives_the_same_seat(people, settings, pool):
    tables = list(pool.map(lambda _: pair(people[0], settings), range(8)))
    assert {(table["id"], table["version"]) for table in tables} == {(tables[0]["id"], 1)}


def test_other_settings_are_another_table(people, settings):
    changes = [{}, {"game": SCRAP_RACER}, {"seats": 4}, {"turn_seconds": settings["turn_seconds"] + 1}]
    assert [
        pair(player, settings, **change)["you"] for player, change in zip(people, changes, strict=True)
    ] == [0] * 4
    problem(people[0].post("/pairings", **settings | {"seats": 9}), 400, "invalid_request")


def test_it_takes_a_plain_public_table_and_no_other(people, settings):
    host, guest, friend, _ = people
    public = settings | {"visibility": "public"}
    for special in (
        {"visibility": "unlisted"},
        {"rated": False},
        {"bots": ["rookie"]},
        {"options": {"first_seat": 0}},
        {"invite": [friend.id]},
    ):
        host.create(**public | special)
    plain = host.create(**public)
    assert pair(guest, settings)["id"] == plain["id"]


@pytest.mark.parametrize("by_the_newcomer", [False, True])
def test_a_block_keeps_two_apart_and_others_take_the_fuller_table(people, settings, by_the_newcomer):
    zoe, sam, ana, ben = people
    first = [pair(player, settings) for player in (zoe, sam)][-1]
    one, other = (ana, sam) if by_the_newcomer else (sam, ana)
    ok(one.put(f"/players/me/blocks/{other.id}"), 204)
    assert pair(ana, settings)["id"] != first["id"]
    assert pair(ben, settings)["id"] == first["id"]


def test_the_table_outlives_its_host_and_anyone_there_may_call_in_bots(people, settings):
    zoe, sam, ana, _ = people
    table = [pair(player, settings, seats=4) for player in (zoe, sam, ana)][-1]
    left = zoe.act(table, "leave")
    assert (left["status"], left["host"], left["you"]) == ("waiting", 1, None)
    assert [seat["bot"] for seat in ana.act(table, "start")["seats"]] == ["standard", None, None, "standard"]


def test_the_last_to_leave_closes_it(people, settings):
    table = pair(people[0], settings)
    assert people[0].act(table, "leave")["status"] == "abandoned"
    assert pair(people[0], settings)["id"] != table["id"]


def test_a_quick_table_that_nobody_is_at_is_passed_over(hosted, people, settings):
    zoe, sam, ana, ben = people
    slow = {"turn_seconds": 3600 + settings["turn_seconds"]}
    left, slow_table = pair(zoe, settings), pair(zoe, settings, **slow)
    hosted.advance(180)
    assert pair(ben, settings, **slow)["id"] == slow_table["id"]
    attended = pair(sam, settings)
    assert attended["id"] != left["id"]
    with sam.socket(attended):
        hosted.advance(180)
        assert pair(ana, settings)["id"] == attended["id"]


def test_a_slow_table_is_passed_over_after_a_day(hosted, people, settings):
    slow = {"turn_seconds": 3600 + settings["turn_seconds"]}
    old = pair(people[0], settings, **slow)
    hosted.advance(25 * 3600)
    assert pair(people[1], settings, **slow)["id"] != old["id"]


def test_a_blocked_player_can_t_take_the_seat_by_hand(people, settings):
    zoe, sam, ana, _ = people
    ok(zoe.put(f"/players/me/blocks/{sam.id}"), 204)
    table = pair(zoe, settings)
    problem(sam.post(f"/matches/{table['id']}/join"), 409, "match_full")
    assert ana.act(table, "join")["you"] == 1


def test_programs_are_paired_only_with_each_other(api, people, settings):
    players = [api.new_player(automated=True), people[0], api.new_player(automated=True)]
    assert [pair(player, settings)["you"] for player in players] == [0, 0, 1]


def test_your_table_is_still_yours_once_you_have_invited_a_friend(people, settings):
    table = pair(people[0], settings)
    people[0].act(table, "invitations", players=[people[1].id])
    assert pair(people[0], settings)["id"] == table["id"]
