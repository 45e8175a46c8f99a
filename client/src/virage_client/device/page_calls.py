"""Calls from Python, in its web worker, to the page."""

import json
from typing import Any
from urllib.parse import quote

import flet as ft
import virage_page

from virage_engine.codec import Json


def call_page(call: str, *arguments: object) -> Any:
    return virage_page.ask(call, *arguments)


def in_tap(call: str, argument: Json = None) -> "ft.ClientAction":
    """A button's action that starts one of the calls of `taps.js` during the tap. No address is really opened."""
    return ft.OpenUrl(f"in-tap:{call}/{quote(json.dumps(argument), safe='')}")


async def after_tap(call: str, argument: Json = None) -> Json:
    """The outcome of that call."""
    return json.loads(await call_page("afterTap", call, json.dumps(argument)))
