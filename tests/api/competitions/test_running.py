"""A competition from its creation to its podium, on each set-up."""

import csv
import io
from datetime import UTC, datetime, timedelta

import pytest

from tests.api.competitions.made_up import CLASSIC
from tests.support.api import SCRAP_RACER, Api, ok, play_out, problem, step
from tests.support.hosted import Hosted
from tests.support.league import column, new_league
from tests.support.push_service import PushService
from tests.support.servers import eventually
from virage_api.domain.competitions import changes
from virage_api.domain.history.export import CSV_COLUMNS

HOUR = 3600


@pytest.fixture(scope="module")
def push_service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def hosted(tmp_path_factory, stores, push_service):
    with Hosted(tmp_path_factory.mktemp("hosted"), push_hosts=(push_service.host,), **stores) as running:
        yield running


def in_hours(hosted, hours):
    return (datetime.fromtimestamp(hosted.now() / 1000, UTC) + timedelta(hours=hours)).isoformat()


def first_table(shown):
    return shown["rounds"][-1]["tables"][0]


def a_discard(moves):
    return next((move for move in moves if move["type"] == "discard"), moves[0])


def match_at(league, table):
    stranger = Api(league.organiser.http)
    return stranger.read({"id": table["match_id"]})


def test_a_round_robin_runs_to_its_end_with_an_organiser_who_only_starts_it(api):
    league = new_league(api, 5, options={"reshuffle": True})
    shown = league.do("start")
    assert (shown["status"], shown["round"], shown["total_rounds"], shown["open"]) == ("playing", 1, 5, False)
    match = match_at(league, first_table(shown))
    assert (match["status"], match["turn_seconds"], match["host"]) == ("playing", HOUR, -1)
    assert (match["competition_id"], match["options"]["reshuffle"]) == (league.id, True)
    player = league.seated_at(first_table(shown))[0]
    assert [each["your_match"] for each in ok(player.get("/competitions"))["items"]] == [match["id"]]

    shown = league.finish()
    assert column(shown, "player_id") == list(league.players)
    assert column(shown, "points") == [5, 4, 3, 2, 1]
    assert (column(shown, "place"), column(shown, "played")) == ([1, 2, 3, 4, 5], [4] * 5)
    assert (shown["ended_early"], shown["your_status"]) == (False, None)


@pytest.mark.parametrize(("game", "size", "entrants"), [(CLASSIC, 4, 7), (SCRAP_RACER, 5, 11)])
def test_a_swiss_runs_at_large_tables_and_with_partners(api, game, size, entrants):
    league = new_league(api, entrants, game=game, table_size=size, format="swiss", rounds=2)
    league.do("start")
    shown = league.finish()
    assert [each["played"] + each["byes"] for each in shown["standings"]] == [2] * entrants


def test_a_match_that_is_played_out_is_rated_and_its_winner_gets_the_point(api):
    league = new_league(api, 2)
    table = first_table(league.do("start"))
    match = play_out(league.seated_at(table), match_at(league, table))
    table = first_table(league.until(lambda shown: shown["status"] == "finished"))
    assert [seat["place"] for seat in table["seats"]] == match["result"]["places"]
    assert (sum(seat["points"] for seat in table["seats"]), table["replay"], match["rated"]) == (
        1,
        True,
        True,
    )
    assert league.seated_at(table)[0].act(match, "rematch")["competition_id"] is None


def test_it_starts_at_its_time_or_else_a_day_after_its_second_entry(hosted, api):
    ready, lonely = (new_league(api, entrants, starts_at=in_hours(hosted, 2)) for entrants in (3, 1))
    hosted.advance(HOUR)
    hosted.run(hosted.services.competition_runner.sweep())
    assert ready.read()["status"] == "waiting"
    hosted.advance(HOUR)
    ready.until(lambda shown: shown["round"] == 1)
    assert lonely.read()["status"] == "waiting"
    lonely.enter(api.new_player("Second"))
    lonely.enter(api.new_player("Third"))
    assert lonely.read()["status"] == "waiting"
    hosted.advance(24 * HOUR)
    assert lonely.until(lambda shown: shown["round"] == 1)["entrants"] == 3


def test_everyone_seated_is_told(hosted, api, push_service):
    league = new_league(api, 2, options={"first_seat": 0})
    phones = {player.id: push_service.subscribe(player) for player in league.players.values()}
    with next(iter(league.players.values())).news() as news:
        table = first_table(league.do("start"))
        assert next(news) == ("started", table["match_id"])
    hosted.advance(3)
    told = [phones[seat["player_id"]].next() for seat in table["seats"]]
    assert [(each["type"], each["title"]) for each in told] == [
        ("your_turn", "Your turn"),
        ("started", "Your next match has started"),
    ]


