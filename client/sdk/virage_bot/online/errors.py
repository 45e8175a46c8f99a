"""The failures that end `virage-bot play`, and waiting out those that don't."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count
from typing import TypeVar

from virage_bot.terminal import warn
from virage_client.api import ApiError
from virage_client.api.http import pause_after

T = TypeVar("T")


class PlayError(Exception):
    """Its message is for the user."""


def is_temporary(error: ApiError) -> bool:
    return error.passing or error.status >= 500


async def patiently(request: Callable[[], Awaitable[T]]) -> T:
    """Repeat a request, which must be safe to repeat, for as long as the server is away or says to wait."""
    failures = count()
    while True:
        try:
            return await request()
        except ApiError as error:
            if not is_temporary(error):
                raise
            if not (earlier := next(failures)):
                warn(f"{error.detail.rstrip('.')}. Waiting for the server.")
            await asyncio.sleep(pause_after(error, earlier))
