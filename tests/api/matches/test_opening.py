"""Matches that the server opens by itself, with named seats and no host."""

import pytest

from tests.support.api import MILLE_BORNES, ok, play_out, problem
from virage_api.domain.matches.opening import MatchPlan, open_match
from virage_api.domain.matches.stored import Seat, Visibility
from virage_engine.game import SetupError
from virage_engine.registry import get_game

GAME = get_game(MILLE_BORNES)


def plan(*seats, **more):
    return MatchPlan(game=GAME, options=GAME.types.options(), seats=seats, **more)


def opened(hosted, match_plan, match_id=None):
    return {"id": hosted.run(open_match(hosted.services.matches, match_plan, match_id)).match.id}


def test_with_every_seat_named_it_starts_at_once_and_reaches_its_players_history(hosted):
    zoe, sam = hosted.api.new_player(), hosted.api.new_player("Sam")
    seats = Seat(zoe.id, "Zoé"), Seat(sam.id, "Sam"), Seat(bot="rookie")
    match = sam.read(opened(hosted, plan(*seats, bot_delay_ms=0)))
    assert (match["status"], match["host"], match["you"]) == ("playing", -1, 1)
    assert [item["id"] for item in ok(zoe.get("/matches"))["items"]] == [match["id"]]
    play_out([zoe, sam], match)
    assert [item["id"] for item in ok(sam.get("/history"))["items"]] == [match["id"]]
    assert sam.act(match, "rematch")["host"] == 1


def test_opening_one_id_twice_gives_one_match(hosted):
    zoe = hosted.api.new_player()
    first, again = (zoe.read(opened(hosted, plan(Seat(zoe.id, "Zoé"), Seat()), "round1")) for _ in range(2))
    assert (again["id"], again["seed_commitment"], again["version"]) == (
        "round1",
        first["seed_commitment"],
        1,
    )


def test_nobody_can_start_it_and_it_waits_until_its_last_player_leaves(hosted):
    zoe, sam = hosted.api.new_player(), hosted.api.new_player("Sam")
    match = opened(hosted, plan(Seat(zoe.id, "Zoé"), Seat(), Seat(), visibility=Visibility.PUBLIC))
    sam.act(match, "join")
    problem(zoe.post(f"/matches/{match['id']}/start"), 403, "not_host")
    assert [player.act(match, "leave")["status"] for player in (zoe, sam)] == ["waiting", "abandoned"]


@pytest.mark.parametrize(
    ("seats", "named"),
    [
        ([Seat("a")], "seats"),
        ([Seat("a"), Seat("a")], "only one"),
        ([Seat("a"), Seat(bot="genius")], "genius"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(seats, named):
    with pytest.raises(SetupError, match=named):
        plan(*seats)
