"""`virage matches`."""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from virage_api.cli.beside_servers import run_beside_servers
from virage_api.cli.flags import DatabaseUrl, DataDir, RedisUrl
from virage_api.cli.progress import progress_bar
from virage_api.cli.typed_values import unquoted
from virage_api.settings import DEFAULT_DATA_DIR, Settings

if TYPE_CHECKING:
    from virage_api.server.services import Services

commands = typer.Typer(no_args_is_help=True, help="Look after finished matches. Servers may keep running.")

_ID_OR_LINK = re.compile(r"(?:\S*/(?:history|match|matches)/)?([a-z0-9_-]{1,64})/?(?:[?#]\S*)?")


def _read_match_id(typed: str) -> str:
    found = _ID_OR_LINK.fullmatch(unquoted(typed).lower())
    if found is None:
        raise typer.BadParameter("Give a match's id, or the link to its replay.")
    return found[1]


@commands.command()
def void(
    match_id: Annotated[
        str,
        typer.Argument(parser=_read_match_id, metavar="ID", help="A match's id, or the link to its replay."),
    ],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Take a finished match out of ratings, statistics and standings, for good. Its replay stays."""
    settings = Settings(data_dir, redis_url, database_url)
    if run_beside_servers(settings, lambda services: _void(services, match_id)):
        typer.echo(f"Match {match_id} is void. It no longer counts in ratings, statistics or standings.")
    else:
        typer.echo(f"Match {match_id} was void already.")


async def _void(services: "Services", match_id: str) -> bool:
    from virage_api.domain.ratings.voiding import void_match
    from virage_api.lib.problems import Code, ProblemError

    live = await services.matches.live(match_id)
    if live and not live.match.ended:
        raise ProblemError(Code.WRONG_STATUS, "That match has not ended. Only a finished one can be voided.")
    await services.archiver.archive_if_ended(match_id)
    with progress_bar("Rating the other matches again") as progress:
        changed = await void_match(services.stores.database, match_id, progress)
    # Even if it was void already, since the command may have been interrupted just here.
    await services.competitions.void_archived(match_id)
    return changed
