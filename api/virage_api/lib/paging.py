"""Opaque cursors. One names the last item of a page, so that later arrivals never shift the next page."""

import base64
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta

from virage_api.lib.codes import Id
from virage_api.lib.problems import invalid

NextCursor: TypeAlias = Annotated[
    str | None, Meta(description="Send it as `cursor` for the next page. Null on the last.")
]
TimeAndId: TypeAlias = tuple[Annotated[int, Meta(ge=0, le=2**53)], Id]


def write_cursor(position: Any) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(position)).decode().rstrip("=")


def read_cursor(cursor: str, kind: Any) -> Any:
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(cursor + "=="), type=kind)
    except (ValueError, msgspec.DecodeError):
        raise invalid("`cursor` is not one that this list gave out.") from None
