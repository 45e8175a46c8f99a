"""No hidden card, seed or token reaches anyone who shouldn't see it."""

import re
from random import Random

import pytest

from tests.engine.kit import kit_of
from tests.engine.mille_bornes.position import position
from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api, ok, problem, seat_players, step
from virage_engine.scrap_racer.components import Bonus


def without_times(text):
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", "", text)


@pytest.mark.parametrize("game", [MILLE_BORNES, SCRAP_RACER])
def test_positions_that_differ_in_hidden_cards_give_the_same_bytes(hosted, game):
    players, match = seat_players(hosted.api, 3, game, visibility="public")
    random = Random(2)
    for _ in range(25):
        match = step(players, match, random.choice)
    match, path = players[match["to_act"]].read(match), f"/matches/{match['id']}"

    def seen_by(viewer):
        snapshot.__init__(snapshot.match, snapshot.last_entry, state)  # to forget what it has encoded
        refused = viewer.send(
            match, {"type": "play_bonus", "card": "nitro"} if game == MILLE_BORNES else {"type": "accept"}
        )
        answers = [
            viewer.get(path, after=0),
            viewer.get("/matches"),
            viewer.get(f"/history/{match['id']}"),
            refused,
        ]
        with viewer.stream(match) as messages:
            return without_times(str(next(messages)) + "".join(answer.text for answer in answers))

    snapshot = hosted.snapshot(match)  # the very one that answers are built from
    state, reshuffle = snapshot.state, kit_of(game).reshuffle
    if game == SCRAP_RACER:  # so early in a race, there may be nothing to hide
        for racer in state.racers:
            racer.hand += (Bonus.NITRO,)
    reshuffle(state, None, random)
    for seat, viewer in [*enumerate(players), (None, hosted.api)]:
        before, original = seen_by(viewer), snapshot.game.copy(state)
        assert any(reshuffle(state, seat, random) or state != original for _ in range(100))
        assert seen_by(viewer) == before


def test_onlookers_see_the_same_whether_or_not_the_victim_holds_the_safety(hosted):
    def watched(victim_holds):
        (attacker, _, third), match = seat_players(hosted.api, 3)
        hosted.rig(match, position("flat_tire km25", victim_holds, "km50"))
        before = attacker.read(match)
        ok(attacker.send(before, {"type": "attack", "card": "flat_tire", "target": 1}))
        views = [viewer.read(match, after=before["version"]) for viewer in (attacker, third, hosted.api)]
        snapshot = hosted.snapshot(match)
        fields = ("to_act", "view", "events", "legal_moves")
        return [
            [view[key] for key in fields] for view in views
        ], snapshot.deadline - snapshot.match.updated_at

    assert watched("puncture_proof") == watched("km100")


def test_a_spectator_gets_no_seat_code_hand_or_seed(hosted):
    _, match = seat_players(hosted.api)
    seed = hosted.snapshot(match).match.seed
    for spectator in (hosted.api, hosted.api.new_player()):
        seen = spectator.read(match, after=0)
        assert [seen["you"], seen["invite_code"], seen["view"]["hand"], seen["seed"]] == [None] * 4
        assert seen["legal_moves"] == []
        assert seed not in str(seen)
    for part in ("", "/frames", "/analysis"):
        problem(hosted.api.get(f"/history/{match['id']}{part}"), 404, "not_found")


def test_no_visible_value_works_as_a_token_or_a_ticket(api):
    (zoe, _), match = seat_players(api)
    ticket = ok(zoe.post("/players/me/tickets"), 201)["ticket"]
    (token,) = ok(zoe.get("/players/me/tokens"))["items"]
    for value in (zoe.id, match["id"], match["invite_code"], match["seed_commitment"], token["id"], ticket):
        problem(Api(api.http, value).get(f"/matches/{match['id']}"), 401, "unauthenticated")
    for value in (zoe.id, zoe.token):
        problem(api.get(f"/matches/{match['id']}/stream", ticket=value), 401, "unauthenticated")
