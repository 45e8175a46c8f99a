"""`Host`: the services that a browser and a native app each provide in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from virage_client.device.listeners import Listeners
from virage_client.device.notifier import Notifier
from virage_client.device.passkeys import Passkeys
from virage_client.device.storage import Storage
from virage_client.device.visibility import Visibility

if TYPE_CHECKING:
    import flet as ft


class Vibration(StrEnum):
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


@dataclass(frozen=True, slots=True)
class PickedFile:
    name: str
    content: bytes | None
    """None if it is over the limit, and so was not read."""


class Host(Protocol):
    storage: Storage
    origin: str | None
    """Where the app was loaded from. A native app has none."""
    languages: Sequence[str]
    """The device's languages, as tags such as `fr-CA`, the preferred one first."""
    prefers_reduced_motion: bool
    resumed: Listeners[None]
    """Notified when the app returns to the foreground, or the network comes or goes."""
    visibility: Visibility
    installs_apart: bool
    """This is a browser on an iPhone or iPad, where the app on the home screen would start with empty storage."""

    @property
    def passkeys(self) -> Passkeys | None:
        """None in a native app, and at an address that can't have passkeys."""

    @property
    def notifier(self) -> Notifier | None:
        """None in a native app, and in a browser that has no Web Push here."""

    def ready(self) -> None:
        """Hide the splash screen."""

    def rewind(self, steps: int) -> None:
        """Go back that far in a browser's history."""

    def replace_address(self, route: str) -> None:
        """Change a browser's address without adding to its history."""

    def set_language(self, language: str) -> None:
        """Tell a browser which language the page is in, for screen readers and its offer to translate."""

    def keep_storage(self) -> None:
        """Ask a browser never to evict the app's storage. Firefox asks the player in turn."""

    def vibrate(self, vibration: Vibration) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def keep_awake(self, awake: bool) -> None: ...

    def share_in_tap(self, words: str, link: str) -> "ft.ClientAction | None":
        """What Flutter must do during a tap on Share, if it can't wait for Python."""

    async def share_after_tap(self, words: str, link: str) -> Shared:
        """Finish sharing. A device with no share sheet copies the link."""

    async def save_file(self, name: str, content: bytes) -> None: ...

    def pick_file_in_tap(self) -> "ft.ClientAction | None":
        """What Flutter must do during a tap that asks for a file, if it can't wait for Python."""

    async def pick_file_after_tap(self, most_bytes: int) -> PickedFile | None:
        """The file that the player chose, or None if they chose none. Raise `OSError` if it can't be read."""

    async def search_move(self, search: str) -> str:
        """Run `bot_search.run_search` in another worker or thread. Raise `OSError` if none can be started."""