def test_a_wait_ends_with_the_next_result(hosted, api, pool):
    league = new_league(api)
    shown = league.do("start")
    later = pool.submit(league.read, after=shown["version"], wait=30)
    eventually(lambda: hosted.waiters(league.id))
    league.finish_table(first_table(shown))
    assert sorted(column(later.result(), "points")) == [0, 0, 0, 1]


def test_a_wait_ends_with_a_new_name(hosted, api, pool):
    league = new_league(api, 1)
    later = pool.submit(league.read, after=league.read()["version"], wait=30)
    eventually(lambda: hosted.waiters(league.id))
    ok(next(iter(league.players.values())).request("PATCH", "/players/me", json={"name": "Camille"}))
    assert column(later.result(timeout=20), "name") == ["Camille"]


def test_one_round_or_one_entrant_can_be_asked_for(api):
    league = new_league(api, 3)
    league.do("start")
    whole, player = league.finish(), next(iter(league.players))
    assert league.read(round="latest")["rounds"] == whole["rounds"][2:]
    assert league.read(round=1)["rounds"] == whole["rounds"][:1]
    own = league.read(player=player)["rounds"]
    assert sorted((len(each["matches"]), each["byes"]) for each in own) == [(0, [player]), (1, []), (1, [])]


# What could stall a round


def test_no_shows_at_one_table_earn_nothing_and_hold_nobody_up(hosted, api):
    league = new_league(api, 2, rounds=2, turn_seconds=60)
    league.do("start")
    shown = league.until(lambda shown: hosted.advance(60) or shown["status"] == "finished")
    table = shown["rounds"][0]["tables"][0]
    assert (table["status"], table["replay"], match_at(league, table)["status"]) == (
        "finished",
        False,
        "abandoned",
    )
    assert [seat["forfeited"] for seat in table["seats"]] == [True, True]
    assert (column(shown, "points"), column(shown, "played")) == ([0, 0], [2, 2])


def test_a_no_show_loses_even_if_the_bot_that_stands_in_wins(hosted, api):
    league = new_league(api, 2, turn_seconds=60)
    table = first_table(league.do("start"))
    present, match = league.seated_at(table)[0], match_at(league, table)
    while match["status"] == "playing":
        if match["to_act"] == 0:
            match = step([present], match, choose=a_discard)
        else:
            hosted.advance(60 if not match["seats"][1]["away"] else 2)
            match = present.read(match, after=match["version"], wait=20)
    assert match["result"]["winners"] == [1]
    seats = first_table(league.until(lambda shown: shown["status"] == "finished"))["seats"]
    assert [(seat["place"], seat["points"], seat["forfeited"]) for seat in seats] == [
        (1, 1, False),
        (2, 0, True),
    ]
    rows = csv.DictReader(io.StringIO(api.get(f"{league.path}/export").text))
    assert [(row["place"], row["outcome"], row["result"]) for row in rows] == [
        ("1", "win", "played"),
        ("2", "loss", "forfeit"),
    ]


def test_when_a_rounds_time_is_up_bots_finish_it_and_only_a_no_show_forfeits(hosted, api):
    settings = {"table_size": 3, "options": {"first_seat": 0}, "round_seconds": 2 * HOUR}
    league = new_league(api, 3, **settings)
    shown = league.do("start")
    table = first_table(shown)
    assert datetime.fromisoformat(shown["round_ends_at"]).timestamp() == pytest.approx(
        hosted.now() / 1000 + 2 * HOUR, abs=60
    )
    match = step(league.seated_at(table), match_at(league, table), choose=a_discard)
    hosted.advance(1.8 * HOUR)  # The second seat misses its clock, and the third is left a few minutes.
    match = api.read(match, after=match["version"], wait=20)
    assert match["deadline"] <= shown["round_ends_at"]
    while match["status"] == "playing":
        hosted.advance(HOUR)
        match = api.read(match, after=match["version"], wait=20)
    shown = league.until(lambda shown: shown["status"] == "finished")
    assert [seat["forfeited"] for seat in first_table(shown)["seats"]] == [False, True, False]
    assert match["unrated_reason"] == "out_of_time"
    assert (match["status"], shown["round_ends_at"], sum(column(shown, "points"))) == ("finished", None, 3)


def test_missing_a_good_part_of_a_clock_before_the_time_limit_is_a_no_show_too(hosted, api):
    league = new_league(api, 2, round_seconds=int(1.5 * HOUR))
    league.do("start")
    hosted.advance(HOUR)
    eventually(lambda: hosted.played({"id": first_table(league.read())["match_id"]}))
    shown = league.until(lambda shown: hosted.advance(HOUR) or shown["status"] == "finished")
    assert column(shown, "points") == [0, 0]


