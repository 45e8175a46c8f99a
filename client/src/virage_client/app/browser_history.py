"""Keeps the browser's address bar and history in step with the app.

Each open sheet adds a history entry after its screen's (`?sheet=1`, `?sheet=2`...), so that the browser's Back
closes the sheet.
"""

import re
from collections.abc import Callable

_SHEETS = re.compile(r"[?&]sheet=([1-9])(?=#|$)")
"""`host.js` has a copy of this pattern."""


def with_sheets(route: str, sheets: int) -> str:
    if not sheets:
        return route
    start, mark, fragment = route.partition("#")
    return f"{start}{'&' if '?' in start else '?'}sheet={sheets}{mark}{fragment}"


def without_sheets(entry: str) -> tuple[str, int]:
    """Split a history entry into the screen's route and the number of sheets open over it."""
    found = _SHEETS.search(entry)
    return (_SHEETS.sub("", entry), int(found[1])) if found else (entry, 0)


class BrowserHistory:
    """A copy of the browser's history, and the pushes and rewinds that bring it to the entry the app wants.

    Showing a route that is already in the history rewinds to it, so that Back from home leaves the app.
    """

    def __init__(self, route: str, push: Callable[[str], None], rewind: Callable[[int], None]) -> None:
        self._push = push
        self._rewind = rewind
        self._entries = [route]
        """The history since the app was loaded."""
        self._wanted = route
        self._requested: str | None = None
        self._pushing = False

    def show(self, entry: str) -> None:
        """Start moving the browser to `entry`. It may take several steps, each confirmed through `arrived`."""
        self._wanted = entry
        # One change at a time: a push would cancel a rewind that the browser has yet to make.
        if self._requested or entry == self._entries[-1]:
            return
        self._requested = step = self._step_towards(entry)
        self._pushing = step not in self._entries
        if self._pushing:
            self._push(step)
        else:
            self._rewind(len(self._entries) - 1 - self._entries.index(step))

    def _step_towards(self, entry: str) -> str:
        """The next entry to go to. A sheet's entry must follow its screen's, and no screen may follow a sheet's."""
        if entry in self._entries:
            return entry
        route, _ = without_sheets(entry)
        here, sheets = without_sheets(self._entries[-1])
        if route == here and here in self._entries:
            return with_sheets(here, sheets + 1)
        screens = [entry for entry in self._entries if not without_sheets(entry)[1]]
        return screens[-1] if sheets and screens and route not in screens else route

    def arrived(self, entry: str) -> bool:
        """Record the browser's new entry. Return True if the player navigated, and False if the app did."""
        requested = self._requested
        if self._pushing and entry != requested:
            requested = None  # The player navigated before our push took effect. The push is still to come.
        else:
            self._requested, self._pushing = None, False
        if entry in self._entries:
            del self._entries[self._entries.index(entry) + 1 :]
        elif entry == requested:
            self._entries.append(entry)
        else:  # Forward, or Back to before a reload: the entries behind this one are unknown.
            route, sheets = without_sheets(entry)
            behind = self._entries[: self._entries.index(route)] if route in self._entries else []
            self._entries = behind + [with_sheets(route, count) for count in range(sheets + 1)]
        if requested:
            self.show(self._wanted)
        return requested is None
