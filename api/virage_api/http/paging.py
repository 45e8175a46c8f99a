"""Opaque cursors. One names the last item of a page, so that later arrivals never shift the next page."""

import base64
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta

from virage_api.codes import Id
from virage_api.problems import Code, ProblemError

Cursor: TypeAlias = Annotated[str, Meta(max_length=200, description="The `next_cursor` of the page before.")]
PageSize: TypeAlias = Annotated[int, Meta(ge=1, le=100, description="The most items to give.")]
DEFAULT_PAGE_SIZE = 20

TimeAndId: TypeAlias = tuple[Annotated[int, Meta(ge=0, le=2**53)], Id]


def write_cursor(position: Any) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(position)).decode().rstrip("=")


def read_cursor(cursor: str, kind: Any) -> Any:
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(cursor + "=="), type=kind)
    except (ValueError, msgspec.DecodeError):
        raise ProblemError(Code.INVALID_REQUEST, "`cursor` is not one that this list gave out.") from None
