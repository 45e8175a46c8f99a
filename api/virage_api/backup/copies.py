"""A backup is the embedded set-up's one SQLite file, whichever set-up it was taken from."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from virage_api.backup import rows
from virage_api.backup.checks import check_backup
from virage_api.backup.errors import MaintenanceError, NotWholeError
from virage_api.backup.live import copy_live, drop_matches
from virage_api.backup.seal import seal
from virage_api.domain.accounts.tables import players
from virage_api.domain.history.tables import archives
from virage_api.settings import Settings
from virage_api.storage.stores import Stores, opened, refuse_if_moved


@dataclass(frozen=True, slots=True)
class Contents:
    players: int
    live_matches: int
    archived_matches: int
    left_out: list[str]
    """The live matches that were damaged."""
    unproven: bool = False
    """It came from a backup that has no checksum."""


async def back_up(source: Settings, file: Path) -> Contents:
    """Servers may be running. The file appears whole or not at all."""
    _require_new(file)
    if not (source.redis_url and source.database_url):
        _require_file(source.sqlite_file)
        refuse_if_moved(source)
    with _scratch(file.parent) as draft, _scratch(file.parent) as frozen:
        if not source.redis_url:  # a running server holds the embedded store's lock
            _snapshot(source.sqlite_file, frozen.sqlite_file)
            source = replace(source, data_dir=frozen.data_dir)
        contents = await _copy(source, draft)
        draft.sqlite_file.chmod(0o600)  # it holds the seeds of matches in play
        seal(draft.sqlite_file)
        draft.sqlite_file.rename(file)
    return contents


async def restore(file: Path, target: Settings, *, allow_damaged_matches: bool = False) -> Contents:
    _require_file(file)
    with _scratch() as source:  # an older backup gets migrated, which must leave the file as it is
        shutil.copyfile(file, source.sqlite_file)
        try:
            sealed = check_backup(source.sqlite_file, allow_damaged_matches=allow_damaged_matches)
        except NotWholeError as error:
            raise MaintenanceError(f"{file} is not a whole backup of Virage: {error}.") from None
        return replace(await _copy(source, target), unproven=not sealed)


async def move(folder: Path, target: Settings) -> Contents:
    """Opening the folder's store fails while its server runs, so no move is left behind."""
    source = Settings(data_dir=folder)
    _require_file(source.sqlite_file)
    contents = await _copy(source, target)
    source.moved_file.write_text(
        "This folder's data was moved to Redis and PostgreSQL, and is out of date.\n"
    )
    return contents


async def _copy(source_settings: Settings, target_settings: Settings) -> Contents:
    async with AsyncExitStack() as stack:
        source = await stack.enter_async_context(opened(source_settings, long_statements=True, create=False))
        await source.check_pairing()
        target = await stack.enter_async_context(opened(target_settings, long_statements=True))
        await _require_empty_target(source, target)
        await target.unpair()  # A server may have started on either while it was empty.
        # In this order, as a match enters the archive before it leaves the live store. And since the rows
        # are committed last, a copy that fails can simply be run again.
        damaged = await copy_live(source.live, target.live)
        await rows.copy_rows(source.database, target.database)
        ended_meanwhile = await rows.archived_among(target.database, await target.live.match_ids())
        await drop_matches(target.live, ended_meanwhile)
        return await _contents(target, damaged)


async def _require_empty_target(source: Stores, target: Stores) -> None:
    if not await rows.is_empty(target.database):
        raise MaintenanceError(
            "The destination's database already has players or history. Give an empty one."
        )
    strangers = set(await target.live.match_ids()) - set(await source.live.match_ids())
    if strangers or await target.live.values("token:"):
        raise MaintenanceError(
            "The destination's live store is, or was, another server's. Give an empty one."
        )


async def _contents(stores: Stores, left_out: list[str]) -> Contents:
    return Contents(
        await rows.count_rows(stores.database, players),
        len(await stores.live.match_ids()),
        await rows.count_rows(stores.database, archives),
        left_out,
    )


@contextmanager
def _scratch(inside: Path | None = None) -> Iterator[Settings]:
    with TemporaryDirectory(prefix=".virage-", dir=inside) as folder:
        yield Settings(data_dir=Path(folder))


def _require_new(file: Path) -> None:
    if not file.parent.is_dir():
        raise MaintenanceError(f"There is no folder at {file.parent}.")
    if file.exists():
        raise MaintenanceError(f"{file} exists already. Give each backup a name of its own.")


def _require_file(file: Path) -> None:
    if not file.is_file():
        raise MaintenanceError(f"There is no file at {file}.")


def _snapshot(file: Path, copy: Path) -> None:
    """Unlike a copy of its bytes, this is whole even while the file is being written."""
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        connection.execute("VACUUM INTO ?", [str(copy)])
