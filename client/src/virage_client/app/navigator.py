"""`Navigator`: the current route and the sheets over it, and how Back and the address bar change them."""

import asyncio
from collections.abc import Callable

from virage_client.app.browser_history import with_sheets, without_sheets
from virage_client.app.navigation import HOME, NavigationStack
from virage_client.ui.sheet_stack import SheetStack


class Navigator:
    def __init__(self, route: str, show_route: Callable[[str], None], on_change: Callable[[], None]) -> None:
        self._stack = NavigationStack(route)
        self._show_route = show_route
        self._on_change = on_change
        # Deferred, so that a sheet which replaces another reuses its entry in the history.
        self.sheets = SheetStack(lambda: asyncio.get_running_loop().call_soon(self._show_address))

    @property
    def current(self) -> str:
        return self._stack.current

    def go(self, route: str) -> None:
        if route != self._stack.current:
            self.sheets.close_down_to(0)
        self._stack.go(route)
        self._route_changed()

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
        self.sheets.close_down_to(sheets if route == self._stack.current else 0)
        self._stack.follow_browser(route)
        self._route_changed()

    def _route_changed(self) -> None:
        self._show_address()
        self._on_change()

    def _show_address(self) -> None:
        self._show_route(with_sheets(self._stack.current, len(self.sheets)))
