"""How a command works on the stores while servers may be using them, on either set-up."""

import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from virage_api.cli.flags import fail
from virage_api.settings import Settings

if TYPE_CHECKING:
    from virage_api.server.services import Services

T = TypeVar("T")

# As it stops a worker process, asyncio's own loop can print a false warning of an unknown child.
_SERVERS_LOOP = {"use_uvloop": sys.platform != "win32"}


def run_beside_servers(settings: Settings, work: Callable[["Services"], Awaitable[T]]) -> T:
    """Give `work` the services that a server has, so that running servers hear of each change that it makes.

    No background task runs: deadlines, archiving and the outbox are left to the servers. A `ProblemError`, or a fault
    of the stores, ends the command with its cause.
    """
    import sqlite3

    import anyio
    from sqlalchemy.exc import DBAPIError

    from virage_api.lib.logs import cause_of, configure_logs
    from virage_api.lib.problems import ProblemError, StoreUnavailableError
    from virage_api.storage.stores import StartError

    configure_logs("warning")  # to standard error, away from what the command prints
    try:
        return anyio.run(_with_services, settings, work, backend_options=_SERVERS_LOOP)
    except (StoreUnavailableError, DBAPIError, sqlite3.Error) as error:
        fail(f"A store failed, and the command can be run again: {cause_of(error)}")
    except (StartError, ProblemError) as error:
        fail(str(error))


async def _with_services(settings: Settings, work: Callable[["Services"], Awaitable[T]]) -> T:
    from virage_api.lib.clock import now_ms
    from virage_api.server.services import Services
    from virage_api.storage.stores import opened_beside_servers

    async with opened_beside_servers(settings) as stores:
        services = Services(settings, stores, now_ms)
        try:
            return await work(services)
        finally:
            await services.archiver.close()
