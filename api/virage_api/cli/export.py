"""`virage export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from virage_api.cli.beside_servers import run_beside_servers
from virage_api.cli.flags import DatabaseUrl, DataDir, RedisUrl, fail
from virage_api.cli.typed_values import read_path, unquoted
from virage_api.lib.spreadsheet import Separator
from virage_api.settings import DEFAULT_DATA_DIR, Settings

if TYPE_CHECKING:
    from virage_api.domain.history.browse import Selection
    from virage_api.server.services import Services


class Format(StrEnum):
    CSV = "csv"
    NDJSON = "ndjson"


def export(
    since: Annotated[
        str | None,
        typer.Option(metavar="DAY", help="Only matches that ended on or after this day in UTC: 2026-05-31."),
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DAY", help="Only those that ended on or before it.")
    ] = None,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="A row a seat, or a record a line. It is ndjson, unless --separator or a .csv file implies csv.",
        ),
    ] = None,
    separator: Annotated[
        Separator | None,
        typer.Option(case_sensitive=False, help="For csv, by default comma. A French Excel needs semicolon."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            parser=read_path,
            metavar="FILE",
            help="A new file, in place of standard output.",
        ),
    ] = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Write every finished match, unlisted ones included, newest first. Servers may keep running."""
    if separator and form is Format.NDJSON:
        raise typer.BadParameter("--separator is only for --format csv.")
    implies_csv = separator is not None or (output is not None and output.suffix.lower() == ".csv")
    as_csv = form is Format.CSV if form else implies_csv
    selection = _selection(since, until)
    damaged: list[str] = []

    async def write(services: "Services") -> None:
        chunks = services.history.export(
            selection, as_csv=as_csv, separator=separator or Separator.COMMA, on_damaged=damaged.append
        )
        with _opened(output) as file:
            async for chunk in chunks:
                file.write(chunk)
            file.flush()

    try:
        run_beside_servers(Settings(data_dir, redis_url, database_url), write)
    except FileExistsError:
        fail(f"{output} exists already. Give the export a name of its own.")
    except BrokenPipeError:  # Its reader has had enough, as `head` does. Typer then ends quietly.
        raise
    except OSError as error:
        fail(f"The export could not be written: {error}")
    if damaged:
        typer.echo(f"These matches are damaged, and were left out: {' '.join(damaged)}", err=True)


def _selection(since: str | None, until: str | None) -> "Selection":
    from msgspec.structs import replace

    from virage_api.domain.history.filters import Filters
    from virage_api.lib.problems import ProblemError

    try:
        filters = Filters(since=since and unquoted(since), until=until and unquoted(until))
        return replace(filters.selection(viewer=None), with_unlisted=True)
    except ProblemError as error:
        raise typer.BadParameter(str(error)) from None


@contextmanager
def _opened(output: Path | None) -> Iterator[BinaryIO]:
    """A file that could not be finished is deleted, so that nobody takes it for whole."""
    if output is None:
        yield sys.stdout.buffer
        return
    file = output.open("xb")
    try:
        with file:
            yield file
    except BaseException:
        output.unlink()
        raise
