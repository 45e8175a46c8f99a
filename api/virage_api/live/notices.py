"""The one subscription of a process, shared out by the first word of each notice."""

from collections.abc import Callable


class Notices:
    def __init__(self) -> None:
        self._handlers: dict[str, Callable[[str], None]] = {}
        self._resets: list[Callable[[], None]] = []

    def subscribe(self, subject: str, heard: Callable[[str], None], missed: Callable[[], None]) -> None:
        self._handlers[subject] = heard
        self._resets.append(missed)

    def heard(self, notice: str) -> None:
        subject, _, rest = notice.partition(" ")
        if handler := self._handlers.get(subject):  # a newer replica may have more to say
            handler(rest)

    def missed(self) -> None:
        for reset in self._resets:
            reset()
