from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.api.played import new_archive
from tests.support.hosted import Hosted
from tests.support.servers import RedisServer
from virage_api.domain.accounts.tables import players
from virage_api.domain.history.service import History
from virage_api.domain.ratings.service import Ratings
from virage_api.storage.sql.database import Database

NAMES = {"ana": "Ana", "ben": "Benoît", "cy": "Cy", "di": "Di", "robot": "R2", "p0": "Zoé", "p1": "Yann"}


@pytest.fixture(scope="module", params=["embedded", "redis"])
def hosted(request, tmp_path_factory):
    """A server on each live store in turn."""
    folder = tmp_path_factory.mktemp("hosted")
    if request.param == "embedded":
        with Hosted(folder) as running:
            yield running
    else:
        with RedisServer(folder) as redis, Hosted(folder, redis_url=redis.url) as running:
            yield running


@pytest.fixture
def api(hosted):
    return hosted.api


@pytest.fixture
def zoe(api):
    return api.new_player("Zoé")


@pytest.fixture
def sam(api):
    return api.new_player("Sam")


@pytest.fixture(scope="module", params=["embedded", "deployed"])
def stores(request, tmp_path_factory):
    """The settings of each set-up in turn, for a module that needs PostgreSQL as well as Redis."""
    if request.param == "embedded":
        yield {}
    else:
        with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
            yield {
                "redis_url": redis.url,
                "database_url": request.getfixturevalue("postgres_server").new_database(),
            }


@pytest.fixture
def pool():
    with ThreadPoolExecutor(20) as threads:
        yield threads


@pytest.fixture(scope="session")
def reused_postgres_url(postgres_server):
    """Emptying a database is far quicker than making one."""
    return postgres_server.new_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def any_sql_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'virage.sqlite3'}"
    return request.getfixturevalue("reused_postgres_url")


@pytest.fixture
async def sql_url(any_sql_url):
    """An empty database of each kind."""
    if any_sql_url.startswith("postgresql"):
        async with await psycopg.AsyncConnection.connect(any_sql_url) as connection:
            await connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return any_sql_url


@pytest.fixture
async def database(sql_url):
    database = await Database.open(sql_url)
    rows = [{"id": id_, "name": name, "automated": False, "created_at": 0} for id_, name in NAMES.items()]
    async with database.engine.begin() as connection:
        await connection.execute(players.insert(), rows)
    yield database
    await database.close()


@pytest.fixture
def archive(database):
    return new_archive(database)


@pytest.fixture
def history(database, archive):
    return History(database, archive)


@pytest.fixture
def ratings(database):
    return Ratings(database)


@pytest.fixture
def change_player(database):
    async def change(player_id, **columns):
        async with database.engine.begin() as connection:
            await connection.execute(players.update().where(players.c.id == player_id).values(columns))

    return change
