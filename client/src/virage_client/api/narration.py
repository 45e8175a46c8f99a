"""Words a match's events, for a program that tells people what happens."""

from virage_client.api.client import Client
from virage_client.api.errors import ApiError
from virage_client.api.models import Match, Seat
from virage_engine.narration import People, say
from virage_engine.texts import GameTexts


async def tell(client: Client, texts: GameTexts, match: Match) -> list[str]:
    """A sentence for each of `match.events`. It asks the server for the name of anyone who has no seat now."""
    seated = {seat.player_id: _name(seat, texts) for seat in match.seats if seat.player_id}
    mentioned = {player_id for event in match.events if (player_id := getattr(event.body, "player_id", None))}
    absent = {player_id: await _name_of(client, player_id, texts) for player_id in mentioned - seated.keys()}
    people = People(
        [_name(seat, texts) for seat in match.seats], [seat.side for seat in match.seats], seated | absent
    )
    return [sentence for event in match.events if (sentence := say(texts, event.body, people))]


def _name(seat: Seat, texts: GameTexts) -> str:
    if seat.bot:
        return f"{texts.names.get(seat.bot, seat.bot)} {seat.seat + 1}"
    return seat.name or texts.names["deleted_player"]


async def _name_of(client: Client, player_id: str, texts: GameTexts) -> str:
    try:
        return (await client.player(player_id)).name or texts.names["deleted_player"]
    except ApiError as error:
        if error.code != "not_found":
            raise
        return texts.names["deleted_player"]