@pytest.mark.parametrize("how", ["withdrawn", "removed", "deleted"])
def test_an_entrant_who_goes_loses_their_match_and_is_paired_no_more(api, how):
    league = new_league(api, 4, format="swiss")
    leaver, opponent = league.seated_at(first_table(league.do("start")))
    if how == "withdrawn":
        ok(leaver.post(f"{league.path}/withdraw"))
    elif how == "removed":
        ok(league.organiser.delete(f"{league.path}/entrants/{leaver.id}"))
    else:
        ok(leaver.delete("/players/me"), 204)
    shown = league.until(lambda shown: first_table(shown)["status"] == "finished")
    assert (shown["standings"][0]["player_id"], shown["entrants"]) == (opponent.id, 3)
    shown = league.finish()
    last = shown["standings"][-1]
    assert (last["player_id"], last["status"]) == (leaver.id, "removed" if how == "removed" else "withdrawn")
    assert (last["played"], last["name"] is None) == (1, how == "deleted")


def test_one_who_resigns_at_a_large_table_has_no_match_to_play_while_it_goes_on(api):
    league = new_league(api, 3, table_size=3)
    table = first_table(league.do("start"))
    leaver, stayer, _ = league.seated_at(table)
    leaver.act({"id": table["match_id"]}, "resign")
    assert [ok(each.get(league.path))["your_match"] for each in (leaver, stayer)] == [None, table["match_id"]]


def test_it_ends_when_too_few_are_left_for_a_table(api):
    league = new_league(api, 2, rounds=5)
    ok(league.seated_at(first_table(league.do("start")))[0].post(f"{league.path}/withdraw"))
    shown = league.until(lambda shown: shown["status"] == "finished")
    assert (shown["round"], shown["ended_early"]) == (1, True)


def test_it_outlives_its_organiser_unless_nobody_could_start_it(api):
    playing, waiting = new_league(api, 3), new_league(api, 3)
    playing.do("start")
    for league in (playing, waiting):
        ok(league.organiser.delete("/players/me"), 204)
        league.organiser = api
    assert (waiting.read()["status"], waiting.read()["organiser"]["name"]) == ("finished", None)
    assert column(playing.finish(), "played") == [2, 2, 2]


# Entries


def test_a_swiss_takes_late_entrants_until_its_last_round_and_a_round_robin_none(api, zoe):
    swiss, round_robin = new_league(api, 3, format="swiss", rounds=2), new_league(api)
    swiss.do("start")
    round_robin.do("start")
    problem(round_robin.join(zoe), 409, "wrong_status")
    late = swiss.enter(api.new_player("Late"))
    assert ok(late.get(swiss.path))["your_match"] is None
    swiss.finish_round()
    assert ok(late.get(swiss.path))["your_match"]
    assert "closed" in problem(swiss.join(zoe), 409, "wrong_status")["detail"]


def test_a_code_is_read_as_typed_and_is_shown_only_to_those_who_are_in(api, zoe):
    league = new_league(api, 0)
    typed = f" {league.code[:4].lower()}-{league.code[4:]}"
    found = ok(api.get(f"/competition-invites/{typed}"))
    assert (found["id"], found["invite_code"]) == (league.id, None)
    problem(api.get("/competition-invites/WRONG"), 404, "not_found")
    problem(zoe.post(f"{league.path}/join", code="WRONGé"), 403, "bad_invite")
    assert ok(zoe.post(f"{league.path}/join", code=typed))["invite_code"] == league.code
    assert ok(league.join(zoe))["entrants"] == 1
    assert ok(zoe.post(f"{league.path}/withdraw"))["standings"] == []


def test_one_who_was_removed_stays_out(api):
    league = new_league(api, 0)
    rude = league.enter(api.new_player("Rude"))
    assert ok(league.organiser.delete(f"{league.path}/entrants/{rude.id}"))["standings"] == []
    problem(league.join(rude), 403, "forbidden")
    assert ok(rude.get(league.path))["invite_code"] is None


