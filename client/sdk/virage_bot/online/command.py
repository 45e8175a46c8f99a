"""`virage-bot play`."""

import asyncio
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from virage_bot.bots import check_name
from virage_bot.faults import BotError
from virage_bot.online import run
from virage_bot.online.addresses import Address, read_invitation, read_server
from virage_bot.online.chooser import Chooser
from virage_bot.online.errors import PlayError
from virage_bot.online.token_file import usual_path
from virage_bot.terminal import say, warn
from virage_bot.typed_values import read_bot_name, read_game, read_path, read_seconds, unquoted
from virage_client.api import NewMatch
from virage_engine.arena import ArenaError
from virage_engine.game import AnyGame, SetupError
from virage_engine.registry import GAME_IDS, UnknownGameError, get_game
from virage_engine.seating import check_seat_count

USUAL_MOVE_SECONDS = 60
MOST_MATCHES = 10_000
_REFUSED = 1
_NOT_SET_UP = 2


@click.command()
@click.argument("bot", metavar="MODULE:CLASS")
@click.option("--server", type=read_server, metavar="URL", help="Not needed when --join is a link.")
@click.option(
    "--join",
    "invitation",
    type=read_invitation,
    metavar="CODE",
    help="A table's or a competition's code or link.",
)
@click.option("--name", type=unquoted, metavar="NAME", help="What others see. By default, the class's name.")
@click.option(
    "--token-file",
    type=read_path,
    metavar="FILE",
    help="By default, a private file for each server, bot and name.",
)
@click.option(
    "--members-code",
    type=unquoted,
    envvar="VIRAGE_MEMBERS_CODE",
    metavar="CODE",
    help="For a private server. Its links carry it.",
)
@click.option("--game", metavar="GAME", help=f"Play only this one of {', '.join(GAME_IDS)}.")
@click.option(
    "--against",
    multiple=True,
    metavar="LEVEL",
    help="Play --game against rookie, standard or expert, then stop. Repeat it for each further seat.",
)
@click.option(
    "--matches",
    type=click.IntRange(1, MOST_MATCHES),
    metavar="N",
    help="How many, with --against. By default 1.",
)
@click.option(
    "--move-seconds",
    type=read_seconds,
    default=USUAL_MOVE_SECONDS,
    metavar="N",
    help="After this long, or just before the clock runs out, a random move is played.",
)
def play(
    bot: str,
    server: Address | None,
    invitation: Address | None,
    name: str | None,
    token_file: Path | None,
    members_code: str | None,
    game: str | None,
    against: Sequence[str],
    matches: int | None,
    move_seconds: float,
) -> None:
    """Play a bot on a server, in all its matches at once, until Ctrl-C.

    The bot is named as in the arena. It signs up the first time, accepts invitations, and carries on after a restart.

    Exits with 2 if the bot or a flag is wrong, and with 1 if the server refuses it.
    """
    links = [link for link in (server, invitation) if link]
    url = next((link.server for link in links if link.server), None)
    if url is None:
        raise click.UsageError("Give --server, or a whole link after --join.")
    try:
        only_game = read_game(game) if game else None
        any_game = only_game or get_game(GAME_IDS[0])
        bot = read_bot_name(any_game, bot)
        check_name(any_game, bot)
        tables = _tables_against(only_game, against, matches)
    except (UnknownGameError, SetupError, ArenaError) as error:
        raise click.UsageError(str(error)) from None
    plan = run.Plan(
        bot,
        url,
        token_file or usual_path(url, bot, name),
        name,
        members_code or next((link.members_code for link in links if link.members_code), None),
        next((link for link in reversed(links) if link.code), None),
        only_game.id if only_game else None,
        tables,
    )
    sys.exit(_run(plan, any_game, move_seconds))


def _tables_against(game: AnyGame | None, against: Sequence[str], matches: int | None) -> list[NewMatch]:
    if not against:
        if matches:
            raise SetupError("--matches goes with --against.")
        return []
    if game is None:
        raise SetupError(f"--against needs --game, one of {', '.join(GAME_IDS)}.")
    levels = [unquoted(level).lower() for level in against]
    if not set(levels) <= set(game.levels):
        raise SetupError(f"--against takes one of {', '.join(game.levels)}.")
    check_seat_count(game, len(levels) + 1)
    return [NewMatch(game.id, len(levels) + 1, bots=levels, bot_delay_ms=0)] * (matches or 1)


def _run(plan: run.Plan, game: AnyGame, move_seconds: float) -> int:
    with closing(Chooser(plan.bot, move_seconds)) as chooser:
        try:
            chooser.load(game.id)
            asyncio.run(run.play(plan, chooser))
        except BotError as error:
            warn(error.explain_loading(plan.bot))
            return _NOT_SET_UP
        except PlayError as error:
            warn(str(error))
            return _REFUSED
        except KeyboardInterrupt:
            say("Stopped. The same command takes up the bot's matches again.")
    return 0
