"""What the screens make of a real server's competitions."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from tests.support.api import SCRAP_RACER, Api, ok
from tests.support.league import League
from virage_client.api import Client, wire
from virage_client.api.competition_models import Competition
from virage_client.features.competitions import live
from virage_client.features.competitions.form import CLOCKS, CompetitionForm, Typed
from virage_client.features.competitions.podium import steps
from virage_client.features.competitions.rounds import in_order_of_interest
from virage_client.features.competitions.sheets import file_name
from virage_client.features.competitions.standings import first_and_own
from virage_client.features.competitions.wording import (
    names_in,
    points_text,
    progress_text,
    round_end_text,
    situation_text,
)
from virage_client.features.home.my_competitions import current_competitions
from virage_client.features.lobby.code_lookup import invitation_route
from virage_client.i18n.texts import Texts

EN, FR = Texts("en"), Texts("fr")


@pytest.fixture
def players(server):
    api = Api.at(server.url)
    return [api.new_player(name) for name in ("Ana", "Ben", "Cleo", "Dan", "Eva", "ANA")]


def seen(league, viewer):
    return wire.read(Competition, league.read(viewer, round="latest"))


def situation(league, viewer):
    return situation_text(seen(league, viewer), viewer.id, EN)


def test_each_player_is_told_what_they_are_waiting_for(players):
    *entrants, late = players
    league = League(entrants[0], entrants, rounds=2)
    assert situation(league, entrants[1]).startswith("You are entered.")
    assert situation(league, late) == ""

    (first,) = league.start().read()["rounds"]
    league.enter(late)
    done, playing = (league.seated_at(table)[0] for table in first["tables"])
    league.finish_table(first["tables"][0], winner=done)
    league.until(lambda now: now["rounds"][0]["tables"][0]["status"] == "finished")
    wait = "The next round opens when one more table has finished."
    assert situation(league, done) == wait
    assert situation(league, playing) == "Your match in round 1 is open."
    assert situation(league, league.players[first["byes"][0]]).endswith(f"and still earn points. {wait}")
    assert situation(league, late) == f"You play from the next round. {wait}"

    ok(late.post(f"{league.path}/withdraw"))
    assert situation(league, late) == "You have withdrawn."
    league.do("end")
    assert situation(league, done) == "You finish 1st, with 1 point."


def test_a_round_shows_the_players_own_table_then_those_still_playing(players):
    league = League(players[0], players).start()
    (shown,) = seen(league, players[0]).rounds
    shown.tables[0] = replace(shown.tables[0], status="finished")
    own = shown.tables[2].seats[0].player_id
    assert [number for number, _ in in_order_of_interest(shown, own)] == [3, 2, 1]


def test_the_podium_shares_a_step_and_leaves_out_those_who_left(players):
    standings = seen(League(players[0], players), players[0]).standings
    placed = [
        replace(each, place=place, played=1)
        for each, place in zip(standings, (1, 1, 3, 4, 5, 6), strict=True)
    ]
    assert steps(placed) == {1: placed[:2], 3: placed[2:3]}
    assert list(steps([placed[0], replace(placed[2], place=2, status="withdrawn")])) == [1]
    assert first_and_own(placed, 2, placed[4].player_id) == [*placed[:2], placed[4]]


def test_an_entrant_who_resembles_the_organiser_is_told_apart(players):
    names = names_in(seen(League(players[0], players[4:]), players[0]), EN)
    assert ["#" in names[players[at].id] for at in (0, 4, 5)] == [True, False, True]


def test_the_start_is_told_in_the_devices_time(players):
    now = datetime.now().astimezone()
    start = datetime.combine(now.date() + timedelta(1), datetime.min.time().replace(hour=19)).astimezone()
    waiting = seen(League(players[0], starts_at=start.isoformat(), name="Coupe d’été: 1/2"), players[0])
    assert progress_text(waiting, now, FR) == "Départ demain à 19:00"
    assert progress_text(waiting, start, EN) == "Starts a day after two have entered"
    assert file_name(waiting) == "virage-coupe-d-été-1-2.csv"


def test_a_round_with_a_limit_says_when_it_ends(players):
    playing = seen(League(players[0], players[:2], turn_seconds=60, round_seconds=86_400).start(), players[0])
    end = datetime.fromisoformat(playing.round_ends_at).astimezone()
    assert round_end_text(playing, end - timedelta(1), EN) == f"Until tomorrow at {end:%H:%M}"
    assert round_end_text(playing, end, EN) == "Bots are finishing it"


async def test_the_server_takes_every_clock_and_limit_that_the_form_offers(server, players):
    form = CompetitionForm.of(SCRAP_RACER, datetime.now().astimezone().date())
    async with Client(server.url, players[0].token) as api:
        for timed in map(form.with_clock, CLOCKS):
            for limit in (timed.round_limits[1], timed.round_limits[-1]):
                made = await api.competitions.create(
                    replace(timed, round_seconds=limit).request(Typed("Cup"))
                )
                assert (made.turn_seconds, made.round_seconds) == (timed.turn_seconds, limit)


def test_points_are_written_as_each_language_does():
    points = (0, 1, 1.5, 10, 2.33)
    assert [points_text(each, EN) for each in points] == [
        "0 points",
        "1 point",
        "1.5 points",
        "10 points",
        "2.33 points",
    ]
    assert [points_text(each, FR) for each in points] == [
        "0 point",
        "1 point",
        "1,5 point",
        "10 points",
        "2,33 points",
    ]


async def test_home_lists_what_is_under_way_with_a_match_to_play_first(server, players):
    me, other, *_ = players
    playing = League(other, [me, other], game=SCRAP_RACER).start()
    organised, called_off, left = League(me), League(me), League(other, players[:4]).start()
    ok(me.post(f"/competitions/{called_off.id}/end"))
    ok(me.post(f"/competitions/{left.id}/withdraw"))
    async with Client(server.url, me.token) as api:
        mine = (await api.competitions.mine()).items
    assert [each.id for each in current_competitions(mine, me.id)] == [playing.id, organised.id]


async def test_a_code_leads_to_its_match_or_its_competition(server, players):
    match, league = players[0].create(), League(players[0])
    async with Client(server.url) as api:
        routes = [
            await invitation_route(api, code) for code in (match["invite_code"], league.code, "NOSUCH22")
        ]
    assert routes == [f"/join/{match['invite_code']}", f"/enter/{league.code}", None]


@asynccontextmanager
async def following(server, competition_id):
    """A queue of each competition that is read, and each error."""
    told = asyncio.Queue()
    async with Client(server.url) as api, asyncio.timeout(30):
        task = asyncio.create_task(
            live.follow_competition(api, competition_id, told.put_nowait, told.put_nowait)
        )
        yield told
        task.cancel()
        await asyncio.wait([task])


async def test_following_reads_only_the_latest_round(server, players, monkeypatch):
    monkeypatch.setattr(live, "BURST_SECONDS", 0)
    league = League(players[0], players[:4]).start()
    async with following(server, league.id) as told:
        assert (await told.get()).round == 1
        await asyncio.to_thread(league.finish_round)
        while (latest := await told.get()).round < 2:
            pass
    assert [each.number for each in latest.rounds] == [2]


async def test_following_stops_at_a_refusal(server):
    errors = []
    async with Client(server.url) as api, asyncio.timeout(30):
        await live.follow_competition(api, "nowhere", pytest.fail, errors.append)
    assert [error.code for error in errors] == ["not_found"]
