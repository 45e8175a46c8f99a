import asyncio
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")


async def unless(interruption: asyncio.Event, work: Awaitable[T]) -> T | None:
    """What `work` gives, or None if `interruption` is set first, which cancels it."""
    working, interrupted = asyncio.ensure_future(work), asyncio.ensure_future(interruption.wait())
    try:
        await asyncio.wait((working, interrupted), return_when=asyncio.FIRST_COMPLETED)
        return working.result() if working.done() else None
    finally:
        working.cancel()
        interrupted.cancel()
