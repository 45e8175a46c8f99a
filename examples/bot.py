"""A bot that plays any game: python examples/bot.py URL GAME, or URL INVITE_CODE to join your table."""

import asyncio
import random
import sys

from virage_client.api import ApiError, Client, Match, NewMatch


def choose(match: Match) -> object:
    """Your strategy goes here. `match.view` holds all that your seat may know."""
    return random.choice(match.legal_moves)


async def play(url: str, game_or_code: str) -> None:
    async with Client(url) as api:
        await api.sign_up("Example bot", automated=True)
        if game_or_code in [game.id for game in await api.games()]:
            table = await api.create_match(NewMatch(game_or_code, seats=2, bots=["rookie"], bot_delay_ms=0))
        else:
            table = await api.join((await api.invite(game_or_code)).match_id, game_or_code)
        print(f"Watch at {url}/match/{table.id}")
        async for match in api.follow(table.id):
            try:
                if match.legal_moves:
                    await api.move(match, choose(match))
            except ApiError as error:
                if error.status != 409:  # 409: the match moved on without us, as when a clock runs out
                    raise
        print(f"Seat {match.you}: {match.result or match.status}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        asyncio.run(play(*sys.argv[1:]))
    except ApiError as error:
        sys.exit(error.detail)
