"""The device under a browser. Python runs in a worker, so the page (`host.js`) does each errand."""

import json
from collections.abc import Sequence
from typing import Any

import virage_page
from pyodide.ffi import JsException, create_proxy, to_js

from virage_client.device.host import Buzz, Sound
from virage_client.device.listeners import Listeners
from virage_client.device.storage import Storage

_VIBRATION_MS = {Buzz.LIGHT: 8, Buzz.MEDIUM: 20, Buzz.HEAVY: 50}


class BrowserHost:
    def __init__(self) -> None:
        facts = json.loads(virage_page.facts)
        self.origin: str | None = facts["origin"]
        self.languages: Sequence[str] = facts["languages"]
        self.prefers_reduced_motion: bool = facts["reducedMotion"]
        self.storage = Storage(facts["storage"], lambda key, text: _ask("store", key, text))
        self.woke: Listeners[None] = Listeners()
        virage_page.listen(create_proxy(self._hear))

    def ready(self) -> None:
        _ask("ready")

    def rewind(self, steps: int) -> None:
        _ask("rewind", steps)

    def buzz(self, buzz: Buzz) -> None:
        _ask("vibrate", _VIBRATION_MS[buzz])

    def play(self, sound: Sound) -> None:
        from virage_client.device.sounds import wav

        _ask("play", to_js(wav(sound)))

    def keep_awake(self, awake: bool) -> None:
        _ask("keepAwake", awake)

    async def open_share_sheet(self, text: str, url: str) -> bool:
        return bool(await _ask("share", text, url))

    async def copy(self, text: str) -> bool:
        return bool(await _ask("copy", text))

    async def save_file(self, name: str, content: bytes) -> None:
        await _ask("saveFile", name, to_js(content))

    async def think(self, question: str) -> str:
        try:
            return str(await _ask("think", question))
        except JsException as error:
            raise OSError(str(error)) from error

    def _hear(self, news: str) -> None:
        match json.loads(news):
            case ["stored", key, text]:
                self.storage.receive(key, text)
            case ["woke"]:
                self.woke.tell(None)


def _ask(errand: str, *arguments: object) -> Any:
    return virage_page.ask(errand, *arguments)
