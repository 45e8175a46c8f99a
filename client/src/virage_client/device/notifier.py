"""`Notifier`: what a device that can receive Web Push provides."""

from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias

from virage_client.device.listeners import Listeners
from virage_engine.codec import Json

if TYPE_CHECKING:
    import flet as ft

Permission: TypeAlias = Literal["default", "granted", "denied"]


class Notifier(Protocol):
    permission: Permission
    permission_changed: Listeners[None]
    tapped: Listeners[str]
    """Notified with a notification's route when it is tapped while the app is open."""

    def ask_in_tap(self) -> "ft.ClientAction":
        """What Flutter must do during the tap, since Safari asks for the permission at no other time."""

    async def ask_after_tap(self) -> None:
        """Wait for the player's answer, which `permission` then holds."""

    async def subscribe(self, public_key: str) -> Json:
        """The device's subscription, made if need be. Raise `OSError` if its push service gives none."""

    async def unsubscribe(self) -> None:
        """End the subscription, which needs no server, and clear the notifications and the badge."""

    def close(self, match_id: str) -> None:
        """Take a match's notification away."""

    def set_badge(self, count: int) -> None: ...
