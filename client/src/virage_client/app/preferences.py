"""The player's settings, stored on the device."""

from dataclasses import dataclass
from typing import Literal

from virage_client.device import Storage
from virage_engine import codec

KEY = "preferences.v1"


@dataclass(frozen=True, slots=True)
class Preferences:
    """A setting that is None follows the device."""

    name: str | None = None
    """Also kept here so that the player has a name before any server has been reached."""
    language: Literal["en", "fr"] | None = None
    dark: bool | None = None
    reduced_motion: bool | None = None
    sound: bool = False
    haptics: bool = True
    tips_seen: tuple[str, ...] = ()
    automatic_moves: bool = True
    """Whether the table makes a board's `automatic_moves` unasked."""

    @classmethod
    def read(cls, storage: Storage) -> "Preferences":
        try:
            preferences: Preferences = codec.load(cls, storage.get(KEY))
        except codec.CodecError:
            return cls()
        return preferences

    def write(self, storage: Storage) -> None:
        storage.set(KEY, codec.dump(self))
