import pytest

from tests.support.api import MILLE_BORNES, SCRAP_RACER, ok, problem, seat_players
from virage_api.domain.matches import lobby
from virage_api.lib.codes import fingerprint


def types(match):
    return [event["type"] for event in match["events"]]


def test_each_game_states_its_seats_bots_and_options(api):
    games = {game["id"]: game for game in ok(api.get("/games"))["items"]}
    assert [(game["min_seats"], game["max_seats"]) for game in games.values()] == [(2, 4), (2, 8), (2, 6)]
    assert games[MILLE_BORNES]["bots"] == ["rookie", "standard", "expert"]
    assert games[SCRAP_RACER]["options_schema"]["properties"]["laps"]["maximum"] == 5
    assert "$ref" not in str(games)


def test_the_creator_has_seat_0_and_bots_the_last(api):
    zoe = api.new_player()
    match = zoe.create(seats=4, bots=["rookie", "expert"])
    assert [(seat["name"], seat["bot"]) for seat in match["seats"]] == [
        ("Zoé", None),
        (None, None),
        (None, "rookie"),
        (None, "expert"),
    ]
    assert (match["status"], match["you"], match["version"], match["view"]) == ("waiting", 0, 1, None)


def test_bots_take_the_seats_asked_for_and_keep_them_in_a_rematch(api):
    zoe, friend = api.new_player(), api.new_player()
    match = zoe.create(seats=4, bots=["rookie", "expert"], bot_seats=[3, 1], options={"first_seat": 2})
    joined = friend.join(match)
    assert (joined["you"], joined["to_act"]) == (2, 2)
    for player in (zoe, friend):
        player.act(match, "resign")
    for table in (joined, zoe.act(match, "rematch")):
        assert [seat["bot"] for seat in table["seats"]] == [None, "expert", None, "rookie"]


@pytest.mark.parametrize("bot_seats", [[], [1], [1, 1], [0, 1], [1, 3], [1, 2, 2]])
def test_each_bot_needs_a_seat_of_its_own_that_is_not_the_hosts(api, bot_seats):
    answer = api.new_player().post(
        "/matches", game=MILLE_BORNES, seats=3, bots=["rookie"] * 2, bot_seats=bot_seats
    )
    assert "bot_seats" in problem(answer, 400, "invalid_request")["detail"]


def test_a_match_starts_when_its_seats_are_full(api):
    match = api.new_player().create(options={"first_seat": 1})
    joined = api.new_player().join(match)
    assert (joined["status"], joined["you"], joined["to_act"]) == ("playing", 1, 1)
    assert len(joined["view"]["hand"]) == 7


def test_joining_twice_gives_the_same_seat_and_changes_nothing(api):
    match, friend = api.new_player().create(seats=3), api.new_player()
    first, again = friend.join(match), friend.act(match, "join")
    assert (again["you"], again["version"]) == (first["you"], first["version"])


def test_twenty_joins_at_once_fill_exactly_the_free_seats(api, pool):
    match = api.new_player().create(seats=4, visibility="public")
    rivals = [api.new_player() for _ in range(20)]
    answers = list(pool.map(lambda rival: rival.post(f"/matches/{match['id']}/join"), rivals))
    assert sorted(answer.json()["you"] for answer in answers if answer.is_success) == [1, 2, 3]
    assert [answer.json()["code"] for answer in answers if not answer.is_success] == ["match_full"] * 17


def test_a_double_start_deals_once(api, pool):
    zoe = api.new_player()
    match = zoe.create(seats=3, bot_delay_ms=5000)
    answers = list(pool.map(lambda _: zoe.post(f"/matches/{match['id']}/start"), range(6)))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    started = zoe.read(match, after=0)
    assert types(started).count("dealt") == 1
    assert [seat["bot"] for seat in started["seats"]] == [None, "standard", "standard"]


def test_only_the_host_starts(api):
    match, friend = api.new_player().create(seats=3), api.new_player()
    problem(friend.post(f"/matches/{match['id']}/start"), 403, "not_seated")
    friend.join(match)
    problem(friend.post(f"/matches/{match['id']}/start"), 403, "not_host")


