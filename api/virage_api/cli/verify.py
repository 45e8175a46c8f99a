"""`virage verify`."""

import io
import sys
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from typing import Annotated, Any, BinaryIO

import typer

from virage_api.cli.typed_values import read_path
from virage_engine import verify as proof
from virage_engine.game import Result
from virage_engine.record_files import FileError, read_records

_SLOW_BYTES = 1_000_000


class _Verdict(Enum):
    HOLDS = "holds"
    FAILS = "FAILS"
    UNCHECKED = "NOT CHECKED"


def verify(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="A match's record or an NDJSON export, or - for standard input."
        ),
    ],
) -> None:
    """Check that each match follows from its seed and its moves.

    Exits with 0 if all hold, 1 if one fails, and 2 if a file or a match can't be checked.
    """
    verdicts: Counter[_Verdict] = Counter()
    all_read = True
    for name in files:
        try:
            _check_file(name, verdicts)
        except FileError as error:
            typer.echo(f"{name!r}: {error}" if files[1:] else error, err=True)
            all_read = False
    holding, failing, unchecked = (verdicts[verdict] for verdict in _Verdict)
    if verdicts.total() > 1 and (all_read or files[1:]):
        _say(f"{verdicts.total()} matches: {holding} hold, {failing} fail, {unchecked} not checked.")
    raise typer.Exit(1 if failing else 2 if unchecked or not all_read else 0)


def _check_file(name: str, verdicts: Counter[_Verdict]) -> None:
    before = verdicts.total()
    for line, record in _with_progress(_open(name)):
        verdict, detail = _judge(record)
        verdicts[verdict] += 1
        _say(f"{_title(record, line)} {verdict.value}: {detail}")
    if verdicts.total() == before:
        raise FileError("The file holds no record.")


def _open(name: str) -> BinaryIO:
    try:
        return sys.stdin.buffer if name == "-" else read_path(name).open("rb")
    except OSError as error:
        raise typer.BadParameter(f"{name!r}: {error.strerror}", param_hint="FILE") from None


def _with_progress(file: BinaryIO) -> Iterator[tuple[int, dict[str, Any]]]:
    from rich.console import Console
    from rich.progress import Progress

    size = None
    if file.seekable():
        start = file.tell()
        size = file.seek(0, io.SEEK_END)
        file.seek(start)
    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        console=console,
        transient=console.is_terminal,
        # Verdicts pass above the bar only when both go to the screen.
        redirect_stdout=Console().is_terminal,
        disable=size < _SLOW_BYTES if size is not None else not console.is_terminal,
    ) as progress:
        task = progress.add_task("Replaying", total=size)
        for found in read_records(file):
            yield found
            progress.update(task, completed=file.tell() if size else None)
        progress.update(task, completed=size)


def _judge(record: dict[str, Any]) -> tuple[_Verdict, str]:
    try:
        verified = proof.verify(record)
    except proof.UncheckableError as error:
        return _Verdict.UNCHECKED, str(error)
    except proof.RecordError as error:
        return _Verdict.FAILS, str(error)
    facts = [verified.game, f"{verified.moves} moves"]
    if verified.rounds:
        facts.append(f"{verified.rounds} {'hand' if verified.rounds == 1 else 'hands'} dealt and checked")
    detail = f"{', '.join(facts)}, {_ending(verified.result)}, commitment {record['seed_commitment']}."
    if verified.own_components:
        detail += " Its components (start.box) differ from those that this release ships."
    return _Verdict.HOLDS, detail


def _ending(result: Result | None) -> str:
    if result is None:
        return "abandoned"
    seats = "seat" if len(result.winners) == 1 else "seats"
    return f"won by {seats} {' and '.join(map(str, result.winners))} ({result.reason})"


def _title(record: dict[str, Any], line: int) -> str:
    match_id = record.get("id")
    title = f"Match {match_id:.64}" if isinstance(match_id, str) else "The match"
    return title if line == 1 else f"{title} (line {line})"


def _say(text: str) -> None:
    """Print a line that may quote a stranger's file, which must not reach the terminal as control codes."""
    print(text.encode("ascii", "backslashreplace").decode().translate(dict.fromkeys([*range(32), 127], "?")))
