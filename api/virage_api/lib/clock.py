"""Time, as milliseconds since 1970 inside the server and as RFC 3339 outside it."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, TypeAlias

from msgspec import Meta

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Clock: TypeAlias = Callable[[], int]
Time: TypeAlias = Annotated[datetime, Meta(tz=True)]


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def to_time(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / SECOND, UTC)
