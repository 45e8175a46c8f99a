"""Heads, counts and logs every answer of the API."""

from functools import cache
from time import perf_counter
from typing import Any

import structlog
from litestar.types import Message, Scope, Send
from prometheus_client import Histogram

from virage_api import metrics
from virage_api.http.outlet import Headers

OPERATION = "virage.operation"
"""The key, in a request's state, of the name under which it is counted and logged."""

_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
SAFE_HEADERS = [*_HEADERS, (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'")]

log = structlog.get_logger()


@cache
def _histogram(operation: str, status: int) -> Histogram:
    return metrics.REQUEST_SECONDS.labels(operation, status)


class Observer:
    def __init__(self, *, log_all: bool) -> None:
        self._least_logged = 0 if log_all else 400

    def count(self, operation: str, status: int, began: float) -> None:
        seconds = perf_counter() - began
        _histogram(operation, status).observe(seconds)
        if status >= self._least_logged:
            log.info("Request", operation=operation, status=status, ms=round(seconds * 1000, 1))

    def watching(self, scope: Scope, send: Send, began: float, more: Headers = ()) -> Send:
        def watched(message: Message) -> Any:
            if message["type"] == "http.response.start":
                safe = _HEADERS if scope["path"] == "/api/docs" else SAFE_HEADERS  # it has its own policy
                message["headers"] = [*message["headers"], *safe, *more]
                self.count(scope["state"].get(OPERATION, "other"), message["status"], began)
            return send(message)

        return watched
