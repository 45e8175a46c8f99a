"""No round is doubled or lost, whatever fails and whoever races."""

from itertools import combinations
from random import Random

import pytest

from tests.support.api import Api, ok
from tests.support.hosted import Hosted
from tests.support.league import column, new_league
from tests.support.servers import RedisServer, VirageServer, eventually
from virage_api.domain.competitions import runner, tables
from virage_api.lib.problems import StoreUnavailableError


def assert_whole(league, shown):
    """Each pair met once, and no player was ever put in any other match."""
    played = [table for round_ in shown["rounds"] for table in round_["tables"]]
    met = sorted(sorted(seat["player_id"] for seat in table["seats"]) for table in played)
    assert met == sorted(map(sorted, combinations(league.players, 2)))
    assert column(shown, "player_id") == list(league.players)
    for player in league.players.values():
        own = [table["match_id"] for table in played if player in league.seated_at(table)]
        assert sorted(match["id"] for match in ok(player.get("/history"))["items"]) == sorted(own)
        assert ok(player.get("/matches"))["items"] == []


@pytest.fixture
def deployed(tmp_path, postgres_server):
    with RedisServer(tmp_path / "redis") as redis:
        yield {"redis_url": redis.url, "database_url": postgres_server.new_database()}


def test_two_replicas_that_race_at_every_step_run_one_competition(tmp_path, deployed, pool):
    with Hosted(tmp_path, **deployed) as one, Hosted(tmp_path, **deployed) as two:
        league = new_league(one.api, 0)
        players = [replica.api.new_player() for replica in (one, two) * 3]
        league.players = {player.id: player for player in players}
        list(pool.map(lambda player: ok(league.join(player)), players))
        organisers = [league.organiser.via(replica.api) for replica in (one, two) * 2]
        list(pool.map(lambda organiser: ok(organiser.post(f"{league.path}/start")), organisers))
        for number in range(1, 6):
            shown = league.until(lambda shown, number=number: shown["round"] == number)
            list(pool.map(league.finish_table, shown["rounds"][-1]["tables"]))
            list(
                pool.map(
                    lambda each: each.run(each.services.competition_runner.advance(league.id)), (one, two) * 2
                )
            )
        assert_whole(league, league.until(lambda shown: shown["status"] == "finished"))


@pytest.mark.parametrize("set_up", ["embedded", "deployed"])
def test_it_goes_on_through_kill_9_as_rounds_turn(tmp_path, request, set_up):
    stores = request.getfixturevalue("deployed") if set_up == "deployed" else {}
    flags = [word for name, url in stores.items() for word in (f"--{name.replace('_', '-')}", url)]
    random = Random(set_up)
    with VirageServer(tmp_path, *flags) as server:
        league = new_league(Api.at(server.url), 4)
        league.do("start")
        for number in range(1, 4):
            shown = league.until(lambda shown, number=number: shown["round"] == number)
            for table in shown["rounds"][-1]["tables"]:
                league.finish_table(table)
            for _ in range(random.randrange(number * 3 - 2)):  # to let the turn of the round get some way
                league.read()
            server.kill()
            server.start()
        assert_whole(league, league.until(lambda shown: shown["status"] == "finished"))


def test_a_round_that_was_half_opened_is_hidden_until_the_rest_is(tmp_path, monkeypatch):
    opened = []

    async def open_only_one(*arguments):
        if opened:
            raise StoreUnavailableError
        opened.append(await open_match(*arguments))
        return opened[0]

    open_match = runner.open_match
    with Hosted(tmp_path) as hosted:
        league = new_league(hosted.api, 4)
        monkeypatch.setattr(runner, "open_match", open_only_one)
        assert (league.do("start")["rounds"], len(opened)) == ([], 1)
        monkeypatch.undo()
        hosted.advance(6)
        assert opened[0].match.id in league.until(lambda shown: shown["rounds"])["rounds"][0]["matches"]
        assert_whole(league, league.finish())


def test_a_result_that_could_not_be_stored_is_stored_later(tmp_path, monkeypatch):
    failures = []

    def fail(competition, match):
        failures.append(match.id)
        raise StoreUnavailableError

    with Hosted(tmp_path) as hosted:
        league = new_league(hosted.api, 2)
        (table,) = league.do("start")["rounds"][0]["tables"]
        monkeypatch.setattr(runner.changes, "record", fail)
        league.finish_table(table)
        eventually(lambda: failures)
        monkeypatch.undo()
        assert_whole(league, league.until(lambda shown: hosted.advance(6) or shown["status"] == "finished"))


def test_a_match_that_the_live_store_lost_is_dealt_again(tmp_path, deployed):
    with Hosted(tmp_path, **deployed) as hosted:
        league = new_league(hosted.api, 2)
        (match_id,) = league.do("start")["rounds"][0]["matches"]
        lost = hosted.snapshot({"id": match_id}).match
        hosted.run(hosted.services.stores.live.remove(match_id, lost.created_at, []))
        hosted.advance(runner.RECHECK_MS / 1000)
        assert eventually(lambda: hosted.snapshot({"id": match_id})).match.seed != lost.seed


def test_a_match_is_archived_though_the_database_has_lost_its_competition(tmp_path):
    async def lose_it():
        async with hosted.services.stores.database.engine.begin() as sql:
            for lost in (tables.rounds, tables.entrants, tables.competitions):
                await sql.execute(lost.delete())

    with Hosted(tmp_path) as hosted:
        league = new_league(hosted.api, 2)
        (table,) = league.do("start")["rounds"][0]["tables"]
        hosted.run(lose_it())
        league.finish_table(table)
        eventually(lambda: hosted.snapshot({"id": table["match_id"]}) is None)
        ok(hosted.api.get(f"/history/{table['match_id']}"))
