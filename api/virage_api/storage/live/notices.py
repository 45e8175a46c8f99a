"""Messages between processes. Each process has one subscription, and a notice's first word says who handles it."""

from collections.abc import Callable


class Notices:
    def __init__(self) -> None:
        self._handlers: dict[str, Callable[[str], None]] = {}
        self._resyncs: list[Callable[[], None]] = []

    def subscribe(self, subject: str, handler: Callable[[str], None], resync: Callable[[], None]) -> None:
        """`handler` gets the rest of each notice. `resync` is called when notices may have been lost."""
        self._handlers[subject] = handler
        self._resyncs.append(resync)

    def receive(self, notice: str) -> None:
        subject, _, rest = notice.partition(" ")
        if handler := self._handlers.get(subject):  # a newer replica may send other subjects
            handler(rest)

    def resync(self) -> None:
        for resync in self._resyncs:
            resync()
