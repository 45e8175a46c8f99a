"""The sheets that are open over the screen, which Back closes one at a time."""

from collections.abc import Callable


class SheetStack:
    """The `close` function of each open sheet, with the topmost last."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._open: list[Callable[[], object]] = []
        self._changed = on_change

    def __len__(self) -> int:
        return len(self._open)

    def add(self, close: Callable[[], object]) -> None:
        self._open.append(close)
        self._changed()

    def discard(self, close: Callable[[], object]) -> None:
        if close in self._open:
            self._open.remove(close)
            self._changed()

    def close_down_to(self, count: int) -> None:
        while len(self._open) > count:
            self._open.pop()()
