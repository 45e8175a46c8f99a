import pytest

from tests.support.api import MILLE_BORNES, ok, problem, seat_players
from tests.support.hosted import Hosted
from tests.support.servers import RedisServer

CLASSIC = "mille-bornes-classic"


def ask(player, match, seat):
    return player.post(f"/matches/{match['id']}/join", code=match["invite_code"], seat=seat)


def occupants(match):
    return [seat["player_id"] for seat in match["seats"]]


def test_a_guest_asks_for_a_seat_and_so_for_a_partner(api, zoe, sam):
    match = sam.join(zoe.create(CLASSIC, 4), seat=2)
    assert (match["you"], match["seats"][2]["team"]) == (2, match["seats"][0]["team"])
    assert api.new_player().join(match)["you"] == 1
    assert api.new_player().join(match, seat=3)["status"] == "playing"


def test_asking_again_changes_nothing_even_once_the_match_has_started(api, zoe, sam):
    first = sam.join(zoe.create(seats=3), seat=2)
    assert sam.join(first, seat=2)["version"] == first["version"]
    started = api.new_player().join(first)
    assert [sam.join(first, seat=2)[key] for key in ("you", "version")] == [2, started["version"]]


@pytest.mark.parametrize("seat", [0, 3])
def test_a_player_s_or_a_bot_s_seat_is_refused_with_those_that_are_empty(zoe, sam, seat):
    match = zoe.create(CLASSIC, 4, bots=["standard"])
    refused = problem(ask(sam, match, seat), 409, "taken")
    assert (refused["reason"], refused["detail"]) == (
        "seat",
        f"Seat {seat} is taken. The empty seats are: 1, 2.",
    )
    assert sam.read(match)["you"] is None


@pytest.mark.parametrize(("seat", "cause"), [(4, "seats 0 to 3"), (-1, ">= 0"), (100, "<= 99"), ("1", "int")])
def test_a_seat_that_the_match_lacks_is_refused(zoe, sam, seat, cause):
    detail = problem(ask(sam, zoe.create(seats=4), seat), 400, "invalid_request")["detail"]
    assert detail.startswith("`seat`")
    assert cause in detail


def test_a_seat_is_no_way_round_the_code_a_full_table_or_a_freed_seat(api, zoe, sam):
    match = zoe.create(seats=3)
    problem(sam.post(f"/matches/{match['id']}/join", seat=1), 403, "bad_invite")
    sam.join(match)
    ok(zoe.delete(f"/matches/{match['id']}/seats/1"))
    problem(ask(sam, match, 2), 403, "forbidden")
    zoe.act(match, "start")
    problem(ask(api.new_player(), match, 1), 409, "match_full")


def test_a_seated_player_moves_with_their_piece_in_one_version_and_needs_no_code(zoe, sam):
    before = sam.join(zoe.create(seats=4), pawn="yoshi")
    moved = sam.act(before, "join", seat=3)
    assert (occupants(moved), moved["seats"][3]["picks"]) == ([zoe.id, None, None, sam.id], ["yoshi"])
    assert [
        (event["version"], event["type"], event["seat"], event["player_id"])
        for event in zoe.read(before, after=before["version"])["events"]
    ] == [(before["version"] + 1, "left", 1, sam.id), (before["version"] + 1, "joined", 3, sam.id)]
    assert [match["id"] for match in ok(sam.get("/matches"))["items"]] == [before["id"]]


def test_a_move_to_a_taken_seat_or_after_the_start_keeps_the_old_one(zoe, sam):
    match = sam.join(zoe.create(seats=3))
    problem(ask(sam, match, 0), 409, "taken")
    zoe.act(match, "start")
    problem(ask(sam, match, 2), 409, "wrong_status")
    assert sam.read(match)["you"] == 1


def test_a_host_who_moves_is_still_the_host(api, zoe, sam):
    match = zoe.join(zoe.create(seats=4), seat=2)
    assert sam.join(match)["you"] == 0
    assert match["host"] == ok(api.get(f"/invites/{match['invite_code']}"))["host"] == 2
    problem(sam.post(f"/matches/{match['id']}/start"), 403, "not_host")
    assert zoe.act(match, "start")["status"] == "playing"


def test_a_socket_follows_its_player_to_the_new_seat(zoe):
    match = zoe.create(seats=3)
    with zoe.socket(match) as socket:
        zoe.join(match, seat=2)
        assert socket.next()["match"]["you"] == 2


def test_of_several_who_ask_two_replicas_for_one_seat_one_gets_it(tmp_path, pool):
    with (
        RedisServer(tmp_path) as redis,
        Hosted(tmp_path, redis_url=redis.url) as one,
        Hosted(tmp_path, redis_url=redis.url) as two,
    ):
        host, mover, *guests = [one.api.new_player() for _ in range(8)]
        match = mover.join(host.create(CLASSIC, 6))
        askers = [each.via((one, two)[n % 2].api) for n, each in enumerate([host, mover, *guests])]
        answers = list(pool.map(lambda player: ask(player, match, 3), askers))
        assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
        [winner] = [player.id for player, answer in zip(askers, answers, strict=True) if answer.is_success]
        seated = occupants(host.read(match))
        assert seated[3] == winner
        assert sorted(filter(None, seated)) == sorted({host.id, mover.id, winner})


def ended_match_of_four(api):
    players, match = seat_players(api, 4, CLASSIC)
    for player in players[::2]:
        player.act(match, "resign")
    return players, match


def test_partners_stay_partners_in_a_rematch_whether_they_ask_for_it_or_join_it(api):
    players, match = ended_match_of_four(api)
    rematch = players[2].act(match, "rematch")
    assert ok(api.get(f"/invites/{rematch['invite_code']}"))["rematch"]
    players[3].act(rematch, "join")
    players[1].act(match, "rematch")
    assert occupants(players[0].join(rematch)) == occupants(match)


def test_a_newcomer_to_a_rematch_takes_the_seat_of_whoever_declined(api):
    players, match = ended_match_of_four(api)
    rematch = players[0].act(match, "rematch")
    players[3].act(rematch, "decline")
    assert api.new_player().join(rematch)["you"] == 3


def test_a_player_whose_old_seat_was_taken_gets_the_one_that_was_left(api):
    players, match = ended_match_of_four(api)
    rematch = players[0].act(match, "rematch")
    players[3].act(rematch, "join", seat=1)
    assert players[1].act(match, "rematch")["you"] == 3


@pytest.mark.parametrize("path", ["/matches", "/pairings"])
def test_five_seats_are_refused_with_the_reason(api, zoe, path):
    game = next(game for game in ok(api.get("/games"))["items"] if game["id"] == CLASSIC)
    refused = problem(zoe.post(path, game=CLASSIC, seats=5), 400, "invalid_request")
    assert refused["detail"] == f"`seats`: Expected one of 2, 3, 4, 6. {game['seat_counts_reason']}"
    assert "without a partner" in refused["detail"]
    assert (
        "partner" not in problem(zoe.post(path, game=MILLE_BORNES, seats=5), 400, "invalid_request")["detail"]
    )
