"""Waits that an event can cut short."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")


async def run_unless_set(interruption: asyncio.Event, work: Awaitable[T]) -> T | None:
    """Return the result of `work`. If `interruption` is set first, cancel it and return None."""
    working, interrupted = asyncio.ensure_future(work), asyncio.ensure_future(interruption.wait())
    try:
        await asyncio.wait((working, interrupted), return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else None
    finally:
        working.cancel()
        interrupted.cancel()
