"""Signs a bot up the first time, and back in after that."""

from pathlib import Path

from virage_bot.online.errors import PlayError, patiently
from virage_bot.online.token_file import saving_token
from virage_bot.terminal import say, warn
from virage_client.api import ApiError, Client, Player
from virage_engine.names import tidy_name


async def sign_up(api: Client, name: str, members_code: str | None, token_file: Path) -> Player:
    with saving_token(token_file) as save:
        try:
            player = await api.sign_up(name, automated=True, code=members_code)
        except ApiError as error:
            advice = (
                " Give it with --members-code, or paste a whole invitation link."
                if error.members_only
                else ""
            )
            raise PlayError(f"Can't sign up: {error.detail}{advice}") from None
        assert api.token
        save(api.token)
    say(f"Signed up as {player.name} (id {player.id}). Its token is in {token_file}")
    return player


async def sign_in(api: Client, name: str | None) -> Player:
    """A program takes `name` if it has another. A person whose token the bot uses keeps theirs."""
    player = await patiently(api.player)
    if name and player.automated and tidy_name(name) != player.name:
        try:
            player = await api.update_player(name=name)
        except ApiError as error:
            warn(f"Can't change the name: {error.detail}")
    say(f"Signed in as {player.name} (id {player.id}).")
    return player
