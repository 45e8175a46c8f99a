"""How resignations change a result. The server, offline play and `verify` all ask here."""

from collections.abc import Collection, Sequence
from typing import Any

from virage_engine.game import AnyGame, Result, places_by

RESIGNATION = "resignation"


def outcome(game: AnyGame, state: Any, resigned: Sequence[int], people: Collection[int]) -> Result | None:
    """The result, or None while the match goes on.

    `resigned` lists seats in the order that they gave up: they place last, the first of them lowest.
    `people` are the seats that began with a player rather than one of the game's bots.
    """
    result = game.result(state)
    if not resigned:
        return result
    places = result.places if result else game.standings(state)
    racing = [seat for seat in range(len(places)) if seat not in resigned]
    if result is None and len(racing) > 1 and any(seat in people for seat in racing):
        return None
    scores = [
        (1, -place) if seat in racing else (0, resigned.index(seat)) for seat, place in enumerate(places)
    ]
    return Result.of(places_by(scores), result.reason if result else RESIGNATION)
