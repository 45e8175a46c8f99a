"""Keeps the browser's address and history in step with the app."""

from collections.abc import Callable


class Address:
    """Going to a route that is behind us unwinds the history, so that Back from home leaves the app."""

    def __init__(self, route: str, push: Callable[[str], None], rewind: Callable[[int], None]) -> None:
        self._push = push
        self._rewind = rewind
        self._entries = [route]
        """The history since the app was loaded."""
        self._wanted = route
        self._asked: str | None = None

    def show(self, route: str) -> None:
        self._wanted = route
        # One change at a time: a push would cancel a rewind that the browser has yet to make.
        if self._asked or route == self._entries[-1]:
            return
        self._asked = route
        if route in self._entries:
            self._rewind(len(self._entries) - 1 - self._entries.index(route))
        else:
            self._push(route)

    def arrived(self, route: str) -> bool:
        """Take note of the browser's new route. True if the player changed it, and not the app."""
        asked, self._asked = self._asked, None
        if route in self._entries:
            del self._entries[self._entries.index(route) + 1 :]
        elif route == asked:
            self._entries.append(route)
        else:  # Back or Forward to an entry from before a reload: there is no telling what lies behind it.
            self._entries = [route]
        if asked:
            self.show(self._wanted)
        return asked is None
