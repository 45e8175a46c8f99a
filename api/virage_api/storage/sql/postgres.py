"""Connections to PostgreSQL. libpq reads the URL, so one that works with `psql` works here."""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import psycopg
from psycopg import pq
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

CONNECT_SECONDS = 2

# Providers add these for Prisma and for their own statistics.
_FOR_OTHER_CLIENTS = {"pgbouncer", "connection_limit", "pool_timeout", "schema", "supa"}


class _Connection(psycopg.AsyncConnection[Any]):
    """Gives up on a server that has frozen, which PostgreSQL's own `statement_timeout` can't do."""

    patience_seconds: float | None = None

    async def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:  # noqa: ASYNC109
        try:
            return await super().wait(gen, interval, timeout or self.patience_seconds)
        except psycopg.OperationalError:
            if self.info.transaction_status is pq.TransactionStatus.ACTIVE:
                await self.close()
            raise


def postgres_engine(url: str, statement_seconds: int) -> AsyncEngine:
    parameters = _parameters(url)

    async def connect() -> _Connection:
        # No prepared statements: behind PgBouncer, each transaction may get another of the server's connections.
        connection = await _Connection.connect(prepare_threshold=None, **parameters)
        connection.patience_seconds = statement_seconds
        return connection

    engine = create_async_engine(
        "postgresql+psycopg://",
        async_creator=connect,
        pool_size=10,
        pool_timeout=statement_seconds,
        pool_pre_ping=True,
        hide_parameters=True,
        use_native_hstore=False,
    )
    event.listen(engine.sync_engine, "handle_error", _reconnect_after_fail_over)
    return engine


def _parameters(url: str) -> dict[str, Any]:
    address, _, query = url.partition("?")
    parameters: dict[str, Any] = {"connect_timeout": CONNECT_SECONDS, **conninfo_to_dict(address)}
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    settings = []
    for name, value in parse_qsl(query.replace("+", "%2B")):
        if name in known:
            parameters[name] = value
        elif name == "ssl":  # JDBC's spelling
            parameters.setdefault("sslmode", {"true": "require", "false": "disable"}.get(value, value))
        elif name not in _FOR_OTHER_CLIENTS:  # one of the server's settings, such as `search_path`
            settings.append("-c" + f"{name}={value}".replace(" ", "\\ "))
    if settings:
        parameters["options"] = " ".join([parameters.get("options", ""), *settings])
    if parameters.get("sslrootcert") == "system" and (bundle := ssl.get_default_verify_paths().cafile):
        os.environ.setdefault("SSL_CERT_FILE", bundle)  # psycopg's own OpenSSL doesn't know this system's
    if "sslcert" not in parameters and "PGSSLCERT" not in os.environ and _home_is_hidden():
        parameters.setdefault("sslcertmode", "disable")
    return parameters


def _home_is_hidden() -> bool:
    """libpq gives up on TLS if it can't look for a client certificate, as under systemd's `ProtectHome`."""
    try:
        Path("~/.postgresql/postgresql.crt").expanduser().stat()
    except (OSError, RuntimeError) as error:
        return not isinstance(error, FileNotFoundError)
    return False


def _reconnect_after_fail_over(context: ExceptionContext) -> None:
    if isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
        context.is_disconnect = True
