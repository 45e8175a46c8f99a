"""`Host` for a browser. Python runs in a web worker, so it calls the page (`host.js`) for everything here."""

import json
from collections.abc import Sequence

import flet as ft
import virage_page
from pyodide.ffi import JsException, create_proxy, to_js

from virage_client.device.browser_notifier import BrowserNotifier
from virage_client.device.browser_passkeys import BrowserPasskeys
from virage_client.device.host import PickedFile, Shared, Sound, Vibration
from virage_client.device.listeners import Listeners
from virage_client.device.page_calls import after_tap, call_page, in_tap
from virage_client.device.storage import Storage
from virage_client.device.visibility import Visibility

_VIBRATION_MS = {Vibration.LIGHT: 8, Vibration.MEDIUM: 20, Vibration.HEAVY: 50}


class BrowserHost:
    def __init__(self) -> None:
        facts = json.loads(virage_page.facts)
        self.origin: str | None = facts["origin"]
        self.languages: Sequence[str] = facts["languages"]
        self.prefers_reduced_motion: bool = facts["reducedMotion"]
        self._can_share: bool = facts["canShare"]
        self.storage = Storage(facts["storage"], lambda key, text: call_page("store", key, text))
        self.resumed: Listeners[None] = Listeners()
        self.visibility = Visibility(hidden=facts["hidden"])
        self.installs_apart: bool = facts["installsApart"]
        self.passkeys = BrowserPasskeys() if facts["hasPasskeys"] else None
        self.notifier = BrowserNotifier(facts["permission"]) if facts["permission"] else None
        virage_page.listen(create_proxy(self._on_page_event))

    def ready(self) -> None:
        call_page("ready")

    def rewind(self, steps: int) -> None:
        call_page("rewind", steps)

    def replace_address(self, route: str) -> None:
        call_page("replaceAddress", route)

    def set_language(self, language: str) -> None:
        call_page("setLanguage", language)

    def keep_storage(self) -> None:
        call_page("keepStorage")

    def vibrate(self, vibration: Vibration) -> None:
        call_page("vibrate", _VIBRATION_MS[vibration])

    def play(self, sound: Sound) -> None:
        from virage_client.device.sounds import wav

        call_page("play", to_js(wav(sound)))

    def keep_awake(self, awake: bool) -> None:
        call_page("keepAwake", awake)

    def share_in_tap(self, words: str, link: str) -> "ft.ClientAction":
        return ft.ShareText(f"{words} {link}") if self._can_share else ft.CopyToClipboard(link)

    async def share_after_tap(self, words: str, link: str) -> Shared:
        return Shared.SHEET if self._can_share else Shared.COPIED

    async def save_file(self, name: str, content: bytes) -> None:
        await call_page("saveFile", name, to_js(content))

    def pick_file_in_tap(self) -> "ft.ClientAction":
        return in_tap("pickFile")

    async def pick_file_after_tap(self, most_bytes: int) -> PickedFile | None:
        try:
            await after_tap("pickFile")
            picked = await call_page("pickedFile", most_bytes)
        except JsException as error:
            raise OSError(str(error)) from error
        if picked is None:
            return None
        name, content = picked
        return PickedFile(name, None if content is None else content.to_bytes())

    async def search_move(self, search: str) -> str:
        try:
            return str(await call_page("searchMove", search))
        except JsException as error:
            raise OSError(str(error)) from error

    def _on_page_event(self, event: str) -> None:
        match json.loads(event):
            case ["stored", key, text]:
                self.storage.receive(key, text)
            case ["resumed"]:
                self.resumed.notify(None)
            case ["hidden", hidden]:
                self.visibility.set(hidden=hidden)
            case ["permission", permission] if self.notifier:
                self.notifier.set_permission(permission)
            case ["tapped", route] if self.notifier:
                self.notifier.tapped.notify(route)
