"""`Navigator`: the current route and the sheets over it, and how Back and the address bar change them."""

import asyncio
from collections.abc import Callable

from virage_client.app.browser_history import with_sheets, without_sheets
from virage_client.app.navigation import HOME, NavigationStack, Visit, same_screen
from virage_client.ui.sheet_stack import SheetStack

ADDRESS_SECONDS = 1.0
"""The least time between two addresses from `update_route`. Safari throws past 100 changes of history in 10 s."""


class Navigator:
    def __init__(self, route: str, show_route: Callable[[str], None], on_change: Callable[[], None]) -> None:
        self._stack = NavigationStack(route)
        self._show_route = show_route
        self._on_change = on_change
        self._pausing = self._address_is_late = False
        # Deferred, so that a sheet which replaces another reuses its entry in the history.
        self.sheets = SheetStack(lambda: asyncio.get_running_loop().call_soon(self._show_address))

    @property
    def current(self) -> str:
        return self._stack.current

    @property
    def visit(self) -> Visit:
        return self._stack.visit

    def go(self, route: str) -> None:
        if route != self._stack.current:
            self.sheets.close_down_to(0)
        self._stack.go(route)
        self._route_changed()

    def update_route(self, route: str) -> None:
        """Record what the current screen already shows, however often. Nothing is redrawn and no sheet closes."""
        if route != self._stack.current and same_screen(route, self._stack.current):
            self._stack.go(route)
            self._address_is_late = True
            if not self._pausing:
                self._show_address_and_pause()

    def back(self) -> None:
        self.sheets.close_down_to(0)
        self._stack.back()
        self._route_changed()

    def handle_system_back(self) -> bool:
        """Close a sheet or go back, for a native app's Back button. Return False if the app should exit."""
        if self.sheets:
            self.sheets.close_down_to(len(self.sheets) - 1)
        elif self._stack.current == HOME:
            return False
        else:
            self.back()
        return True

    def follow_browser(self, entry: str) -> None:
        """Show the history entry that the browser's Back, Forward or address bar has reached."""
        route, sheets = without_sheets(entry)
        if same_screen(route, self._stack.current) and (sheets or self.sheets):
            # The entry's route may be out of date: a replay goes on playing under a sheet.
            self.sheets.close_down_to(sheets)
        else:
            self.sheets.close_down_to(0)
            self._stack.follow_browser(route)
        self._route_changed()

    def _route_changed(self) -> None:
        self._show_address()
        self._on_change()

    def _show_address_and_pause(self) -> None:
        self._show_address()
        self._pausing = True
        asyncio.get_running_loop().call_later(ADDRESS_SECONDS, self._end_pause)

    def _end_pause(self) -> None:
        self._pausing = False
        if self._address_is_late:
            self._show_address_and_pause()

    def _show_address(self) -> None:
        self._address_is_late = False
        self._show_route(with_sheets(self._stack.current, len(self.sheets)))
