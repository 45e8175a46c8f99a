import time

_REMEMBERED_SECONDS = 5


class RecentFailure:
    """The last write that a disk refused. A readiness check's own small write may fit where that one did not."""

    def __init__(self) -> None:
        self._error: BaseException | None = None
        self._until = 0.0

    def note(self, error: BaseException) -> None:
        self._error, self._until = error, time.monotonic() + _REMEMBERED_SECONDS

    def clear(self) -> None:
        self._error = None

    def check(self) -> None:
        if self._error and time.monotonic() < self._until:
            raise OSError(str(self._error))
