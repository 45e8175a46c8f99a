import pytest

from tests.support.api import MILLE_BORNES, ok, problem, seat_players


@pytest.fixture
def table(api):
    """A host, a guest and a bot at a public table of four."""
    zoe, sam = api.new_player(), api.new_player()
    return zoe, sam, sam.join(zoe.create(seats=4, bots=["rookie"], visibility="public"))


def free(player, match, seat):
    return player.delete(f"/matches/{match['id']}/seats/{seat}")


def test_the_freed_player_is_told_and_can_t_come_back(api, table):
    zoe, sam, match = table
    assert ok(free(zoe, match, 1))["seats"][1]["player_id"] is None
    seen = sam.read(match, after=match["version"] - 1)
    assert [(event["type"], event["player_id"], event.get("freed")) for event in seen["events"]] == [
        ("joined", sam.id, None),
        ("left", sam.id, True),
    ]
    assert (seen["you"], ok(sam.get("/matches"))["items"]) == (None, [])
    problem(sam.post(f"/matches/{match['id']}/join", code=match["invite_code"]), 403, "forbidden")
    problem(zoe.post(f"/matches/{match['id']}/invitations", players=[sam.id]), 403, "forbidden")
    assert api.new_player().join(match)["you"] == 1


def test_a_bot_s_seat_is_freed_too_and_an_empty_one_stays_so(table):
    zoe, _, match = table
    freed = ok(free(zoe, match, 3))
    assert freed["seats"][3]["bot"] is None
    assert ok(free(zoe, match, 3))["version"] == freed["version"]


def test_only_the_host_frees_another_seat_of_a_waiting_match(api, table):
    zoe, sam, match = table
    problem(free(sam, match, 3), 403, "not_host")
    problem(free(api.new_player(), match, 1), 403, "not_seated")
    problem(free(zoe, match, 0), 400, "invalid_request")
    problem(free(zoe, match, 4), 404, "not_found")
    zoe.act(match, "start")
    problem(free(zoe, match, 1), 409, "wrong_status")


def test_neither_a_rematch_nor_pairing_gives_the_seat_back(api):
    (zoe, sam, ana), match = seat_players(api, 3)
    for player in (sam, ana):
        player.act(match, "resign")
    again = [player.act(match, "rematch") for player in (zoe, sam)][-1]
    ok(free(zoe, again, 1))
    problem(sam.post(f"/matches/{match['id']}/rematch"), 403, "forbidden")

    settings = {"game": MILLE_BORNES, "seats": 3, "turn_seconds": 77}
    table = [ok(player.post("/pairings", **settings)) for player in (zoe, sam)][-1]
    ok(free(zoe, table, 1))
    assert ok(sam.post("/pairings", **settings))["id"] != table["id"]