@pytest.mark.parametrize("code", [None, "", "AAAAAAAA", "é"])
def test_an_unlisted_match_needs_its_code(api, code):
    match = api.new_player().create()
    problem(api.new_player().post(f"/matches/{match['id']}/join", code=code), 403, "bad_invite")


def test_an_invite_code_is_read_as_people_type_it(api):
    match = api.new_player().create()
    code = match["invite_code"]
    typed = f" {code[:4].lower()}\u2013{code[4:6]}-{code[6:]} "
    assert ok(api.get(f"/invites/{typed}"))["match_id"] == match["id"]
    assert api.new_player().act(match, "join", code=typed)["you"] == 1
    assert not set(code) & set("0O1IL")


def test_a_piece_goes_to_the_first_who_asks_and_the_rest_are_dealt(api):
    match, friend = api.new_player().create(pawn="yoshi"), api.new_player()
    problem(
        friend.post(f"/matches/{match['id']}/join", code=match["invite_code"], pawn="yoshi"), 409, "taken"
    )
    mine, theirs = (seat["picks"] for seat in friend.join(match)["seats"])
    assert mine == ["yoshi"]
    assert theirs in (["mario"], ["luigi"], ["peach"])


def test_two_players_each_pick_two_racers(api):
    match = api.new_player().create(SCRAP_RACER, racers=["brawler", "drifter"])
    joined = api.new_player().join(match, racers=["collector"])
    assert joined["seats"][0]["picks"] == ["brawler", "drifter"]
    assert joined["seats"][1]["picks"][0] == "collector"


def test_another_games_piece_is_refused(api):
    match = api.new_player().create(SCRAP_RACER, visibility="public")
    answer = api.new_player().post(f"/matches/{match['id']}/join", pawn="yoshi")
    assert "`racers`" in problem(answer, 400, "invalid_request")["detail"]


def test_a_guest_who_leaves_frees_the_seat_and_a_host_abandons_the_match(api):
    zoe, friend = api.new_player(), api.new_player()
    match = zoe.create(seats=3)
    friend.join(match)
    left = friend.act(match, "leave")
    assert (left["you"], left["invite_code"], left["seats"][1]["name"]) == (None, None, None)
    assert ok(friend.get("/matches", scope="mine"))["items"] == []
    assert zoe.act(match, "leave")["status"] == "abandoned"
    problem(friend.post(f"/matches/{match['id']}/join", code=match["invite_code"]), 409, "wrong_status")
    problem(api.get(f"/invites/{match['invite_code']}"), 404, "not_found")


@pytest.mark.parametrize(("action", "status"), [("leave", "abandoned"), ("resign", "finished")])
def test_the_code_of_an_ended_match_is_found_by_those_who_ask(hosted, action, status):
    api, zoe = hosted.api, hosted.api.new_player()
    match = zoe.create()
    if action == "resign":
        api.new_player().join(match)
    zoe.act(match, action)
    invite = f"/invites/{match['invite_code'].lower()}"
    assert ok(api.get(invite, ended=True))["status"] == status
    hosted.run(hosted.services.archiver.archive_if_ended(match["id"]))
    found = ok(api.get(invite, ended=True))
    assert (found["match_id"], found["status"]) == (match["id"], status)
    problem(api.get(invite), 404, "not_found")
    problem(api.get("/invites/AAAAAAAA", ended=True), 404, "not_found")


def test_a_started_match_cannot_be_left(api):
    (zoe, _), match = seat_players(api)
    problem(zoe.post(f"/matches/{match['id']}/leave"), 409, "wrong_status")


def test_an_unlisted_match_is_listed_to_its_players_alone(api):
    zoe = api.new_player()
    unlisted, public = zoe.create(), zoe.create(visibility="public")
    assert {item["id"] for item in ok(zoe.get("/matches", scope="mine"))["items"]} == {
        unlisted["id"],
        public["id"],
    }
    listed = api.get("/matches", scope="public", limit=100).text
    assert public["id"] in listed
    assert unlisted["id"] not in listed
    assert public["invite_code"] not in listed
    problem(api.get("/matches", scope="mine"), 401, "unauthenticated")


