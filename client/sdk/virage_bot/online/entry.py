"""Takes a seat at a table, or a place in a competition, by its code. Doing so again changes nothing."""

from virage_bot.online.addresses import Address
from virage_bot.online.errors import PlayError, patiently
from virage_bot.terminal import say
from virage_client.api import ApiError, Client, Status
from virage_engine.registry import get_game


async def join(api: Client, player_id: str, invitation: Address, game_id: str | None) -> None:
    """With `game_id`, an invitation to any other game is refused."""
    code = invitation.code
    assert code
    try:
        if invitation.kind != "enter" and await patiently(lambda: _join_table(api, player_id, code, game_id)):
            return
        if invitation.kind != "join" and await patiently(lambda: _enter(api, code, game_id)):
            return
    except ApiError as error:
        raise PlayError(f"Can't join {code}: {error.detail}") from None
    raise PlayError(f"No table or competition on this server has the code {code}.")


async def _join_table(api: Client, player_id: str, code: str, game_id: str | None) -> bool:
    try:
        table = await api.invite(code, ended=True)
    except ApiError as error:
        return _false_if_unknown(error)
    _check_game(table.game, game_id)
    if table.status is Status.WAITING or player_id not in [seat.player_id for seat in table.seats]:
        await api.join(table.match_id, code)
        say(f"Joined a table of {get_game(table.game).name}.")
    elif table.status is not Status.PLAYING:
        say(f"The match with the code {code} has ended.")
    return True


async def _enter(api: Client, code: str, game_id: str | None) -> bool:
    try:
        competition = await api.competitions.invite(code)
    except ApiError as error:
        return _false_if_unknown(error)
    _check_game(competition.game, game_id)
    await api.competitions.join(competition.id, code)
    states = {"waiting": "It has yet to start.", "playing": "It is under way.", "finished": "It is over."}
    say(f"Entered {competition.name}. {states[competition.status]}")
    return True


def _false_if_unknown(error: ApiError) -> bool:
    if error.code != "not_found":
        raise error
    return False


def _check_game(theirs: str, ours: str | None) -> None:
    if ours not in (None, theirs):
        raise PlayError(f"That code is for {theirs}, but --game is {ours}.")
