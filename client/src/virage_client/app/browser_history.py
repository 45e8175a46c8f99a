"""Keeps the browser's address and history in step with the app.

Each open sheet has an entry of its own, `?sheet=1` and so on after its screen's, for Back to take away.
"""

import re
from collections.abc import Callable

_SHEETS = re.compile(r"[?&]sheet=([1-9])(?=#|$)")
"""`host.js` knows it too."""


def with_sheets(route: str, sheets: int) -> str:
    if not sheets:
        return route
    start, mark, fragment = route.partition("#")
    return f"{start}{'&' if '?' in start else '?'}sheet={sheets}{mark}{fragment}"


def without_sheets(entry: str) -> tuple[str, int]:
    """The screen's route, and how many sheets are open over it."""
    found = _SHEETS.search(entry)
    return (_SHEETS.sub("", entry), int(found[1])) if found else (entry, 0)


class Address:
    """Going to a route that is behind us unwinds the history, so that Back from home leaves the app."""

    def __init__(self, route: str, push: Callable[[str], None], rewind: Callable[[int], None]) -> None:
        self._push = push
        self._rewind = rewind
        self._entries = [route]
        """The history since the app was loaded."""
        self._wanted = route
        self._asked: str | None = None
        self._pushing = False

    def show(self, entry: str) -> None:
        self._wanted = entry
        # One change at a time: a push would cancel a rewind that the browser has yet to make.
        if self._asked or entry == self._entries[-1]:
            return
        self._asked = step = self._step_towards(entry)
        self._pushing = step not in self._entries
        if self._pushing:
            self._push(step)
        else:
            self._rewind(len(self._entries) - 1 - self._entries.index(step))

    def _step_towards(self, entry: str) -> str:
        """A sheet's entry always follows its screen's, and no other screen's ever follows it."""
        if entry in self._entries:
            return entry
        route, _ = without_sheets(entry)
        here, sheets = without_sheets(self._entries[-1])
        if route == here and here in self._entries:
            return with_sheets(here, sheets + 1)
        screens = [entry for entry in self._entries if not without_sheets(entry)[1]]
        return screens[-1] if sheets and screens and route not in screens else route

    def arrived(self, entry: str) -> bool:
        """Take note of the browser's new entry. True if the player changed it, and not the app."""
        asked = self._asked
        if self._pushing and entry != asked:
            asked = None  # The player got in first, as a sheet came up by itself. The push is still to come.
        else:
            self._asked, self._pushing = None, False
        if entry in self._entries:
            del self._entries[self._entries.index(entry) + 1 :]
        elif entry == asked:
            self._entries.append(entry)
        else:  # Forward, or Back to before a reload: there is no telling what lies behind a new screen.
            route, sheets = without_sheets(entry)
            behind = self._entries[: self._entries.index(route)] if route in self._entries else []
            self._entries = behind + [with_sheets(route, count) for count in range(sheets + 1)]
        if asked:
            self.show(self._wanted)
        return asked is None
