from tests.support.api import ok, seat_players

HOUR = 3600


def again(players, match):
    return [player.act(match, "rematch") for player in players][-1]


def test_rematches_keep_a_running_score(api):
    (zoe, sam), first = seat_players(api)
    assert sam.act(first, "resign")["series"] is None
    second = again([sam, zoe], first)
    assert second["series"] == {"played": 1, "wins": [1, 0]}
    assert zoe.act(second, "resign")["series"] == {"played": 2, "wins": [1, 1]}
    third = again([zoe, sam], second)
    assert sam.act(third, "resign")["series"] == {"played": 3, "wins": [2, 1]}
    assert api.read(second)["series"] == {"played": 2, "wins": [1, 1]}


def test_a_bot_keeps_its_wins_and_a_newcomer_has_none(api):
    (zoe,), first = seat_players(api, bots=["rookie"], bot_delay_ms=5000)
    zoe.act(first, "resign")
    assert again([zoe], first)["series"] == {"played": 1, "wins": [0, 1]}

    (zoe, sam), first = seat_players(api)
    zoe.act(first, "resign")
    assert api.new_player().join(zoe.act(first, "rematch"))["series"] == {"played": 1, "wins": [0, 0]}
    assert sam.read(first)["result"]["winners"] == [1]


def test_a_rematch_that_was_called_off_counts_for_nothing(api):
    (zoe, sam), first = seat_players(api)
    sam.act(first, "resign")
    zoe.act(zoe.act(first, "rematch"), "leave")
    assert again([zoe, sam], first)["series"] == {"played": 1, "wins": [1, 0]}


def test_another_evening_starts_a_new_score(hosted):
    (zoe, sam), first = seat_players(hosted.api)
    sam.act(first, "resign")
    hosted.advance(13 * HOUR)
    assert again([zoe, sam], first)["series"] == {"played": 0, "wins": [0, 0]}


def test_asking_again_from_an_earlier_result_keeps_the_score(api):
    (zoe, sam), first = seat_players(api)
    sam.act(first, "resign")
    sam.act(again([zoe, sam], first), "resign")
    third = ok(zoe.request("POST", f"/matches/{first['id']}/rematch?anew=true"))
    assert third["series"] == {"played": 2, "wins": [2, 0]}
