"""Matches for the history screens to show, played on a real server."""

from tests.api.played import CLASSIC, SHORT
from tests.support.api import everyone_moves, play_out


def keenest(moves):
    return next(
        (move for move in moves if move["type"] in ("play", "coup_fourre", "attack", "stop")), moves[0]
    )


def race_with_bots(player, game, **more):
    more = {"options": SHORT.get(game, {})} | more
    match = player.create(game, 3, bots=["rookie", "standard"], bot_delay_ms=0, **more)
    return play_out([player], player.read(match), keenest)


def several_hands(player):
    """A classic match of two pairs. No hand is worth 5,000 points, so there are at least two."""
    match = player.create(CLASSIC, 4, bots=["standard"] * 3, bot_delay_ms=0)
    return play_out([player], player.read(match), keenest)


def walkover(winner, loser, *, rated=False):
    """A match that `loser` resigns at once, or as soon as that makes it `rated`."""
    match = winner.create()
    match = loser.join(match)
    if rated:
        everyone_moves([winner, loser], match)
    return loser.act(match, "resign")
