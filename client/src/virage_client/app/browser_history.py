"""Keeps the browser's address bar and history in step with the app.

Each open sheet adds a history entry after its screen's (`?sheet=1`, `?sheet=2`...), so that the browser's Back
closes the sheet.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from virage_client.app.navigation import same_screen

_SHEETS = re.compile(r"[?&]sheet=([1-9])(?=#|$)")
"""`history.js` has a copy of this pattern."""


def with_sheets(route: str, sheets: int) -> str:
    if not sheets:
        return route
    start, mark, fragment = route.partition("#")
    return f"{start}{'&' if '?' in start else '?'}sheet={sheets}{mark}{fragment}"


def without_sheets(entry: str) -> tuple[str, int]:
    """Split a history entry into the screen's route and the number of sheets open over it."""
    found = _SHEETS.search(entry)
    return (_SHEETS.sub("", entry), int(found[1])) if found else (entry, 0)


class _Change(NamedTuple):
    kind: Literal["push", "replace", "rewind"]
    entry: str
    position: int
    """Where `entry` will be in the history."""


class BrowserHistory:
    """A copy of the browser's history, and the changes that bring it to the entry the app wants.

    Showing a route that is already in the history rewinds to it, so that Back from home leaves the app. Showing
    another route of the current screen replaces its entry, so that Back doesn't undo choices one by one.
    """

    def __init__(
        self,
        route: str,
        push: Callable[[str], None],
        replace: Callable[[str], None],
        rewind: Callable[[int], None],
    ) -> None:
        self._push = push
        self._replace = replace
        self._rewind = rewind
        self._entries = [route]
        """The history since the app was loaded."""
        self._wanted = route
        self._left: str | None = None
        """The last route of the screen before the wanted one."""
        self._requested: _Change | None = None

    def show(self, entry: str) -> None:
        """Start moving the browser to `entry`. It may take several steps, each confirmed through `arrived`."""
        if not same_screen(entry, self._wanted):
            self._left, _ = without_sheets(self._wanted)
        self._wanted = entry
        # One change at a time: a push would cancel a rewind that the browser has yet to make.
        if self._requested or entry == self._entries[-1]:
            return
        self._requested = change = self._change_towards(entry)
        if change.kind == "push":
            self._push(change.entry)
        elif change.kind == "replace":
            self._replace(change.entry)
        else:
            self._rewind(len(self._entries) - 1 - change.position)

    def _change_towards(self, entry: str) -> _Change:
        """The next step. A sheet's entry must follow its screen's, and no screen may follow a sheet's."""
        route, sheets = without_sheets(entry)
        here, sheets_here = without_sheets(self._entries[-1])
        top = len(self._entries) - 1
        if same_screen(route, here):
            if sheets > sheets_here:
                return _Change("push", with_sheets(route, sheets_here + 1), top + 1)
            if sheets < sheets_here <= top:
                return self._rewind_to(top - (sheets_here - sheets))
            return _Change("replace", entry, top)
        if route in self._entries:
            return self._rewind_to(top - self._entries[::-1].index(route))
        if 0 < sheets_here <= top:
            return self._rewind_to(top - sheets_here)
        if self._left and self._left != here and same_screen(self._left, here):
            # Back must find the screen as it was left, even if it changed under a sheet.
            return _Change("replace", self._left, top)
        return _Change("push", route, top + 1)

    def _rewind_to(self, index: int) -> _Change:
        return _Change("rewind", self._entries[index], index)

    def arrived(self, entry: str) -> bool:
        """Record the browser's new entry. Return True if the player navigated, and False if the app did."""
        change, self._requested = self._requested, None
        if change and change.entry == entry:
            index = len(self._entries) if change.kind == "push" else change.position
            self._entries[index:] = [entry]
        else:
            self._entries = self._entries_up_to(entry)
            if change is None or change.kind != "rewind":
                # The player came first. Our push is still to come, but the page drops a replacement.
                self._requested = change if change and change.kind == "push" else None
                self._wanted, self._left = entry, None
                return True
        self.show(self._wanted)
        return False

    def _entries_up_to(self, entry: str) -> list[str]:
        """The history behind an entry that we didn't ask for. If in doubt it is short, so no rewind leaves the app."""
        if self._entries[-2:-1] == [entry]:
            return self._entries[:-1]
        if entry in self._entries:
            return self._entries[: self._entries.index(entry) + 1]
        route, sheets = without_sheets(entry)
        here, sheets_here = without_sheets(self._entries[-1])
        if same_screen(route, here) and sheets == sheets_here + 1:  # Forward, to a sheet that has closed.
            return [*self._entries, entry]
        # Forward, or Back to before a reload: the entries behind this screen's are unknown.
        return [with_sheets(route, count) for count in range(sheets + 1)]
