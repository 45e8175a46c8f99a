"""Matches for the history screens to show, played on a real server."""

from tests.support.api import play_out


def keenest(moves):
    return next(
        (move for move in moves if move["type"] in ("play", "coup_fourre", "attack", "stop")), moves[0]
    )


def race_with_bots(player, game, **more):
    match = player.create(game, 3, bots=["rookie", "standard"], bot_delay_ms=0, **more)
    return play_out([player], player.read(match), keenest)


def walkover(winner, loser, **more):
    """A rated match that `loser` resigns at once."""
    match = winner.create(**more)
    loser.join(match)
    return loser.act(match, "resign")