def test_it_has_a_limit_and_a_minimum_of_entrants(api, zoe, monkeypatch):
    monkeypatch.setattr(changes, "MAX_ENTRANTS", 1)
    league = new_league(api, 1)
    problem(league.join(zoe), 409, "limit_reached")
    assert "needs 2" in problem(league.organiser.post(f"{league.path}/start"), 409, "wrong_status")["detail"]


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * 61}, "the limit is 60"),
        ({"format": "cup"}, "format"),
        ({"table_size": 5}, "table_size"),
        ({"game": CLASSIC, "table_size": 5}, "table_size"),
        ({"turn_seconds": None}, "turn_seconds"),
        ({"rounds": 0}, "rounds"),
        ({"round_seconds": 60}, "round_seconds"),
        ({"options": {"first_seat": 3}}, "first_seat"),
        ({"starts_at": "2020-01-01T00:00:00Z"}, "starts_at"),
        ({"starts_at": "9999-12-31T23:59:59-23:00"}, "starts_at"),
    ],
)
def test_a_bad_setting_is_named(zoe, wrong, named):
    usual = {"name": "League", "game": "mille-bornes", "format": "swiss", "table_size": 2, "turn_seconds": 60}
    assert named in problem(zoe.post("/competitions", **usual | wrong), 400, "invalid_request")["detail"]


def test_ones_own_competitions_come_a_page_at_a_time(api, zoe):
    leagues = [new_league(api, 0) for _ in range(3)]
    for league in leagues:
        ok(league.join(zoe))
    first = ok(zoe.get("/competitions", limit=2))
    second = ok(zoe.get("/competitions", cursor=first["next_cursor"]))
    assert [each["id"] for each in first["items"] + second["items"]] == [
        each.id for each in reversed(leagues)
    ]
    assert second["next_cursor"] is None


# The organiser


def test_only_the_organiser_may_step_in(api):
    league = new_league(api, 2)
    table = first_table(league.do("start"))
    player, other = league.seated_at(table)
    for action in ("start", "end", f"matches/{table['match_id']}/void"):
        problem(player.post(f"{league.path}/{action}"), 403, "not_host")
    problem(player.delete(f"{league.path}/entrants/{other.id}"), 403, "not_host")
    problem(league.organiser.with_token(scope="play").post(f"{league.path}/end"), 403, "forbidden")
    elsewhere = player.create()
    problem(league.organiser.post(f"{league.path}/matches/{elsewhere['id']}/void"), 404, "not_found")


def test_voiding_a_match_in_play_stops_it_and_one_that_has_ended_keeps_its_replay(api):
    league = new_league(api, 4)
    ended, stuck = league.do("start")["rounds"][0]["tables"]
    league.finish_table(ended)
    league.until(lambda shown: first_table(shown)["status"] == "finished")
    assert league.do(f"matches/{stuck['match_id']}/void")["round"] == 2
    assert match_at(league, stuck)["status"] == "abandoned"
    shown = league.do(f"matches/{ended['match_id']}/void")
    assert column(shown, "points") == [0] * 4
    assert [(table["status"], table["replay"]) for table in shown["rounds"][0]["tables"]] == [
        ("void", True),
        ("void", False),
    ]
    ok(api.get(f"/history/{ended['match_id']}/frames"))


def test_ending_early_stops_the_matches_in_play_and_keeps_the_results_so_far(api):
    league = new_league(api, 4)
    league.do("start")
    tables = league.finish_round()["rounds"][-1]["tables"]
    shown = league.do("end")
    assert (shown["status"], shown["ended_early"], column(shown, "points")) == (
        "finished",
        True,
        [1, 1, 0, 0],
    )
    assert [match_at(league, table)["status"] for table in tables] == ["abandoned"] * 2
    problem(
        league.organiser.delete(f"{league.path}/entrants/{column(shown, 'player_id')[0]}"),
        409,
        "wrong_status",
    )


# The CSV


@pytest.mark.parametrize(("separator", "mark"), [("comma", ","), ("semicolon", ";")])
def test_the_csv_has_a_row_a_seat_and_a_bye_and_its_names_stay_text(api, separator, mark):
    names = ["Zoé", "=1+1", "a;@b", "c,-d", 'e"f']
    league = new_league(api, names=names)
    voided = first_table(league.do("start"))["match_id"]
    league.do(f"matches/{voided}/void")
    shown = league.finish()
    answer = api.get(f"{league.path}/export", format="csv", separator=separator)
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"
    assert answer.content.startswith(b"\xef\xbb\xbfround" + mark.encode())
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=mark))
    assert set(rows[0]) >= set(CSV_COLUMNS)
    assert [row["round"] for row in rows] == [str(number) for number in range(1, 6) for _ in names]
    assert [row["result"] for row in rows[:5]].count("void") == 2
    for standing in shown["standings"]:
        own = [row for row in rows if row["player_id"] == standing["player_id"]]
        assert (
            sum(int(row["points"] or 0) for row in own) == standing["points"] == int(own[0]["total_points"])
        )
    assert {"Zoé", "'=1+1", 'e"f'} < {row["name"] for row in rows}
    for read_with in ",;":
        cells = [cell for row in csv.reader(io.StringIO(answer.text), delimiter=read_with) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "@", "-d"))]
