"""How resignations change a result. The server, offline play and `verify` all ask here."""

from collections.abc import Collection, Sequence
from typing import Any

from virage_engine.game import AnyGame, Result, places_by
from virage_engine.seating import sides_of

RESIGNATION = "resignation"


def outcome(game: AnyGame, state: Any, resigned: Sequence[int], people: Collection[int]) -> Result | None:
    """The result, or None while the match goes on.

    `resigned` lists seats in the order that they resigned: they place last, the first of them lowest.
    `people` are the seats that began with a player rather than one of the game's bots.

    A side has given up once one of its seats has resigned and no person of it is left. All its seats, bots
    included, then share the place of its last resignation. The match ends early when all sides but one have
    given up, or when no person is left.
    """
    result = game.result(state)
    if not resigned:
        return result
    places = result.places if result else game.standings(state)
    people_left = set(people) - set(resigned)
    out_since = {seat: order for order, seat in enumerate(resigned)}
    sides_left = 0
    for side in sides_of(game, len(places)):
        if _has_given_up(side, resigned, people):
            out_since |= dict.fromkeys(side, max(out_since.get(seat, 0) for seat in side))
        else:
            sides_left += 1
    if result is None and sides_left > 1 and people_left:
        return None
    final = places_by(
        [(0, out_since[seat]) if seat in out_since else (1, -place) for seat, place in enumerate(places)]
    )
    if result:
        return Result.of(final, result.reason, result.scores)
    # A game written against release 1's protocol may have no `scores`.
    return Result.of(final, RESIGNATION, game.scores(state) if hasattr(game, "scores") else None)


def seats_to_retire(game: AnyGame, state: Any, resigned: Sequence[int], people: Collection[int]) -> list[int]:
    """The seats to pass to `Game.retire` after the last of `resigned`: its side, if that has now given up.

    There are none if the match ends here. A match stores them with the resignation, and a replay uses those.
    """
    # A game written against release 1's protocol may have no `retire`.
    if not hasattr(game, "retire") or outcome(game, state, resigned, people):
        return []
    side = next(side for side in sides_of(game, len(game.standings(state))) if resigned[-1] in side)
    return list(side) if _has_given_up(side, resigned, people) else []


def _has_given_up(side: Sequence[int], resigned: Collection[int], people: Collection[int]) -> bool:
    return any(seat in resigned for seat in side) and all(seat in resigned for seat in side if seat in people)
