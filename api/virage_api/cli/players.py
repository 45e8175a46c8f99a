"""`virage players`."""

import json
import sys
import textwrap
import unicodedata
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from virage_api.cli.beside_servers import run_beside_servers
from virage_api.cli.flags import DatabaseUrl, DataDir, PublicUrl, RedisUrl, fail
from virage_api.cli.terminal import as_text
from virage_api.cli.typed_values import unquoted
from virage_api.settings import DEFAULT_DATA_DIR, Settings

if TYPE_CHECKING:
    from virage_api.domain.accounts.repository import PlayerRow
    from virage_api.domain.accounts.schemas import ListedPlayer
    from virage_api.server.services import Services

commands = typer.Typer(
    no_args_is_help=True, help="Find, rename, remove or let back in a player. Servers may keep running."
)

PlayerId: TypeAlias = Annotated[str, typer.Argument(metavar="ID", help="As `virage players list` shows it.")]

_ROW = "{:<16}  {:<4}  {:<10}  {:<16}  {:<7}  {:<7}  {}"
"""The name comes last, so that no wide or right-to-left one moves another column."""


@commands.command("list")
def list_players(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """List every player by name. Times are in UTC."""
    import msgspec

    settings = Settings(data_dir, redis_url, database_url)
    players = run_beside_servers(settings, lambda services: services.players.everyone())
    players.sort(key=lambda player: (_folded(player.name), player.created_at))
    if as_json:
        typer.echo(json.dumps(msgspec.to_builtins(players), indent=2))
    elif players:
        heading = _ROW.format("ID", "TAG", "CREATED", "LAST SEEN", "DEVICES", "KIND", "NAME")
        typer.echo("\n".join([heading, *map(_row, players)]))
    else:
        typer.echo("There are no players yet.")


@commands.command()
def rename(
    player_id: PlayerId,
    name: Annotated[str, typer.Argument(metavar="NAME", help="In quotes, if it has spaces.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Change a player's name, in their matches past and present."""

    async def work(services: "Services") -> str:
        from virage_api.domain.accounts.schemas import PlayerChanges

        before = await _player(services, player_id)
        after = await services.players.change(before.id, PlayerChanges(name=name))
        return f"Renamed {_described(before)} to {as_text(after.name)}."

    typer.echo(run_beside_servers(Settings(data_dir, redis_url, database_url), work))


@commands.command()
def remove(
    player_id: PlayerId,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first, even on a terminal.")] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Delete a player for good. They are signed out, and resign their matches, which stay without their name."""
    settings = Settings(data_dir, redis_url, database_url)
    player = run_beside_servers(settings, lambda services: _player(services, player_id))
    if not yes and sys.stdin.isatty() and sys.stdout.isatty():
        typer.confirm(f"Remove {_described(player)} for good?", abort=True)
    run_beside_servers(settings, lambda services: services.players.delete(player.id))
    typer.echo(f"Removed {_described(player)}.")


@commands.command()
def recover(
    player_id: PlayerId,
    public_url: PublicUrl = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
) -> None:
    """Print a one-time code and its link, for a player who has lost their phone. They work for a week."""

    async def work(services: "Services") -> str:
        from virage_api.domain.system.site_address import stored_site_address

        player = await _player(services, player_id)
        site = public_url or await stored_site_address(services.stores.live)
        if site is None:
            fail("The link needs the server's address: give --public-url.")
        issued = await services.operator_codes.issue(player.id)
        return (
            f"Code: {'-'.join(textwrap.wrap(issued.code, 4))}\n"
            f"Link: {site}/transfer/{issued.code}\n"
            f"Either signs in once as {_described(player)}, until {issued.expires_at:%Y-%m-%d %H:%M} UTC."
            " Send it to that player alone."
        )

    typer.echo(run_beside_servers(Settings(data_dir, redis_url, database_url), work))


async def _player(services: "Services", typed: str) -> "PlayerRow":
    """Only an id will do, since anyone can take another's name. For a name or a tag, the ids are suggested."""
    from virage_api.lib.problems import Code, ProblemError

    text = unquoted(typed).encode(errors="replace").decode()
    try:
        return await services.players.get(text.lower())
    except ProblemError as error:
        if error.code is not Code.NOT_FOUND:
            raise
    meant = [
        f"{player.id} is {as_text(player.name)} #{player.tag}."
        for player in await services.players.everyone()
        if _folded(text) in (_folded(player.name), player.tag.lower(), f"#{player.tag.lower()}")
    ]
    advice = " ".join(meant) or "See `virage players list`."
    raise ProblemError(Code.NOT_FOUND, f"No player has the id {as_text(text[:64])}. {advice}")


def _described(player: "PlayerRow") -> str:
    from virage_api.domain.accounts.lookalikes import tag_of

    return f"{as_text(player.name)} #{tag_of(player.id)}"


def _folded(name: str) -> str:
    """Without case or accents, so that Élise comes between Denis and Fanny."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))


def _row(player: "ListedPlayer") -> str:
    return _ROW.format(
        player.id,
        player.tag,
        f"{player.created_at:%Y-%m-%d}",
        f"{player.last_seen_at:%Y-%m-%d %H:%M}" if player.last_seen_at else "-",
        player.devices,
        "program" if player.automated else "person",
        as_text(player.name),
    )
