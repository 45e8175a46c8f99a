"""The device's key-value storage."""

import json
from collections.abc import Callable, Mapping

from virage_client.device.listeners import Listeners
from virage_engine.codec import Json


class Storage:
    """Persistent JSON values, shared between the app's tabs. Reads come from a copy in memory, so they never wait."""

    def __init__(self, texts: Mapping[str, str], write: Callable[[str, str | None], None]) -> None:
        self._texts = dict(texts)
        self._write = write
        self.changed_elsewhere: Listeners[str] = Listeners()
        """Notified with the key when another tab sets or removes it."""

    def get(self, key: str) -> Json:
        """The value, or None if it is missing or damaged."""
        try:
            return json.loads(self._texts[key])
        except (KeyError, ValueError):
            return None

    def set(self, key: str, value: Json) -> None:
        self._texts[key] = text = json.dumps(value, separators=(",", ":"))
        self._write(key, text)

    def remove(self, key: str) -> None:
        if self._texts.pop(key, None) is not None:
            self._write(key, None)

    def keys(self, prefix: str) -> list[str]:
        return [key for key in self._texts if key.startswith(prefix)]

    def receive(self, key: str, text: str | None) -> None:
        """Apply a change that another tab made."""
        if text is None:
            self._texts.pop(key, None)
        else:
            self._texts[key] = text
        self.changed_elsewhere.notify(key)
