import pytest

from tests.support.api import MILLE_BORNES, ok, problem, seat_players
from virage_api.domain.matches.edit import MAX_INVITED

DAY = 24 * 3600


@pytest.fixture
def people(api):
    return [api.new_player(name) for name in ("Zoé", "Sam", "Ana")]


def offers(player):
    return [
        (match["id"], match["invited_by"]) for match in ok(player.get("/matches", scope="offered"))["items"]
    ]


def join(player, match, **body):
    return player.post(f"/matches/{match['id']}/join", **body)


def test_an_invited_player_finds_the_match_and_needs_no_code(people):
    zoe, sam, ana = people
    match = zoe.create(invite=[sam.id, sam.id])
    assert match["invited"] == [sam.id]
    assert (offers(sam), offers(ana)) == ([(match["id"], zoe.id)], [])
    assert [(seen["needs_code"], seen["invited"]) for seen in (sam.read(match), ana.read(match))] == [
        (False, []),
        (True, []),
    ]
    problem(join(ana, match), 403, "bad_invite")
    assert ok(join(sam, match))["status"] == "playing"
    assert offers(sam) == []


def test_anyone_seated_invites_while_it_waits(people):
    zoe, sam, ana = people
    match = zoe.create(seats=3)
    path = f"/matches/{match['id']}/invitations"
    problem(sam.post(path, players=[ana.id]), 403, "not_seated")
    sam.join(match)
    invited = ok(sam.post(path, players=[ana.id, zoe.id]))
    assert invited["invited"] == [ana.id]
    assert ok(zoe.post(path, players=[ana.id]))["version"] == invited["version"]
    assert offers(ana) == [(match["id"], sam.id)]
    zoe.act(match, "start")
    assert offers(ana) == []
    problem(zoe.post(path, players=[ana.id]), 409, "wrong_status")


def test_an_invitation_stands_for_days(hosted, people):
    zoe, sam, _ = people
    zoe.create(invite=[sam.id])
    hosted.advance(3 * DAY)
    assert len(offers(sam)) == 1


def test_declining_leaves_the_table_open_for_others(people):
    zoe, sam, ana = people
    match = zoe.create(invite=[sam.id])
    sam.act(match, "decline")
    seen = zoe.read(match)
    assert (seen["status"], seen["invited"], seen["declined"], offers(sam)) == ("waiting", [], [sam.id], [])
    problem(join(sam, match), 403, "bad_invite")
    assert ana.join(match)["status"] == "playing"


def test_a_deleted_player_is_no_longer_awaited(people):
    zoe, sam, _ = people
    match = zoe.create(invite=[sam.id])
    ok(sam.delete("/players/me"), 204)
    assert zoe.read(match)["invited"] == []


def test_a_list_that_names_no_other_player_makes_no_match(people):
    zoe = people[0]
    for invite, cause in [([zoe.id], "your own"), (["nobody"], "nobody"), (["a"] * (MAX_INVITED + 1), "20")]:
        refused = zoe.post("/matches", game=MILLE_BORNES, seats=2, invite=invite)
        assert cause in problem(refused, 400, "invalid_request")["detail"]
    assert ok(zoe.get("/matches"))["items"] == []


def test_a_match_has_only_so_many_invited(api, people):
    zoe, sam, _ = people
    match = zoe.create(invite=[api.new_player().id for _ in range(MAX_INVITED)])
    problem(zoe.post(f"/matches/{match['id']}/invitations", players=[sam.id]), 409, "limit_reached")


@pytest.mark.parametrize("at_creation", [False, True])
def test_a_blocked_player_s_invitation_looks_sent_and_is_never_shown(people, at_creation):
    zoe, sam, _ = people
    ok(sam.put(f"/players/me/blocks/{zoe.id}"), 204)
    match = zoe.create(invite=[sam.id] if at_creation else [])
    zoe.act(match, "invitations", players=[sam.id])
    assert (zoe.read(match)["invited"], offers(sam)) == ([sam.id], [])
    ok(sam.delete("/players/me"), 204)
    assert zoe.read(match)["invited"] == []


def test_it_doesn_t_stand_in_the_way_of_a_friend_s(people):
    zoe, sam, ana = people
    ok(sam.put(f"/players/me/blocks/{zoe.id}"), 204)
    match = ana.join(zoe.create(seats=3, invite=[sam.id]))
    for inviter in (ana, zoe):
        assert inviter.act(match, "invitations", players=[sam.id])["invited"] == [sam.id]
    assert offers(sam) == [(match["id"], ana.id)]


def test_a_block_declines_what_waits_from_that_player_alone(people):
    zoe, sam, ana = people
    unwanted, wanted = (host.create(invite=[sam.id]) for host in (zoe, ana))
    ok(sam.put(f"/players/me/blocks/{zoe.id}"), 204)
    assert (zoe.read(unwanted)["declined"], offers(sam)) == ([sam.id], [(wanted["id"], ana.id)])


def test_an_invitation_needs_a_seat_that_no_bot_has(people):
    refused = people[0].post("/matches", game=MILLE_BORNES, seats=2, bots=["rookie"], invite=[people[1].id])
    assert "`invite`" in problem(refused, 400, "invalid_request")["detail"]


def test_a_blocked_player_s_rematch_is_never_shown(api):
    (zoe, sam), match = seat_players(api)
    sam.act(match, "resign")
    ok(sam.put(f"/players/me/blocks/{zoe.id}"), 204)
    assert zoe.act(match, "rematch")["invited"] == [sam.id]
    assert (offers(sam), sam.read(match)["rematch_id"]) == ([], None)


def test_a_newcomer_to_a_rematch_is_not_led_to_the_match_before(api):
    (zoe, sam), match = seat_players(api)
    sam.act(match, "resign")
    ana, again = api.new_player(), zoe.act(match, "rematch")
    zoe.act(again, "invitations", players=[ana.id])
    assert (ana.read(again)["rematch_of"], sam.read(again)["rematch_of"]) == (None, match["id"])
