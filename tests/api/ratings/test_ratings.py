import asyncio
from random import Random

import pytest
import typer
from openskill.models import PlackettLuce
from sqlalchemy import select
from typer.testing import CliRunner

from tests.api.played import NOON, finished, new_archive
from virage_api.cli.ratings import rebuild_ratings
from virage_api.domain.history.packing import pack
from virage_api.domain.history.tables import seats
from virage_api.domain.ratings.tables import careers
from virage_api.lib.clock import DAY
from virage_api.storage.sql.database import Database
from virage_engine.registry import GAME_IDS

GAME = GAME_IDS[0]


async def leaders(ratings, game=GAME):
    return (await ratings.leaderboard(game, None, 20)).items


async def every_rating(database):
    async with database.engine.connect() as connection:
        return [
            (await connection.execute(select(t).order_by(*t.primary_key))).all() for t in (careers, seats)
        ]


async def rebuild(*flags):
    app = typer.Typer()
    app.command()(rebuild_ratings)
    return await asyncio.to_thread(CliRunner().invoke, app, flags)


def shuffled_matches(count):
    """Among four players, with seats and times in no order."""
    random = Random(0)
    for number in range(count):
        people = random.sample(["ana", "ben", "cy", "di"], random.choice([2, 2, 4]))
        places = dict(zip(people, random.sample(range(1, len(people) + 1), len(people)), strict=True))
        yield finished(f"m{number}", places, at=NOON + random.randrange(5))


async def test_ratings_are_openskills_and_each_game_has_its_own(archive, ratings):
    await archive.store(*finished("a", {"ana": 1, "ben": 2}))
    await archive.store(*finished("b", {"ben": 1, "ana": 2}, at=NOON + DAY))
    model = PlackettLuce()
    ana, ben = model.rate([[model.rating()], [model.rating()]])
    (ben,), (ana,) = model.rate([ben, ana])
    assert [
        (row.rank, row.name, row.mu, row.sigma, row.rating, row.matches) for row in await leaders(ratings)
    ] == [
        (1, "Benoît", ben.mu, ben.sigma, round(1000 + 40 * ben.ordinal()), 2),
        (2, "Ana", ana.mu, ana.sigma, round(1000 + 40 * ana.ordinal()), 2),
    ]
    assert await leaders(ratings, GAME_IDS[1]) == []


async def test_only_matches_between_people_count(archive, ratings):
    await archive.store(*finished("bot", {"ana": 1, "rookie": 2}))
    await archive.store(*finished("mixed", {"ana": 1, "ben": 2, "rookie": 3}))
    await archive.store(*finished("program", {"ana": 1, "robot": 2}))
    stats = (await ratings.statistics("ana", None)).games[0]
    assert (await leaders(ratings), stats.wins, stats.rating) == ([], 3, None)


async def test_everyone_who_resigns_loses_rating(archive, ratings):
    await archive.store(*finished("m", {"ana": 1, "ben": 2, "cy": 3, "di": 4}, resigned=[3, 2, 1]))
    assert [(row.rank, row.rating > 1000) for row in await leaders(ratings)] == [(1, True), *[(2, False)] * 3]


async def test_each_match_counts_once_under_retries_and_rival_archivers(
    database, ratings, sql_url, monkeypatch
):
    matches = list(shuffled_matches(10))
    packed = {table.id: await pack(table, log) for table, log in matches}

    async def already_packed(table, log):  # So that all reach the database together
        return packed[table.id]

    monkeypatch.setattr("virage_api.domain.history.archive.pack", already_packed)
    elsewhere = await Database.open(sql_url)
    rivals = [new_archive(database), new_archive(elsewhere), new_archive(database)]
    await asyncio.gather(*(rival.store(*match) for match in matches for rival in rivals))
    await elsewhere.close()

    for leader in await leaders(ratings):
        expected = sum(table.seat_of(leader.player_id) is not None for table, _ in matches)
        stats = (await ratings.statistics(leader.player_id, None)).games[0]
        chart = (await ratings.chart(leader.player_id, GAME, None, None, 20)).items
        assert leader.matches == stats.matches == len(chart) == expected
        assert 1000 + sum(point.change for point in chart) == chart[0].rating == leader.rating
    assert len(await leaders(ratings)) == 4


async def test_a_rebuild_mends_damage_and_arrives_at_the_very_same_ratings(
    archive, database, sql_url, monkeypatch
):
    monkeypatch.setattr("virage_api.domain.ratings.rebuild._BATCH", 5)
    await asyncio.gather(*(archive.store(*match) for match in shuffled_matches(10)))
    await archive.store(*finished("unrated", {"p0": 1, "rookie": 2}))
    before = await every_rating(database)
    async with database.engine.begin() as connection:
        await connection.execute(careers.update().values(mu=1, sigma=1, rating=9999, rated_matches=7))
        await connection.execute(seats.update().where(seats.c.rating > 0).values(rating=0, rating_change=0))
    run = await rebuild("--database-url", sql_url)
    assert (run.exit_code, run.stdout) == (0, "Rebuilt 4 ratings from 10 rated matches.\n")
    assert await every_rating(database) == before


async def test_a_rebuild_in_the_wrong_folder_says_so_and_creates_nothing(tmp_path):
    run = await rebuild("--data-dir", str(tmp_path))
    assert (run.exit_code, "there is no file" in run.stderr, [*tmp_path.iterdir()]) == (1, True, [])


async def test_equal_ratings_share_a_rank_across_pages(archive, ratings):
    await archive.store(*finished("a", {"ana": 1, "ben": 2}))
    await archive.store(*finished("b", {"cy": 1, "di": 2}))
    listed, cursor = [], None
    for _ in range(4):
        page = await ratings.leaderboard(GAME, cursor, 1)
        listed += [(row.rank, row.player_id) for row in page.items]
        cursor = page.next_cursor
    assert (listed, cursor) == ([(1, "cy"), (1, "ana"), (3, "di"), (3, "ben")], None)


@pytest.mark.parametrize("change", [{"name": None, "deleted_at": NOON}, {"automated": True}])
async def test_deleted_players_and_programs_leave_the_leaderboard(archive, ratings, change_player, change):
    await archive.store(*finished("m", {"ana": 1, "ben": 2}))
    await change_player("ana", **change)
    assert [(row.rank, row.name) for row in await leaders(ratings)] == [(1, "Benoît")]


async def test_the_chart_names_an_unlisted_match_to_its_own_players_only(archive, ratings):
    await archive.store(*finished("open", {"ana": 1, "ben": 2}, public=True))
    await archive.store(*finished("unlisted", {"ana": 1, "ben": 2}, at=NOON + 1))

    async def ids(viewer):
        first = await ratings.chart("ana", GAME, viewer, None, 1)
        second = await ratings.chart("ana", GAME, viewer, first.next_cursor, 1)
        assert second.next_cursor is None
        return [point.match_id for point in first.items + second.items]

    assert await ids(None) == await ids("cy") == [None, "open"]
    assert await ids("ben") == ["unlisted", "open"]
