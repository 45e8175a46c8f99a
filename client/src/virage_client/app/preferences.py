"""What the player has chosen on this device."""

from dataclasses import dataclass
from typing import Literal

from virage_client.device import Storage
from virage_engine import codec

KEY = "preferences.v1"


@dataclass(frozen=True, slots=True)
class Preferences:
    """None leaves a choice to the device."""

    name: str | None = None
    """Kept here too, so that one can play before any server has been reached."""
    language: Literal["en", "fr"] | None = None
    dark: bool | None = None
    reduced_motion: bool | None = None
    sound: bool = False
    haptics: bool = True
    tips_seen: tuple[str, ...] = ()

    @classmethod
    def read(cls, storage: Storage) -> "Preferences":
        try:
            preferences: Preferences = codec.load(cls, storage.get(KEY))
        except codec.CodecError:
            return cls()
        return preferences

    def write(self, storage: Storage) -> None:
        storage.set(KEY, codec.dump(self))
