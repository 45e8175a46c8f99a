"""`Passkeys` for a browser. Its side in the page is `passkeys.js`."""

import flet as ft

from virage_client.device import page_calls
from virage_client.device.passkeys import Ceremony, PasskeyError
from virage_engine.codec import Json


class BrowserPasskeys:
    def in_tap(self, ceremony: Ceremony, options: Json) -> "ft.ClientAction":
        return page_calls.in_tap(f"{ceremony}Passkey", options)

    async def after_tap(self, ceremony: Ceremony, options: Json) -> Json:
        outcome = await page_calls.after_tap(f"{ceremony}Passkey", options)
        match outcome.get("error"):
            case None:
                return outcome["credential"]
            case "NotAllowedError" | "AbortError":
                raise PasskeyError("cancelled")
            case "InvalidStateError" if ceremony == "create":
                raise PasskeyError("exists")
            case _:
                raise PasskeyError("failed")