def test_pages_hold_each_unfinished_match_of_a_game_once_while_others_arrive(api):
    zoe = api.new_player()
    wanted = {zoe.create(SCRAP_RACER)["id"] for _ in range(5) if zoe.create(MILLE_BORNES)}
    zoe.act(zoe.create(SCRAP_RACER), "leave")
    pages = [ok(zoe.get("/matches", game=SCRAP_RACER, limit=2))]
    while cursor := pages[-1]["next_cursor"]:
        zoe.create(SCRAP_RACER)
        pages.append(ok(zoe.get("/matches", game=SCRAP_RACER, limit=2, cursor=cursor)))
    assert sorted(item["id"] for page in pages for item in page["items"]) == sorted(wanted)
    assert len(pages) == 3


def test_an_idempotency_key_gives_one_match_even_at_once_or_after_its_end(api, pool):
    zoe = api.new_player()

    def create(player=zoe, seats=2):
        body = {"game": MILLE_BORNES, "seats": seats, "bots": ["rookie"]}
        return player.request("POST", "/matches", json=body, headers={"Idempotency-Key": "1"})

    (match_id,) = set(pool.map(lambda _: ok(create(), 201)["id"], range(6)))
    zoe.act({"id": match_id}, "resign")
    ok(zoe.get(f"/history/{match_id}"))
    assert ok(create(), 201)["status"] == "finished"
    assert ok(create(api.new_player()), 201)["id"] != match_id
    problem(create(seats=3), 409, "key_reused")


@pytest.mark.parametrize(
    ("body", "as_release_1_stored_it"),
    [
        (
            {"game": MILLE_BORNES, "seats": 2, "pawn": "yoshi"},
            "8b276a6cd61cb78b08690ebb1c9b37346c4c348331683c3c6a3b06337f634b68",
        ),
        (
            {"game": SCRAP_RACER, "seats": 3, "bots": ["rookie"]},
            "6a76528ff168bcc34bad89a3a2590242dab941ddb400e4115f3849eeea3b8b60",
        ),
    ],
)
def test_an_idempotency_key_from_before_an_upgrade_gives_its_match(hosted, body, as_release_1_stored_it):
    zoe = hosted.api.new_player()
    match_id = zoe.create(**body)["id"]
    key, value = f"idempotency:{zoe.id}:{fingerprint('1')}", f"{match_id} {as_release_1_stored_it}"
    hosted.run(hosted.services.stores.live.put(key, value.encode(), 60_000))
    headers = {"Idempotency-Key": "1"}
    assert ok(zoe.request("POST", "/matches", headers, json=body), 201)["id"] == match_id
    problem(zoe.request("POST", "/matches", headers, json=body | {"rated": False}), 409, "key_reused")


def test_everyone_who_asks_gets_the_same_rematch_with_a_new_seed(api, pool):
    players, match = seat_players(api, 4, bots=["rookie"], turn_seconds=60, options={"play_out": True})
    problem(players[0].post(f"/matches/{match['id']}/rematch"), 409, "wrong_status")
    for player in players:
        player.act(match, "resign")
    problem(api.new_player().post(f"/matches/{match['id']}/rematch"), 403, "not_seated")
    (again_id,) = set(pool.map(lambda player: player.act(match, "rematch")["id"], players))
    again = players[0].read({"id": again_id})
    assert again["seed_commitment"] != match["seed_commitment"]
    assert [again[key] for key in ("status", "options", "turn_seconds")] == ["playing", match["options"], 60]
    assert [seat["player_id"] for seat in again["seats"]] == [seat["player_id"] for seat in match["seats"]]
    assert players[1].read(match)["rematch_id"] == again_id


def test_a_public_rematch_keeps_its_seats_from_strangers(api):
    (zoe, _), match = seat_players(api, visibility="public")
    again = zoe.act(zoe.act(match, "resign"), "rematch")
    problem(api.new_player().post(f"/matches/{again['id']}/join"), 403, "bad_invite")
    assert (api.read(match)["needs_code"], api.read(again)["needs_code"]) == (False, True)


