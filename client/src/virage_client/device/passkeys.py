"""`Passkeys`: what a device that can make and use passkeys provides."""

from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias

from virage_engine.codec import Json

if TYPE_CHECKING:
    import flet as ft

Ceremony: TypeAlias = Literal["create", "get"]
"""WebAuthn's words for making a passkey, and for using one."""


class PasskeyError(Exception):
    """The device gave no credential."""

    def __init__(self, reason: Literal["cancelled", "exists", "failed"]) -> None:
        super().__init__(reason)
        self.reason = reason


class Passkeys(Protocol):
    """Options and credentials are in WebAuthn's JSON forms."""

    def in_tap(self, ceremony: Ceremony, options: Json) -> "ft.ClientAction":
        """What Flutter must do during the tap, since Safari prompts at no other time."""

    async def after_tap(self, ceremony: Ceremony, options: Json) -> Json:
        """The credential, once the player has answered the prompt. Raise `PasskeyError` if there is none."""
