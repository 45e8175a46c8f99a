"""Spaces a quick bot's moves out. At the server's limit it would be refused for up to a minute, and lose on time."""

# Together they stay under the server's 1,200 moves in any minute.
_MOVES_AT_ONCE = 400
_SECONDS_A_MOVE = 60 / 750


class Pace:
    def __init__(self) -> None:
        self._free_at = -float("inf")
        """When the moves so far would have been made, had they all been spaced out."""

    def delay(self, now: float) -> float:
        """Count one more move, and say how many seconds it must wait."""
        self._free_at = max(self._free_at, now) + _SECONDS_A_MOVE
        return max(0.0, self._free_at - now - _MOVES_AT_ONCE * _SECONDS_A_MOVE)
