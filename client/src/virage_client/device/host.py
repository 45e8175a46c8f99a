"""What a browser and a native app each do in their own way."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol

from virage_client.device.listeners import Listeners
from virage_client.device.storage import Storage


class Buzz(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class Sound(StrEnum):
    TAP = "tap"
    CARD = "card"
    DICE = "dice"
    STEP = "step"
    YOUR_TURN = "your_turn"
    GOOD = "good"
    BAD = "bad"
    CRASH = "crash"
    FANFARE = "fanfare"
    WIN = "win"
    LOSE = "lose"
    REACTION = "reaction"


class Shared(StrEnum):
    SHEET = "sheet"
    """The system's share sheet opened."""
    COPIED = "copied"
    FAILED = "failed"


class Host(Protocol):
    storage: Storage
    origin: str | None
    """Where the app was loaded from. A native app has none."""
    languages: Sequence[str]
    """The device's, as tags such as `fr-CA`, the preferred one first."""
    prefers_reduced_motion: bool
    woke: Listeners[None]
    """Told when the app is back in front, or the network has come or gone."""

    def ready(self) -> None:
        """Take the splash away."""

    def rewind(self, steps: int) -> None:
        """Go back that far in a browser's history."""

    def buzz(self, buzz: Buzz) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def keep_awake(self, awake: bool) -> None: ...

    async def open_share_sheet(self, text: str, url: str) -> bool:
        """False on a device that has none."""

    async def copy(self, text: str) -> bool: ...

    async def save_file(self, name: str, content: bytes) -> None: ...

    async def think(self, question: str) -> str:
        """Run `virage_client.device.bot_search.answer` where it can't hold up the screen.

        Raise `OSError` if there is no such place.
        """
