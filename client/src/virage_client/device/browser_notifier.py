"""`Notifier` for a browser. Its side in the page is `notifications.js`."""

import json
from contextlib import suppress

import flet as ft
from pyodide.ffi import JsException

from virage_client.device.listeners import Listeners
from virage_client.device.notifier import Permission
from virage_client.device.page_calls import after_tap, call_page, in_tap
from virage_engine.codec import Json


class BrowserNotifier:
    def __init__(self, permission: Permission) -> None:
        self.permission = permission
        self.permission_changed: Listeners[None] = Listeners()
        self.tapped: Listeners[str] = Listeners()

    def set_permission(self, permission: Permission) -> None:
        if permission != self.permission:
            self.permission = permission
            self.permission_changed.notify(None)

    def ask_in_tap(self) -> "ft.ClientAction":
        return in_tap("askToNotify")

    async def ask_after_tap(self) -> None:
        self.set_permission(await after_tap("askToNotify"))

    async def subscribe(self, public_key: str) -> Json:
        try:
            return json.loads(await call_page("subscribe", public_key))
        except JsException as error:
            raise OSError(str(error)) from error

    async def unsubscribe(self) -> None:
        with suppress(JsException):  # The server is told as well, and either is enough.
            await call_page("unsubscribe")

    def close(self, match_id: str) -> None:
        call_page("closeNotifications", match_id)

    def set_badge(self, count: int) -> None:
        call_page("setBadge", count)
