"""PostgreSQL as hosting providers offer it: over TLS with a password, and behind PgBouncer."""

import asyncio
import os
import signal
import subprocess

import psycopg
import pytest
from sqlalchemy import exc, text

from tests.support.api import ok, problem, seat_players
from tests.support.hosted import Hosted
from tests.support.requirements import require
from tests.support.servers import PostgresServer, Server
from virage_api.storage.sql.database import Database, is_outage

PASSWORD = "Zk8w/pE7s#1"


@pytest.fixture(scope="module")
def provider():
    """It lets the user `player` in only over TLS, with SCRAM."""
    server = PostgresServer()
    make_certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1"
    files = ["-keyout", "data/server.key", "-out", "data/server.crt"]
    command = [require("openssl"), *make_certificate.split(), *files]
    subprocess.run(command, check=True, capture_output=True, **server.popen_options)
    (server.folder / "data/postgresql.auto.conf").write_text("ssl = on\n")
    rules = "host all virage 127.0.0.1/32 trust\nhostssl all player 127.0.0.1/32 scram-sha-256\n"
    (server.folder / "data/pg_hba.conf").write_text(rules)
    with server:
        with psycopg.connect(server.url("postgres")) as connection:
            connection.execute(f"CREATE USER player SUPERUSER PASSWORD '{PASSWORD}'")
        yield server


async def ask(url, query):
    database = await Database.open(url)
    try:
        async with database.engine.connect() as connection:
            return await connection.scalar(text(query))
    finally:
        await database.close()


async def is_encrypted(provider, parameters):
    url = f"postgresql://player:{PASSWORD}@127.0.0.1:{provider.port}/postgres?{parameters}"
    return await ask(url, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")


@pytest.mark.parametrize(
    "parameters",
    [
        "sslmode=require&channel_binding=require",
        "keepalives=1&keepalives_idle=30&gssencmode=disable&target_session_attrs=read-write&connect_timeout=10",
        "sslmode=require&pgbouncer=true&supa=base-pooler.x",
        "ssl=true",
    ],
)
async def test_a_providers_parameters_are_understood(provider, parameters):
    assert await is_encrypted(provider, parameters)


async def test_the_systems_authorities_decide_under_sslrootcert_system(provider, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    with pytest.raises(exc.OperationalError, match="certificate verify failed"):
        await is_encrypted(provider, "sslrootcert=system")
    monkeypatch.setenv("SSL_CERT_FILE", str(provider.folder / "data/server.crt"))
    assert await is_encrypted(provider, "sslrootcert=system")


async def test_a_home_that_cannot_be_read_does_not_prevent_tls(provider, tmp_path, monkeypatch):
    (tmp_path / "home").symlink_to("home")  # a loop stops root too, which permissions don't
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert await is_encrypted(provider, "sslmode=require")


async def test_other_parameters_are_settings_of_the_session(postgres_url):
    url = f"{postgres_url}?application_name=races&search_path=public,%20other"
    settings = "SELECT current_setting('application_name') || ': ' || current_setting('search_path')"
    assert await ask(url, settings) == "races: public, other"


async def test_a_frozen_server_is_given_up_on(postgres_url):
    database = await Database.open(postgres_url)
    async with database.engine.connect() as connection:
        backend = await connection.scalar(text("SELECT pg_backend_pid()"))
        (await connection.get_raw_connection()).driver_connection.patience_seconds = 0.2
        os.kill(backend, signal.SIGSTOP)
        try:
            with pytest.raises(exc.DBAPIError) as failure:
                await connection.execute(text("SELECT 1"))
        finally:
            os.kill(backend, signal.SIGCONT)
    assert is_outage(failure.value)
    await database.ping()
    await database.close()


async def test_connections_that_a_restart_closed_fail_no_request(postgres_server, postgres_url):
    database = await Database.open(postgres_url)
    await database.ping()
    await asyncio.to_thread(postgres_server.stop)
    await asyncio.to_thread(postgres_server.start)
    async with database.engine.connect() as connection:
        assert await connection.scalar(text("SELECT 1")) == 1
    await database.close()


def test_a_standby_is_not_ready_and_is_left_once_there_is_a_primary(tmp_path, postgres_url):
    with (
        psycopg.connect(postgres_url, autocommit=True) as admin,
        Hosted(tmp_path, database_url=postgres_url) as hosted,
    ):
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET default_transaction_read_only = on")
        hosted.run(hosted.services.stores.database.engine.dispose())
        problem(hosted.api.get("/ready"), 503, "unavailable")
        admin.execute(f"ALTER DATABASE {admin.info.dbname} RESET default_transaction_read_only")
        ok(hosted.api.get("/ready"))


class PgBouncer(Server):
    """In transaction mode, with fewer connections to PostgreSQL than it has clients."""

    def __init__(self, postgres, database):
        super().__init__(postgres.folder)
        self.popen_options = postgres.popen_options
        self.url = f"postgresql://virage@127.0.0.1:{self.port}/{database}"
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=virage\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )

    def command(self):
        return [require("pgbouncer"), "pgbouncer.ini"]

    def answers(self):
        return "process up" in self.log()


def test_matches_are_archived_behind_pgbouncer(tmp_path, postgres_server, postgres_url, pool):
    def play(_):
        players, match = seat_players(hosted.api)
        players[0].act(match, "resign")
        return [item["id"] for item in ok(players[0].get("/history"))["items"]] == [match["id"]]

    bouncer = PgBouncer(postgres_server, postgres_url.rpartition("/")[2])
    with bouncer, Hosted(tmp_path, database_url=bouncer.url) as hosted:
        assert all(pool.map(play, range(12)))
        ok(hosted.api.get("/ready"))
