"""A match's steps so far, in memory that a worker shares with the command. So a match outlives its process."""

from virage_bot.worker import PROCESSES
from virage_engine.arena import MOST_MOVES

_NOBODY = -1
_MOST_FORFEITS = 64


class Journal:
    """A step is the index of a move among the legal ones, or `~seat` for that seat's forfeit."""

    def __init__(self) -> None:
        self._steps = PROCESSES.RawArray("i", MOST_MOVES + _MOST_FORFEITS)
        self._length = PROCESSES.RawValue("i", 0)
        self._seat = PROCESSES.RawValue("i", _NOBODY)
        self._loading = PROCESSES.RawValue("b", False)

    @property
    def steps(self) -> list[int]:
        return list(self._steps[: self._length.value])

    @property
    def asked_seat(self) -> int | None:
        """The seat whose bot is running."""
        return None if self._seat.value == _NOBODY else int(self._seat.value)

    @property
    def loading(self) -> bool:
        """Whether that bot is being imported, rather than choosing."""
        return bool(self._loading.value)

    def note_asking(self, seat: int, *, loading: bool) -> None:
        self._seat.value, self._loading.value = seat, loading

    def add_move(self, index: int) -> None:
        self._steps[self._length.value] = index
        self._length.value += 1
        self._seat.value = _NOBODY

    def add_forfeit(self, seat: int) -> None:
        self.add_move(~seat)

    def clear(self) -> None:
        self._length.value, self._seat.value = 0, _NOBODY
