"""The phone or browser that the app runs on: storage, the player, passkeys, notifications, sharing and sound."""

import sys
from typing import TYPE_CHECKING

from virage_client.device.device import Device, Identity
from virage_client.device.host import Shared, Sound, Vibration
from virage_client.device.storage import Storage

if TYPE_CHECKING:
    import flet as ft

__all__ = ["Device", "Identity", "Shared", "Sound", "Storage", "Vibration", "open_device"]


async def open_device(page: "ft.Page") -> Device:
    if sys.platform == "emscripten":
        from virage_client.device.browser import BrowserHost

        return Device(BrowserHost())
    from virage_client.device.native import NativeHost

    return Device(await NativeHost.open(page))
