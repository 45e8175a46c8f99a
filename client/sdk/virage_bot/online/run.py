"""`virage-bot play`, from signing in to the last match."""

import asyncio
import secrets
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from virage_bot.loading import short_name
from virage_bot.online import account, entry
from virage_bot.online.addresses import Address
from virage_bot.online.chooser import Chooser
from virage_bot.online.commentary import Commentary
from virage_bot.online.errors import PlayError, patiently
from virage_bot.online.session import Session
from virage_bot.online.token_file import read_token
from virage_bot.terminal import say, warn
from virage_client.api import ApiError, Client, NewMatch, Player

_LONGEST_NAME = 32


@dataclass(frozen=True, slots=True)
class Plan:
    bot: str
    server: str
    token_file: Path
    name: str | None
    members_code: str | None
    invitation: Address | None
    game_id: str | None
    against: list[NewMatch]
    """Matches with built-in bots, to play one after another and then stop."""


class _FinishedError(Exception):
    """Raised to end the task group, which has no other way to stop."""


async def play(plan: Plan, chooser: Chooser) -> None:
    """Raises `PlayError`."""
    async with Client(plan.server, read_token(plan.token_file)) as api:
        try:
            await _play_matches(api, await _arrive(api, plan), plan, chooser)
        except ApiError as error:
            if error.status != 401:
                raise PlayError(error.detail) from None
            unknown = f"{plan.server} doesn't know the token in {plan.token_file}."
            raise PlayError(f"{unknown} To sign up afresh, delete that file.") from None


async def _play_matches(api: Client, player: Player, plan: Plan, chooser: Chooser) -> None:
    try:
        async with asyncio.TaskGroup() as tasks:
            session = Session(api, player.id, chooser, Commentary(plan.server, plan.bot), tasks, plan.game_id)
            if plan.against:
                tasks.create_task(_play_built_in_bots(api, session, plan))
            else:
                say("Playing every match that comes, and accepting invitations. Ctrl-C stops.")
            await session.listen()
    except ExceptionGroup as group:
        if not isinstance(group.exceptions[0], _FinishedError):
            raise group.exceptions[0] from None


async def _arrive(api: Client, plan: Plan) -> Player:
    if api.token:
        player = await account.sign_in(api, plan.name)
    else:
        name = plan.name or short_name(plan.bot)[:_LONGEST_NAME]
        player = await account.sign_up(api, name, plan.members_code, plan.token_file)
    if plan.invitation:
        try:
            await entry.join(api, player.id, plan.invitation, plan.game_id)
        except PlayError as error:
            # After a restart with the same command, a code that has expired must not cost the other matches.
            if not (await patiently(api.matches)).items:
                raise
            warn(str(error))
    return player


async def _play_built_in_bots(api: Client, session: Session, plan: Plan) -> None:
    for new in plan.against:
        match = await patiently(partial(api.create_match, new, key=secrets.token_hex(16)))
        await session.play_to_the_end(match.id)
    await session.finish_matches()
    raise _FinishedError