@pytest.mark.parametrize("visibility", ["unlisted", "public"])
def test_a_link_to_one_unlisted_match_leads_to_no_other(api, visibility):
    (zoe, friend), match = seat_players(api, visibility=visibility)
    again = zoe.act(zoe.act(match, "resign"), "rematch")
    for spectator in (api, api.new_player()):
        assert spectator.read(match)["rematch_id"] == (again["id"] if visibility == "public" else None)
        assert spectator.read(again)["rematch_of"] is None
    for player in (zoe, friend):
        assert (player.read(match)["rematch_id"], player.read(again)["rematch_of"]) == (
            again["id"],
            match["id"],
        )


def offers(player):
    return [(each["id"], each["rematch_of"]) for each in ok(player.get("/matches", scope="offered"))["items"]]


def test_a_rematch_is_offered_until_it_is_answered_or_starts(api):
    players, match = seat_players(api, 4)
    for player in players[:3]:
        player.act(match, "resign")
    again = players[0].act(match, "rematch")
    offer = [(again["id"], match["id"])]
    assert [offers(player) for player in players] == [[], offer, offer, offer]
    players[1].act(players[1].act(match, "rematch"), "leave")
    players[2].act(match, "rematch")
    assert [offers(player) for player in players] == [[], [], [], offer]
    players[0].act(again, "start")
    assert offers(players[3]) == []
    problem(api.get("/matches", scope="offered"), 401, "unauthenticated")


def test_an_offer_is_listed_for_a_day_and_can_be_taken_later(hosted):
    (zoe, friend), match = seat_players(hosted.api)
    zoe.act(zoe.act(match, "resign"), "rematch")
    hosted.advance(86_300)
    assert offers(friend)
    hosted.advance(101)
    assert not offers(friend)
    assert friend.act(match, "rematch")["status"] == "playing"


def test_a_rematch_that_was_called_off_is_followed_by_another(api):
    (zoe, friend), match = seat_players(api)
    called_off = zoe.act(zoe.act(zoe.act(match, "resign"), "rematch"), "leave")
    assert (friend.read(match)["rematch_id"], offers(friend)) == (None, [])
    again = friend.act(match, "rematch")
    assert (again["status"], again["host"]) == ("waiting", 1)
    assert zoe.act(match, "rematch")["id"] == again["id"] != called_off["id"]


def ask_anew(player, match):
    return ok(player.post(f"/matches/{match['id']}/rematch?anew=true"))


def test_a_rematch_that_has_finished_is_followed_by_another_only_if_asked_anew(api):
    (zoe, friend), match = seat_players(api)
    first = zoe.act(zoe.act(match, "resign"), "rematch")
    assert ask_anew(friend, match)["id"] == ask_anew(zoe, match)["id"] == first["id"]
    zoe.act(first, "resign")
    assert zoe.act(match, "rematch")["status"] == "finished"
    second = ask_anew(zoe, match)
    assert (second["status"], friend.read(match)["rematch_id"]) == ("waiting", second["id"])
    assert friend.act(match, "rematch")["id"] == second["id"]


def test_a_player_who_missed_the_rematch_can_offer_another(api):
    (zoe, friend), match = seat_players(api)
    missed = zoe.act(zoe.act(zoe.act(match, "resign"), "rematch"), "start")
    problem(friend.post(f"/matches/{match['id']}/rematch"), 409, "match_full")
    offered = ask_anew(friend, match)
    assert ask_anew(zoe, match)["id"] == offered["id"] != missed["id"]


def test_every_way_to_a_seat_counts_toward_a_players_open_matches(hosted, monkeypatch):
    (zoe, friend), match = seat_players(hosted.api)
    ok(zoe.get(f"/history/{zoe.act(match, 'resign')['id']}"))
    zoe.create()
    monkeypatch.setattr(hosted.services.lobby, "_limited", True)
    monkeypatch.setattr(lobby, "MAX_OPEN_MATCHES", 1)
    problem(zoe.post("/matches", game=MILLE_BORNES, seats=2), 409, "limit_reached")
    problem(zoe.post(f"/matches/{match['id']}/rematch"), 409, "limit_reached")
    again = friend.act(match, "rematch")
    problem(zoe.post(f"/matches/{match['id']}/rematch"), 409, "limit_reached")
    problem(zoe.post(f"/matches/{again['id']}/join", code=again["invite_code"]), 409, "limit_reached")
    assert friend.act(match, "rematch")["id"] == again["id"]
