"""The arena's limits and defaults."""

MOST_MATCHES = 1_000_000
MOST_WORKERS = 60
USUAL_MATCHES = 200
USUAL_MATCHES_A_TABLE = 20
"""In a round robin."""
USUAL_MOVE_SECONDS = 5
TIME_OUTS_BEFORE_DROPPING = 5
"""A bot that runs out of time this often before it has finished any match is not waited for again."""


def load_seconds(move_seconds: float | None) -> float | None:
    """The time to import a bot and make it, which may mean importing a large library."""
    return move_seconds and max(5, 10 * move_seconds)
